"""What was typed in the action form survives a new selection, unless it was about the old one."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.actions.drawn import DrawnFor
from campaign.actions.selection import Selection
from campaign.characters.favourites import FROM_FAVOURITE
from campaign.ui.controls import ChoiceControl
from campaign.ui.declared import Declared
from rules.actions import Action
from rules.fight.state import FightState
from rules.fight.strides import limits


def carry_over(
    sent: QueryDict,
    options: Declared,
    selection: Selection,
    before: DrawnFor,
    now: DrawnFor,
    *,
    without: Iterable[str],
) -> QueryDict:
    """The data for the form that holds `options`: what was sent, over its starting values.

    `before` is what the form that sent it was drawn for.
    """
    state = selection.scene.state
    new_target = bool(before.place) and before.place != now.place
    new_action = bool(before.action) and before.action != now.action
    stale = set(without)
    if new_target:
        stale |= {"distance", "band", *state.system.cover.options}
        stale |= {each.key for each in options.fields if each.defender}
    if new_action:
        earlier = next((each for each in state.system.actions if each.key == before.action), None)
        sent = _fitting(sent, options, earlier, selection.action)
    if new_target or new_action or FROM_FAVOURITE in sent:
        sent = _with_targets_cover(sent, options, state)
    data = QueryDict(mutable=True)
    for name, field in options.form.fields.items():
        unticked = before.action == now.action and isinstance(
            field.widget, forms.CheckboxInput | forms.CheckboxSelectMultiple
        )
        if name not in stale and (name in sent or unticked):
            data.setlist(name, sent.getlist(name))
        elif field.initial is not None:
            start: Any = field.initial
            data.setlist(name, start if isinstance(start, list) else [start])
    return data


def scene_picks(state: FightState) -> dict[str, tuple[str, ...]]:
    """For each option that is a list, the picks that the scene decides."""
    cover, movement = state.system.cover.picks, limits(state)
    moves = movement.picks if movement else {}
    return {key: (*cover.get(key, ()), *moves.get(key, ())) for key in (*cover, *moves)}


def _with_targets_cover(sent: QueryDict, options: Declared, state: FightState) -> QueryDict:
    """A list of options that was sent, with the cover in it replaced by this target's."""
    covered = sent.copy()
    for name, picks in scene_picks(state).items():
        if name in options.controls and (name in sent or sent.get("drawn")):
            own = [each for each in options.values[name] if each in picks]
            covered.setlist(name, [p for p in sent.getlist(name) if p not in picks] + own)
    return covered


def _fitting(
    sent: QueryDict, options: Declared, earlier: Action | None, action: Action
) -> QueryDict:
    """What was set for another action, without blanks or what means something else here."""
    fitting = sent.copy()
    for name, control in options.controls.items():
        values = [each for each in fitting.pop(name, ()) if each]
        if earlier and not _means_the_same(earlier, action, name):
            continue
        if isinstance(control, ChoiceControl):
            values = [each for each in values if each in dict(control.choices)]
        if values:
            fitting.setlist(name, values)
    return fitting


def _means_the_same(one: Action, other: Action, key: str) -> bool:
    """Two actions can give one name to different things, which then start from different values."""
    first, second = one.field(key), other.field(key)
    return first is not None and second is not None and first.default == second.default
