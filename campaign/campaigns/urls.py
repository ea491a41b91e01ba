from django.urls import path

from campaign.campaigns import pulse, views

app_name = "campaigns"
urlpatterns = [
    path("", views.list_campaigns, name="list"),
    path("campaigns/<int:campaign_id>/", views.show_home, name="home"),
    path("campaigns/<int:campaign_id>/pulse/", pulse.report_version, name="pulse"),
]
