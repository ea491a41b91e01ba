from django.urls import include, path

from campaign.odds import api

app_name = "odds"
urlpatterns = [
    path("api/resolve/", api.resolve_scenarios, name="resolve"),
    path("campaigns/<int:campaign_id>/lab/", include("campaign.odds.lab.urls")),
]
