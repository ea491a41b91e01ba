"""Changing wounds, Willpower, counters and conditions."""

from dataclasses import replace

from campaign.characters.earning import cash_beats
from campaign.characters.entries import Counter
from campaign.characters.models import MAX_CONDITIONS
from campaign.characters.operations.editor import Editor
from campaign.characters.operations.traits import put_entry
from campaign.characters.sheets import Sheet, store
from campaign.ui.errors import Refused, Stale
from rules.aftermath import after
from rules.effects import Damage, Role, SetCondition
from rules.fight.view.powers import condition_name, known_conditions
from rules.figures import Figure, condition_key
from rules.powers.using import resolving
from rules.schema import read
from rules.system import MOST_WOUNDS


def wounds_as_text(figure: Figure) -> str:
    """What a page sends back, to say which wounds it was showing."""
    return " ".join(map(str, figure.wounds))


def change_health(editor: Editor, kind: str, points: int) -> None:
    """Deal points of damage, or heal them if negative."""
    sheet = editor.sheet
    track = sheet.system.health
    label = dict(track.kinds)[kind].lower()
    if points > 0:
        house = editor.viewer.campaign.house
        figure = track.harm(sheet.figure, Damage(Role.TARGET, kind, points), house)
        what = f"took {points} {label}"
    else:
        figure = track.heal(sheet.figure, kind, -points)
        what = f"healed {sum(sheet.figure.wounds) - sum(figure.wounds)} {label}"
    if max(figure.wounds) > MOST_WOUNDS:
        raise Refused(f"A sheet counts up to {MOST_WOUNDS} points of damage.")
    if figure == sheet.figure and points > 0:
        raise Refused(f"{editor.character} can take no more {label}.")
    if figure == sheet.figure:
        raise Refused(nothing_to_heal(sheet, label))
    store(editor.changes, sheet, figure)
    editor.save(what)


def nothing_to_heal(sheet: Sheet, label: str) -> str:
    if wounds := sheet.system.health.describe(sheet.figure):
        return f"{sheet.character} has no {label} damage to heal, only {wounds}."
    return f"{sheet.character} has no damage to heal."


def tap_box(editor: Editor, index: int, kind: str, was: str) -> None:
    """Heal a marked box, or fill the track up to an empty one with this kind of damage."""
    figure = editor.sheet.figure
    editor.check_seen(was, wounds_as_text(figure), "the wounds", ("wounds", ""))
    boxes = editor.sheet.system.health.boxes(figure)
    if index >= len(boxes):
        raise Stale("That box is not on the track.")
    if boxes[index].kind:
        change_health(editor, boxes[index].kind, -1)
    else:
        change_health(editor, kind, sum(not box.kind for box in boxes[: index + 1]))


def set_willpower(editor: Editor, left: int, was: int) -> None:
    sheet = editor.sheet
    full, before = sheet.system.willpower(sheet.figure), sheet.system.willpower_left(sheet.figure)
    editor.check_seen(was, before, "Willpower", ("willpower_spent", ""))
    if left > full:
        raise Refused(f"{editor.character} has at most {full} Willpower.")
    editor.changes.set(editor.character, "willpower_spent", full - left)
    editor.save(f"Willpower {before} → {left}")


def count(editor: Editor, key: str, by: int) -> None:
    """Spend from a counter or add to it. Taps add up, whoever makes them."""
    if key not in editor.character.counters:
        raise Stale("That counter has been removed.")
    counter = read(Counter, editor.character.counters[key])
    current = counter.current + by
    if not 0 <= current <= counter.maximum:
        raise Refused(f"{counter.name} is at {counter.current} of {counter.maximum}.")
    what = f"{counter.name} {counter.current} → {current}"
    put_entry(editor, "counters", key, replace(counter, current=current), what)


def set_condition(editor: Editor, name: str, *, present: bool, resolved: bool = False) -> None:
    """A name that the rules know becomes its key. One that is `resolved` may earn a Beat."""
    sheet, house = editor.sheet, editor.viewer.campaign.house
    system, before = sheet.system, sheet.figure
    key = (
        name if name in before.conditions else condition_key(name, known_conditions(system, before))
    )
    effects = resolving(before, key) if resolved else (SetCondition(Role.ACTOR, key, present),)
    figure = after(system, before, Role.ACTOR, effects, house)
    if present and len(figure.conditions) > MAX_CONDITIONS:
        raise Refused(f"A sheet has room for {MAX_CONDITIONS} conditions. Remove one first.")
    store(editor.changes, sheet, figure)
    beat = ", and earns a Beat" if figure.traits != before.traits else ""
    beat += cash_beats(editor.changes, editor.character) if beat else ""
    editor.save(f"{'now' if present else 'no longer'} {condition_name(system, before, key)}{beat}")
