"""Acts that have been rolled: showing, answering, confirming, correcting and repeating them."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.actions import extended, operations, retakes
from campaign.actions.cards import ActCard, card_for, latest_cards, prompt_cards, visible_acts
from campaign.actions.dialogs import AdjustForm, AnswerForm
from campaign.actions.forms import options_to_choose, ticks_last
from campaign.actions.models import Act
from campaign.actions.playing import submission
from campaign.actions.scenes import find_scene
from campaign.actions.standing import set_standing_answer
from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.campaigns.fragments import Fragment, member_fragment
from campaign.ui.controls import sentence
from campaign.ui.declared import DeclaredForm
from campaign.ui.errors import Refused, Stale
from campaign.ui.forms import form_page, posted, refusals_on, valid
from campaign.ui.htmx import done, is_htmx, submission_token
from rules.errors import InputError
from rules.fight.acting import options_as_played

TEMPLATE = "actions/card.html"


def _act(viewer: Viewer, act_id: int) -> Act:
    return get_object_or_404(visible_acts(viewer), pk=act_id)


def _card(viewer: Viewer, act: Act) -> ActCard:
    if (card := card_for(viewer, act)) is None:
        raise Http404
    return card


def _steered(viewer: Viewer, act_id: int) -> Act:
    act = _act(viewer, act_id)
    if not operations.may_steer(viewer, act):
        raise Http404
    return act


@member_fragment
def prompts(viewer: Viewer, query: QueryDict) -> Fragment:
    """The questions that await this user. Every open page asks after each change."""
    return Fragment(f"{TEMPLATE}#prompts", {"cards": prompt_cards(viewer)})


@member_fragment
def show(viewer: Viewer, query: QueryDict, act_id: int) -> Fragment:
    return Fragment(f"{TEMPLATE}#result", {"card": _card(viewer, _act(viewer, act_id))})


@member_fragment
def latest(viewer: Viewer, query: QueryDict, scene_id: int) -> Fragment:
    if (scene := find_scene(viewer, scene_id)) is None:
        raise Http404
    return Fragment(f"{TEMPLATE}#latest", {"cards": latest_cards(scene)})


@require_POST
@member_view
def answer(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    form, token = AnswerForm(request.POST), submission_token(request)
    with submission(viewer, token):
        act = _act(viewer, act_id)
        waiting = _card(viewer, act).waiting
        if waiting is None or (prompt := waiting.prompt) is None:
            raise Stale("That is not waiting for your answer.")
        given = valid(form).cleaned_data
        try:
            how = {"real_dice": given["real_dice"], "token": token}
            if given["helper"] is None:
                operations.answer(viewer, act, given["step"], form.reply, **how)
            else:
                operations.answer_as_helper(viewer, act, given["helper"], given["result"], **how)
        except InputError as error:
            raise Refused(sentence(error)) from None
        if given["always"] and prompt.is_defence and act.awaited and given["result"]:
            set_standing_answer(viewer, act.awaited, given["result"])
    # The prompt is about to vanish, so say how it ended, wherever they are.
    card = card_for(viewer, _act(viewer, act_id)) if not viewer.is_gm else None
    told = card.line.text if card and card.line else ""
    return _stay(request, told)


def _stay(request: HttpRequest, toast: str = "") -> HttpResponse:
    """Like `done`, but a dialog that shows the act stays open."""
    if not is_htmx(request):
        return done(request, toast=toast)
    if toast:
        messages.info(request, toast)
    return HttpResponse(status=204)


@require_POST
@gm_view
def confirm(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    operations.confirm(viewer, _act(viewer, act_id), token=submission_token(request))
    return _stay(request)


@gm_view
def adjust(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    act = _act(viewer, act_id)
    scene = find_scene(viewer, act.scene_id)
    run = scene.state.run(act.pk) if scene else None
    if scene is None or run is None or run.question:
        raise Stale("That action is not waiting to be confirmed.")
    form = AdjustForm(scene.state, run, posted(request))
    if form.is_valid():
        operations.confirm(viewer, act, form.adjusted, submission_token(request))
        return done(request)
    return form_page(request, form, "Adjust the damage", "Apply")


@require_POST
@member_view
def cancel(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    operations.cancel(viewer, _steered(viewer, act_id), submission_token(request))
    return _stay(request)


@require_POST
@gm_view
def take_back(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    operations.take_back(viewer, _act(viewer, act_id), submission_token(request))
    return done(request, toast="Undone.")


@require_POST
@member_view
def repeat(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    try:
        earlier, token = _steered(viewer, act_id), submission_token(request)
        act = retakes.repeat(viewer, earlier, token, go_on="go_on" in request.POST)
    except InputError as error:
        raise Refused(sentence(error)) from None
    if not is_htmx(request):
        return done(request)
    return render(request, f"{TEMPLATE}#following", {"card": _card(viewer, act)})


@require_POST
@member_view
def give_up(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    if (action := _steered(viewer, act_id).extended) is None:
        raise Refused("That is not a roll of an extended action.")
    extended.give_up(viewer, action, submission_token(request))
    return done(request)


@gm_view
def correct(request: HttpRequest, viewer: Viewer, act_id: int) -> HttpResponse:
    return _correct(request, viewer, _act(viewer, act_id))


@gm_view
def correct_line(request: HttpRequest, viewer: Viewer, entry_id: int) -> HttpResponse:
    return _correct(request, viewer, get_object_or_404(visible_acts(viewer), entry=entry_id))


def _correct(request: HttpRequest, viewer: Viewer, act: Act) -> HttpResponse:
    if act.was_cancelled:
        raise Refused("That action was cancelled.")
    if (scene := find_scene(viewer, act.scene_id, act.participants.everyone)) is None:
        raise Http404
    run = act.run(viewer.campaign.system)
    fields = ticks_last(options_to_choose(scene.state, run.who, run.action))
    form = DeclaredForm(fields, posted(request), values=options_as_played(run))
    if form.is_valid():
        try:
            with refusals_on(form):
                retakes.correct(viewer, act, form.json, submission_token(request))
                return done(request)
        except InputError as error:
            form.declared.blame(error)
    what = f"“{act.entry.text}” " if act.entry else ""
    intro = f"{what}What came up is kept. A larger pool needs only its new dice or cards."
    return form_page(request, form, "Correct this action", "Correct it", intro=intro)
