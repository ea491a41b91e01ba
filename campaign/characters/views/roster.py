"""The list of characters, and what is done to several at once."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaign.campaigns.access import Viewer, gm_view, member_view
from campaign.campaigns.fragments import Fragment, member_fragment, refreshed_by
from campaign.characters.access import controlled, knows, listed
from campaign.characters.forms.belongings import SearchForm
from campaign.characters.forms.roster import AwardForm, CreateForm, PassTimeForm
from campaign.characters.models import Character, CharacterQuerySet
from campaign.characters.operations import lifecycle, party
from campaign.characters.raises import waiting_for
from campaign.characters.sheets import Sheet, load
from campaign.ui.forms import form_page, posted
from campaign.ui.htmx import done, go_to, is_htmx, submission_token

PAGE_SIZE = 24
FILTERS = {
    "all": ("Everyone", Q(archived=False)),
    "party": ("Party", Q(archived=False, is_npc=False)),
    "npcs": ("NPCs", Q(archived=False, is_npc=True)),
    "archived": ("Archived", Q(archived=True)),
}


def _roster(viewer: Viewer, query: QueryDict) -> Fragment:
    show = query.get("show", "")
    show = show if show in FILTERS else "all"
    words = SearchForm(query).words
    page = Paginator(_filtered(viewer, show, words), PAGE_SIZE).get_page(query.get("page"))
    context = {
        "filters": {key: label for key, (label, _) in FILTERS.items()},
        "show": show,
        "words": words,
        "page": page,
        "cards": _cards(viewer, list(page)),
        "requests": waiting_for(viewer),
    }
    return Fragment("characters/roster.html", context, partial="results")


@refreshed_by(_roster)
@member_view
def show_roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not (request.GET or viewer.is_gm or is_htmx(request)):
        own = list(controlled(viewer).roster()[:2])
        if len(own) == 1:
            return redirect(own[0])
    return _roster(viewer, request.GET).response(request)


@member_fragment
def show_party(viewer: Viewer, query: QueryDict) -> Fragment:
    members = party.party_of(viewer).select_related("player")
    members = members.alias(unplayed=Q(player=None)).order_by("unplayed", "name__folded", "id")
    context = {
        "cards": _cards(viewer, list(members[:PAGE_SIZE])),
        "requests": waiting_for(viewer),
        "has_own": viewer.is_gm or controlled(viewer).roster().exists(),
    }
    return Fragment("characters/party.html", context)


@member_view
def create(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CreateForm(posted(request), viewer, is_npc="npc" in request.GET)
    if form.is_valid():
        character = lifecycle.create(viewer, **form.cleaned_data, token=submission_token(request))
        return go_to(request, character.get_absolute_url())
    return form_page(request, form, "New character", "Create")


@gm_view
def pass_time(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = PassTimeForm(posted(request), viewer)
    if form.is_valid():
        text = party.pass_time(viewer, **form.cleaned_data, token=submission_token(request)).text
        return done(request, viewer.campaign.get_absolute_url(), text[:200])
    intro = "Wounds heal at the game's own pace, and part of a rest counts towards the next."
    if not viewer.campaign.system.health.heals_with_time:
        intro = "In this game time heals nothing: heal each character on their sheet."
    return form_page(request, form, "Pass time", "Let it pass", intro=intro)


@gm_view
def award_experience(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AwardForm(posted(request), viewer)
    if form.is_valid():
        party.award_experience(viewer, **form.cleaned_data, token=submission_token(request))
        return done(request, viewer.campaign.get_absolute_url(), "Experience awarded.")
    return form_page(request, form, "Award experience", "Award")


def _filtered(viewer: Viewer, show: str, words: str) -> CharacterQuerySet:
    characters = controlled(viewer) if show == "archived" else listed(viewer)
    characters = characters.filter(FILTERS[show][1], temporary=False)
    for word in words.split():
        characters = characters.filter(
            Q(name__folded__contains=word)
            | Q(concept__folded__contains=word)
            | Q(player__username__folded__contains=word)
        )
    return characters.select_related("player").order_by("is_npc", "name__folded", "id")


def _cards(viewer: Viewer, characters: list[Character]) -> list[tuple[Sheet, bool]]:
    """Each sheet, and whether this viewer may open it."""
    return [(each, knows(viewer, each.character)) for each in load(viewer.campaign, characters)]
