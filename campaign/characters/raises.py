"""What a sheet's experience can buy, and the requests that wait for a GM."""

from typing import NamedTuple

from campaign.campaigns.access import Viewer
from campaign.characters.entries import Raise, read_all
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet, load
from rules.sheets import experience
from rules.sheets.experience import Offer
from rules.sheets.ratings import SPECIALTY

MAX_ASKERS_SHOWN = 24


class Request(NamedTuple):
    character: Character
    key: str
    words: str
    points: int | None
    """None once the sheet has changed so that it cannot be bought."""


def offer_for(sheet: Sheet, wanted: Raise) -> Offer | None:
    """What was asked for, at the price that the rules give it now."""
    system, build = sheet.system, sheet.build
    offers = (*experience.raises(system, build), *experience.additions(system, build, wanted.name))
    by_choice = {(each.cost.key, each.rating.key, each.to): each for each in offers}
    offer = by_choice.get((wanted.cost, wanted.key, wanted.to))
    if offer is None or not offer.cost.applies(build.profile, offer.rating.name):
        return None
    if offer.rating.group == SPECIALTY:
        traits = {each.key: each.label for each in sheet.rollable}
        if wanted.trait not in traits:
            return None
        name = f"{traits[wanted.trait]} specialty {wanted.name}"
        offer = offer._replace(rating=offer.rating._replace(name=name))
    return offer._replace(typed_price=wanted.typed_price)


def requests_of(sheet: Sheet) -> list[Request]:
    requests = []
    for key, wanted in read_all(Raise, sheet.character.requests).items():
        offer = offer_for(sheet, wanted)
        said = (offer.words, offer.points) if offer else (wanted.name, None)
        requests.append(Request(sheet.character, key, *said))
    return requests


def waiting_for(viewer: Viewer) -> list[Request]:
    """The requests that this viewer is to answer."""
    if not viewer.is_gm:
        return []
    asking = Character.objects.filter(campaign=viewer.campaign, archived=False).exclude(requests={})
    # The table asks after every action, and mostly nobody is waiting.
    sheets = load(viewer.campaign, asking[:MAX_ASKERS_SHOWN]) if asking.exists() else []
    return [request for sheet in sheets for request in requests_of(sheet)]


def needs_approval(viewer: Viewer, character: Character) -> bool:
    return not viewer.is_gm and (viewer.campaign.approve_raises or character.locked)


def spendable(viewer: Viewer, sheet: Sheet) -> int:
    """What a player has asked for is set aside, so they cannot ask for more than they have."""
    asked = () if viewer.is_gm else requests_of(sheet)
    return sheet.character.experience_left - sum(each.points or 0 for each in asked)
