from django.urls import include, path

from campaign.transfer import views

app_name = "transfer"
in_a_campaign = [
    path("export/", views.export_campaign, name="export_campaign"),
    path("characters/import/", views.import_character, name="import_character"),
    path("characters/<int:character_id>/export/", views.export_character, name="export_character"),
]
urlpatterns = [
    path("sample/", views.start_sample, name="sample"),
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<int:campaign_id>/", include(in_a_campaign)),
]
