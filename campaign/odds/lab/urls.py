from django.urls import path

from campaign.odds.lab import run_views, sweep_views, views

urlpatterns = [
    path("", views.show_lab, name="lab"),
    path("fight/", views.pick_sides, name="pick_sides"),
    path("balance/", views.balance_party, name="balance_party"),
    path("encounters/<int:encounter_id>/", views.fight_encounter, name="fight_encounter"),
    path("until-down/", views.count_attacks, name="until_down"),
    path("sweep/", sweep_views.sweep, name="sweep"),
    path("sweep/csv/", sweep_views.download_sweep, name="sweep_csv"),
    path("runs/<int:run_id>/", run_views.show_run, name="run"),
    path("runs/<int:run_id>/csv/", run_views.download_run, name="run_csv"),
    path("runs/<int:run_id>/cancel/", run_views.cancel_run, name="cancel_run"),
    path("runs/<int:run_id>/resume/", run_views.resume_run, name="resume_run"),
    path("runs/<int:run_id>/delete/", run_views.delete_run, name="delete_run"),
    path("runs/<int:run_id>/again/", run_views.run_again, name="run_again"),
    path("runs/<int:run_id>/<int:number>/balance/", run_views.balance_run, name="balance_run"),
    path("runs/<int:run_id>/<int:number>/if/<slug:change>/", run_views.what_if, name="what_if"),
]
