"""What someone picked and typed on the action form, as a command for a scene."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.crypto import salted_hmac

from campaign.actions.playing import as_refusals
from campaign.actions.scenes import Scene
from campaign.characters.sheets import Sheet
from campaign.ui.errors import Refused
from rules.actions import Action
from rules.fields import Choices, Field, Words
from rules.fight.commands import TakeAction
from rules.fight.view.odds import Preview, preview
from rules.figures import Rated
from rules.odds import exact_odds
from rules.rolls.extended import Prospects, prospects
from rules.schema import Json


@dataclass(frozen=True)
class ActionRequest:
    scene: Scene
    command: TakeAction

    @property
    def action(self) -> Action:
        return self.scene.state.system.action(self.command.action)

    @cached_property
    def preview(self) -> Preview:
        """Raises `InputError` if the options are at odds with each other."""
        with as_refusals():
            return preview(self.scene.state, self.command, self.scene.seat)

    @cached_property
    def prospects(self) -> Prospects | None:
        """For an extended action. Willpower and powers go into this roll alone."""
        if (extended := self.preview.extended) is None:
            return None
        options = repeatable(self.action, dict(self.command.options))
        later = ActionRequest(self.scene, replace(self.command, options=options, powers=()))
        odds = (exact_odds(each.preview.plan.parts[0]) for each in (self, later))
        return prospects(extended, self.scene.state.system.rolls.extended, *odds)

    def basis(self) -> str:
        """Who takes part and a digest of how they stand, to tell when odds have gone stale."""
        attempt, command = self.preview.attempt, self.command
        figures = (attempt.actor, *attempt.targets, *filter(None, [attempt.partner]))
        # Sets and marks come in no fixed order.
        state = [
            each._replace(conditions=frozenset(), surroundings=frozenset(), marks={})
            for each in figures
        ]
        unordered = [
            (sorted(each.conditions | each.surroundings), sorted(each.marks.items()))
            for each in figures
        ]
        seen = repr((state, unordered, command.stack and attempt.gear, attempt.house))
        who = [command.actor, *command.targets, command.partner or 0, command.stack or 0]
        return f"{'-'.join(map(str, who))}:{salted_hmac('basis', seen).hexdigest()[:12]}"

    def check_basis(self, shown: str) -> None:
        """Refuse if odds were shown for these same people, and they have changed since."""
        now = self.basis()
        if shown != now and shown.partition(":")[0] == now.partition(":")[0]:
            raise Refused("Something changed since those odds were shown. Look again, then roll.")


def rated(sheet: Sheet, keys: Iterable[str]) -> tuple[Rated, ...]:
    by_key = {trait.key: trait for trait in sheet.rollable + sheet.also_rollable}
    return tuple(by_key[key] for key in keys if key in by_key)


def rated_like(sheet: Sheet, traits: Iterable[Rated]) -> tuple[Rated, ...]:
    """Someone else's traits, at this sheet's dots. A merit or the like is found by its name."""
    system, own = sheet.system, sheet.rollable + sheet.also_rollable
    dots = {each.label.casefold(): each.dots for each in reversed(own)}
    return tuple(
        each._replace(
            dots=sheet.figure.rating(each.key)
            if each.key in system.traits
            else dots.get(each.label.casefold(), 0)
        )
        for each in traits
    )


def is_one_off(declared: Field) -> bool:
    """Whether an option must never repeat unasked, such as one that spends or names cards."""
    return declared.one_off or declared.key.endswith("willpower") or isinstance(declared, Words)


def lasting(declared: Choices, picked: Iterable[Any]) -> list[Any]:
    return [each for each in picked if each not in declared.one_offs]


def repeatable(action: Action, options: Json) -> Json:
    """The options that still hold when the same thing is done again."""
    return {
        f.key: lasting(f, options[f.key]) if isinstance(f, Choices) else options[f.key]
        for f in action.fields
        if f.key in options and not is_one_off(f)
    }


def worth_remembering(action: Action, options: Json) -> Json:
    """The options to start this actor's next form with."""
    habits = {f.key for f in action.fields if not (f.defender or f.optional)}
    return {key: value for key, value in repeatable(action, options).items() if key in habits}
