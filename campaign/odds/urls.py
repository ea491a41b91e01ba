from django.urls import path

from campaign.odds import api

app_name = "odds"
urlpatterns = [
    path("api/resolve/", api.resolve_scenarios, name="resolve"),
]
