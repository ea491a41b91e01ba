from django.urls import URLPattern, URLResolver, include, path

from campaign.actions.views import acts, compose, dialogs, powers

app_name = "actions"

one_act = [
    path("", acts.show, name="show"),
    path("answer/", acts.answer, name="answer"),
    path("confirm/", acts.confirm, name="confirm"),
    path("adjust/", acts.adjust, name="adjust"),
    path("cancel/", acts.cancel, name="cancel"),
    path("take-back/", acts.take_back, name="take_back"),
    path("repeat/", acts.repeat, name="repeat"),
    path("give-up/", acts.give_up, name="give_up"),
    path("correct/", acts.correct, name="correct"),
]

in_a_campaign: list[URLPattern | URLResolver] = [
    path("", compose.new, name="new"),
    path("preview/", compose.preview, name="preview"),
    path("everyone/", compose.ask_everyone, name="ask_everyone"),
    path("favourite/", compose.keep_favourite, name="favourite"),
    path("prompts/", acts.prompts, name="prompts"),
    path("harm/", dialogs.harm, name="harm"),
    path("blast/", dialogs.blast, name="blast"),
    path("standing/<int:character_id>/", dialogs.standing, name="standing"),
    path("power/<int:character_id>/", powers.use, name="power"),
    path("pool/<int:character_id>/", powers.set_pool, name="set_pool"),
    path("pool/<int:character_id>/tap/", powers.tap_pool, name="tap_pool"),
    path("scene/<int:scene_id>/", compose.panel, name="panel"),
    path("scene/<int:scene_id>/latest/", acts.latest, name="latest"),
    path("lines/<int:entry_id>/correct/", acts.correct_line, name="correct_line"),
    path("<int:act_id>/", include(one_act)),
]

urlpatterns = [path("campaigns/<int:campaign_id>/act/", include(in_a_campaign))]
