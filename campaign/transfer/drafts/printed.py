"""Figures that a source prints and that are worked out here: a check on both."""

from collections.abc import Mapping, Sequence

from campaign.transfer.drafts.sheet import SheetBuilder
from rules.actions import Attempt
from rules.asks import Sum
from rules.errors import InputError
from rules.fields import Choice
from rules.figures import Figure
from rules.gear import Gear
from rules.play import play
from rules.powers.pools import pools_of
from rules.schema import read
from rules.system import RuleSystem

ATTACKS = ("shoot", "melee", "unarmed", "throw")
"""Of those that an item allows, a printed dice pool is for the first."""
SHORT_RANGE = 10


def differs(sheet: SheetBuilder, label: str, printed: object, ours: object) -> None:
    sheet.report.differs.append(f"{label}: {printed} as given, {ours} here.")
    sheet.note(f"{label}, as printed", str(printed))


def _figures(system: RuleSystem, figure: Figure) -> dict[str, int]:
    return {each.key: each.value for each in system.derived(figure)}


def check_derived(sheet: SheetBuilder, printed: Mapping[str, int], *, keep: bool = False) -> None:
    """With `keep`, a bonus makes up each difference. Books print with armour and without."""
    figure = sheet.figure()
    unarmoured = _figures(sheet.system, figure._replace(armor=None))
    for key, label, ours, _ in sheet.system.derived(figure):
        if printed.get(key, ours) in (ours, unarmoured[key]):
            continue
        if keep:
            sheet.add_bonus(f"{label} as printed", key, printed[key] - ours)
            sheet.report.changed.append(f"A bonus makes {label} {printed[key]}, from {ours}.")
        if (now := _figures(sheet.system, sheet.figure())[key]) != printed[key]:
            differs(sheet, label, printed[key], now)


def check_forms(sheet: SheetBuilder, key: str, label: str, printed: Sequence[int]) -> bool:
    """Check a figure in each form after the first. False if they have no such forms."""
    field = sheet.system.traits.get("form")
    forms = field.options[1:] if isinstance(field, Choice) else ()
    if len(forms) != len(printed) or not sheet.admits("form", forms[0].value):
        return False
    for form, theirs in zip(forms, printed, strict=True):
        figure = sheet.figure(form=form.value)
        derived = _figures(sheet.system, figure)
        if key not in derived and key not in figure.traits:
            return False
        if (ours := derived[key] if key in derived else figure.rating(key)) != theirs:
            differs(sheet, f"{label} in {form.label}", theirs, ours)
    return True


def check_pool(sheet: SheetBuilder, key: str, maximum: int, per_turn: int | None) -> bool:
    """False if they have no such pool."""
    level = next((each for each in pools_of(sheet.figure()) if each.key == key), None)
    if level and level.maximum != maximum:
        differs(sheet, level.name, maximum, level.maximum)
    if level and per_turn is not None and level.per_turn != per_turn:
        differs(sheet, f"{level.name} a turn", per_turn, level.per_turn or "no limit")
    return level is not None


def attack_pool(sheet: SheetBuilder, gear: Gear, *, thrown: bool = False) -> Sum | None:
    """The dice of a plain attack with it, against someone who has no defence."""
    system = sheet.system
    house = system.house({})
    offered = {action.key: action for action in system.actions_with(gear, house)}
    wanted = ("throw", *ATTACKS) if thrown else ATTACKS
    if (action := next((offered[key] for key in wanted if key in offered), None)) is None:
        return None
    try:
        situation: object = read(
            action.situation, {"distance": SHORT_RANGE} if action.key == "shoot" else {}
        )
        plan = action.plan(Attempt(sheet.figure(), situation, house, gear, (system.nobody,)))
    except InputError:
        return None
    waiting = play(plan.parts, lambda question: None).waiting
    return next(iter(waiting.ask.sums), None) if waiting else None
