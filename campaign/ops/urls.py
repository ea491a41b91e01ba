from django.urls import path

from campaign.ops import views

app_name = "ops"
urlpatterns = [path("healthz", views.report_health, name="health")]
