from django.urls import path

from campaign.transfer import views

app_name = "transfer"
urlpatterns = [
    path("sample/", views.start_sample, name="sample"),
]
