from django.urls import include, path

from campaign.notes import views

app_name = "notes"
in_a_campaign = [
    path("", views.list_notes, name="list"),
    path("new/", views.create, name="create"),
    path("images/", views.add_image, name="add_image"),
    path("<int:note_id>/", views.show, name="show"),
    path("<int:note_id>/edit/", views.edit, name="edit"),
    path("<int:note_id>/shown/", views.set_shown, name="set_shown"),
    path("<int:note_id>/delete/", views.delete, name="delete"),
]
urlpatterns = [path("campaigns/<int:campaign_id>/notes/", include(in_a_campaign))]
