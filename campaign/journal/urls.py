from django.urls import include, path

from campaign.journal import views

app_name = "journal"

in_log = [
    path("", views.show_log, name="log"),
    path("recent/", views.show_recent, name="recent"),
    path("export/", views.export_log, name="export"),
    path("note/", views.add_note, name="add_note"),
    path("<int:entry_id>/undo/", views.undo, name="undo"),
    path("<int:entry_id>/reveal/", views.reveal, name="reveal"),
]

urlpatterns = [path("campaigns/<int:campaign_id>/log/", include(in_log))]
