"""Spending experience, and a GM's answers to players' requests to spend it."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.characters.forms.raising import AdditionForm, RaiseForm, choice_of
from campaign.characters.operations import raising
from campaign.characters.operations.editor import Editor
from campaign.characters.raises import needs_approval, spendable
from campaign.characters.sheets import Sheet
from campaign.characters.views.guards import editor_view, saved
from campaign.ui.errors import Refused
from campaign.ui.forms import form_page, posted, refusals_on, valid
from campaign.ui.htmx import render_page
from rules.sheets.experience import MAX_PRICE, Offer, additions, raises


class Heading(NamedTuple):
    raises: list[tuple[str, Offer]]
    additions: set[str]
    """The groups to which something new can be added."""

    @property
    def asks_price(self) -> bool:
        return any(offer.cost.is_typed for _, offer in self.raises)


@editor_view
def spend(request: HttpRequest, editor: Editor) -> HttpResponse:
    if request.method == "POST":
        wanted = valid(RaiseForm(request.POST)).wanted(editor.sheet)
        return saved(request, editor, raising.spend(editor, wanted))
    context = {
        "character": editor.character,
        "max_price": MAX_PRICE,
        "headings": _headings(editor.sheet),
        "left": spendable(editor.viewer, editor.sheet),
        "needs_approval": needs_approval(editor.viewer, editor.character),
    }
    return render_page(request, "characters/spend.html", "spend", context)


@editor_view
def buy_new(request: HttpRequest, editor: Editor, group: str) -> HttpResponse:
    sheet = editor.sheet
    offers = [each for each in additions(sheet.system, sheet.build) if each.rating.group == group]
    if not offers:
        raise Refused(f"{editor.character} cannot buy one of those with experience.")
    form = AdditionForm(posted(request), sheet, offers)
    if form.is_valid():
        with refusals_on(form):
            return saved(request, editor, raising.spend(editor, form.wanted()))
    submit = "Ask the GM" if needs_approval(editor.viewer, editor.character) else "Buy"
    intro = f"{spendable(editor.viewer, sheet)} experience to spend."
    return form_page(request, form, f"Add to {offers[0].cost.title}", submit, intro=intro)


@editor_view
@require_POST
def approve(request: HttpRequest, editor: Editor, key: str) -> HttpResponse:
    if not editor.viewer.is_gm:
        raise Http404
    raising.approve(editor, key)
    return saved(request, editor, "Approved.")


@editor_view
@require_POST
def decline(request: HttpRequest, editor: Editor, key: str) -> HttpResponse:
    raising.decline(editor, key)
    return saved(request, editor)


def _headings(sheet: Sheet) -> list[tuple[str, Heading]]:
    headings = {each.title: Heading([], set()) for each in sheet.system.advancement.costs}
    for offer in raises(sheet.system, sheet.build):
        headings[offer.cost.title].raises.append((choice_of(offer), offer))
    for offer in additions(sheet.system, sheet.build):
        headings[offer.cost.title].additions.add(offer.rating.group)
    return [(title, heading) for title, heading in headings.items() if any(heading)]
