from django.urls import URLPattern

app_name = "odds"
urlpatterns: list[URLPattern] = []
