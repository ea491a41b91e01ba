"""An order: everything that someone picked and typed for an action, ready to become an attempt."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.crypto import salted_hmac

from campaign.actions.scenes import Party, Scene
from campaign.campaigns.models import Campaign
from campaign.characters.access import may_see
from campaign.characters.models import Holding
from campaign.characters.sheets import Sheet
from campaign.ui.errors import Refused
from rules.actions import Action, Attempt
from rules.fields import Choices, Field, Words
from rules.figures import Figure, Rated
from rules.gear import Gear
from rules.schema import Json, read
from rules.system import RuleSystem

ASK = "ask"
"""As a `response` or a standing answer: put the choice to whoever plays the target."""


@dataclass(frozen=True)
class Order:
    scene: Scene
    action: Action
    actor: Sheet
    targets: tuple[Sheet, ...] = ()
    partner: Sheet | None = None
    holding: Holding | None = None
    gear: Gear | None = None
    """Without a holding, it is improvised."""
    options: Json = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    opposing: tuple[str, ...] = ()
    hidden: bool = False
    real_dice: bool = False
    overrule: bool = False
    goal: int = 0
    progress: int = 0

    @property
    def system(self) -> RuleSystem:
        return self.actor.system

    @property
    def party(self) -> Party:
        targets = tuple(sheet.character for sheet in self.targets)
        return Party(
            self.actor.character, targets, self.partner.character if self.partner else None
        )

    @property
    def unopposed(self) -> bool:
        """Whether the viewer must be shown the odds without the targets' statistics."""
        return not all(may_see(self.scene.viewer, each) for each in self.party.everyone)

    def attempt(self) -> Attempt[Any, Any]:
        """Raises `InputError` if the options are at odds with each other."""
        situation = self.options | self.scene.dictates(self.party, self.action)
        ask_target = situation.get("response") == ASK
        if ask_target:
            del situation["response"]
            situation |= standing_response(self.scene.viewer.campaign, self.action, self.party)
        return Attempt(
            self._figure(self.actor),
            read(self.action.situation, situation, under="situation"),
            self.scene.viewer.campaign.house,
            self.gear,
            tuple(map(self._figure, self.targets)),
            self._figure(self.partner) if self.partner else None,
            _rated(self.actor, self.traits),
            _rated(self.targets[0], self.opposing) if self.targets else (),
            ask_target,
        )

    def visible_attempt(self) -> Attempt[Any, Any]:
        """The attempt with nothing in it that the viewer may not know."""
        if not self.unopposed:
            return self.attempt()
        options = {key: value for key, value in self.options.items() if key != "response"}
        attempt = replace(self, options=options, opposing=()).attempt()
        nobody = self.system.nobody
        return replace(
            attempt, targets=(nobody,) * len(self.targets), partner=attempt.partner and nobody
        )

    def basis(self) -> str:
        """Who takes part and a digest of how they stand, to tell when odds have gone stale."""
        attempt = self.visible_attempt()
        figures = (attempt.actor, *attempt.targets, *filter(None, [attempt.partner]))
        state = [each._replace(conditions=frozenset()) for each in figures]
        conditions = [sorted(each.conditions) for each in figures]
        seen = repr((state, conditions, self.holding and self.gear, attempt.house))
        who = [each.pk for each in self.party.everyone] + [self.holding.pk if self.holding else 0]
        return f"{'-'.join(map(str, who))}:{salted_hmac('basis', seen).hexdigest()[:12]}"

    def check_basis(self, shown: str) -> None:
        """Refuse if odds were shown for these same people, and they have changed since."""
        now = self.basis()
        if shown != now and shown.partition(":")[0] == now.partition(":")[0]:
            raise Refused("Something changed since those odds were shown. Look again, then roll.")

    def _figure(self, sheet: Sheet) -> Figure:
        marks = self.scene.marks(sheet.character)
        return sheet.figure._replace(marks={key: n for key, n in sorted(marks.items()) if n})


def _rated(sheet: Sheet, keys: tuple[str, ...]) -> tuple[Rated, ...]:
    by_key = {trait.key: trait for trait in sheet.rollable} if keys else {}
    return tuple(by_key[key] for key in keys if key in by_key)


def standing_response(campaign: Campaign, action: Action, party: Party) -> Json:
    """The first target's standing answer, if it is one that this action takes."""
    if not (party.targets and (answer := party.targets[0].standing_answer)):
        return {}
    known = campaign.system.responses_to([action], campaign.house)
    return {"response": answer} if answer in known else {}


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
