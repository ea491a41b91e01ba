from django.urls import include, path

from campaign.discord import views

app_name = "discord"
in_a_campaign = [
    path("", views.edit_webhook, name="settings"),
    path("status/", views.show_status, name="status"),
    path("trouble/", views.show_trouble, name="trouble"),
    path("test/", views.send_test, name="test"),
    path("disconnect/", views.disconnect, name="disconnect"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/discord/", include(in_a_campaign))]
