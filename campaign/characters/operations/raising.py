"""Spending experience, at once or when a GM approves."""

from campaign.characters.entries import MAX_ENTRIES, Merit, Raise, Specialty, new_key, read_all
from campaign.characters.operations.editor import Editor
from campaign.characters.operations.traits import put_traits, refit_wounds
from campaign.characters.raises import needs_approval, offer_for, spendable
from campaign.characters.sheets import Sheet
from campaign.ui.errors import Refused, Stale
from campaign.ui.folding import fold
from rules.schema import read
from rules.sheets.experience import Offer, trait_after
from rules.sheets.ratings import SPECIALTY, ratings


def spend(editor: Editor, wanted: Raise) -> str:
    """Buy it, or ask a GM for it. Returns what happened, in words."""
    character = editor.character
    offer = _affordable(editor, wanted)
    if needs_approval(editor.viewer, character):
        _check_room(character.requests)
        if any(
            wanted.is_for_the_same(each) for each in read_all(Raise, character.requests).values()
        ):
            raise Refused(f"A request for {offer.rating.name} is waiting already.")
        _set_request(editor, new_key(), wanted)
        editor.save(what := f"asks for {_priced(offer)}")
        return f"{character} {what}."
    _buy(editor, offer, wanted)
    editor.save(_priced(offer) + refit_wounds(editor))
    return f"{_priced(offer)}."


def approve(editor: Editor, key: str) -> None:
    if not editor.viewer.is_gm:
        raise Refused("Only a GM can do that.")
    wanted = _request(editor, key)
    offer = _affordable(editor, wanted)
    _set_request(editor, key, None)
    _buy(editor, offer, wanted)
    editor.save(f"{_priced(offer)}, approved{refit_wounds(editor)}")


def decline(editor: Editor, key: str) -> None:
    """A GM declines a request, or its player withdraws it."""
    wanted = _request(editor, key)
    _set_request(editor, key, None)
    editor.save(f"request for {wanted.name} {'declined' if editor.viewer.is_gm else 'withdrawn'}")


def _priced(offer: Offer) -> str:
    return f"{offer.words}, for {offer.points} experience"


def _request(editor: Editor, key: str) -> Raise:
    if key not in editor.character.requests:
        raise Stale("That request has been answered or withdrawn.")
    return read(Raise, editor.character.requests[key])


def _set_request(editor: Editor, key: str, wanted: Raise | None) -> None:
    character = editor.character
    label = f"{character}: a request to spend experience"
    editor.changes.set(character, "requests", wanted and wanted.as_json(), key=key, label=label)


def _affordable(editor: Editor, wanted: Raise) -> Offer:
    character, sheet = editor.character, editor.sheet
    if character.in_creation:
        raise Refused(f"Finish making {character} before spending experience.")
    if (offer := offer_for(sheet, wanted)) is None:
        raise Stale("The sheet has changed, so that cannot be bought now. Look again.")
    if not wanted.key and _has_already(sheet, offer, wanted):
        raise Refused(f"{wanted.name} is on the sheet already.")
    if offer.points > (left := spendable(editor.viewer, sheet)):
        raise Refused(f"{offer.words} costs {offer.points}, and {character} has {left} to spend.")
    return offer


def _has_already(sheet: Sheet, offer: Offer, wanted: Raise) -> bool:
    if offer.rating.group == SPECIALTY:
        specialties = read_all(Specialty, sheet.character.specialties).values()
        names = [each.name for each in specialties if each.trait == wanted.trait]
    else:
        names = [
            r.name for r in ratings(sheet.system, sheet.build) if r.group == offer.rating.group
        ]
    return fold(wanted.name) in map(fold, names)


def _check_room(entries: dict[str, object]) -> None:
    if len(entries) >= MAX_ENTRIES:
        raise Refused(f"A sheet has room for {MAX_ENTRIES} of these. Remove one first.")


def _buy(editor: Editor, offer: Offer, wanted: Raise) -> None:
    character, sheet, key = editor.character, editor.sheet, offer.rating.key
    editor.changes.set(character, "experience_spent", character.experience_spent + offer.points)
    if key in sheet.system.traits:
        put_traits(editor, {key: trait_after(sheet.system, sheet.build, offer)})
        return
    if key:
        field = "merits" if offer.rating.group in sheet.system.lists else "own_traits"
        entry = getattr(character, field)[key] | {"dots": offer.to}
    elif offer.rating.group == SPECIALTY:
        field, entry = "specialties", Specialty(wanted.name, wanted.trait).as_json()
    else:
        field, entry = "merits", Merit(wanted.name, offer.rating.group, offer.to).as_json()
    if not key:
        _check_room(getattr(character, field))
    label = f"{character}: {entry['name']}"
    editor.changes.set(character, field, entry, key=key or new_key(), label=label)
