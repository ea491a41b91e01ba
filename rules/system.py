"""What a game declares. Pages, the API and the simulator know games only through this."""

import dataclasses
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules.actions import Action
from rules.cover import CoverRules
from rules.errors import InputError
from rules.fields import Choice, Dots, Field, Option, Whole
from rules.figures import NOTHING, Derived, Figure, Rated, TraitGroup
from rules.gear import Gear, ItemKind, Starter
from rules.health import HealthTrack
from rules.look import Look
from rules.powers.rulebook import KIND, NO_RULEBOOK, Rulebook, Running
from rules.rolls.declared import RollRules
from rules.schema import clean, fields_of, read
from rules.sheets.creation import Creation
from rules.sheets.experience import NO_ADVANCEMENT, Advancement
from rules.sheets.profile import COMMON_LISTS, Detail, TraitList
from rules.turns import ByPhases, Turns

MOST_WOUNDS = 9999
MAX_TIMES = 20


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSystem:
    key: str
    name: str
    summary: str
    unit: str
    """The short name of its unit of distance."""
    look: Look | None = None
    """Without one, its campaigns have the site's own colour and no mark."""
    trait_groups: tuple[TraitGroup, ...]
    quick_traits: tuple[str, ...]
    """The few traits that are enough for a thug made mid-fight."""
    starting_traits: Mapping[str, int] = dataclasses.field(default_factory=dict)
    """What a new character has, where a trait's default would leave them unfit to play."""
    derived: Callable[[Figure], tuple[Derived, ...]]
    willpower: Callable[[Figure], int] = lambda figure: 0
    """Their Willpower when full."""
    health: HealthTrack
    conditions: tuple[Option, ...] = ()
    """The conditions that its rules read."""
    turns: Turns
    item_kinds: tuple[ItemKind, ...]
    catalogue: tuple[Starter, ...]
    actions: tuple[Action, ...]
    house_rules: type
    """A dataclass of declared fields, one for each house rule."""
    offers: Callable[[Action, Any], bool] = lambda action, house: True
    """Whether an action is part of the game under these house rules."""
    withholds: Callable[[Any], Container[str]] = lambda house: ()
    """The options, and the defenders' answers, that these house rules leave out of the game."""
    cover: CoverRules = dataclasses.field(default_factory=CoverRules)
    fire_modes: tuple[Mapping[str, Any], ...] = ()
    """The options that make `shoot` a burst, shortest first. Any other shot uses one round."""
    willpower_at_once: int | None = None
    """The most that someone can spend on one action. Having more left changes no plan."""
    traits_version: int = 1
    rulebook: Rulebook = NO_RULEBOOK
    """Its built-in powers, pools and conditions."""
    power_actions: tuple[Action, ...] = ()
    """Using a power and the like. They are reached from the power, so `actions` omits them."""
    trait_kinds: Mapping[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)
    """The traits that mean something to some kinds of character only."""
    starting_by_kind: Mapping[str, Mapping[str, int]] = dataclasses.field(default_factory=dict)
    """What a new character of a kind has, over `starting_traits`."""
    profile: tuple[Detail, ...] = ()
    """What a sheet names that no roll reads, such as a clan."""
    trait_lists: tuple[TraitList, ...] = ()
    """Its own headings for named ratings, such as Backgrounds."""
    rolls: RollRules = dataclasses.field(default_factory=RollRules)
    """Its contests, teamwork and extended actions."""
    creation: Creation | None = None
    """Without it, nobody is made by the book."""
    advancement: Advancement = NO_ADVANCEMENT
    """What experience buys. Without it, players note what they have spent."""

    def __reduce__(self) -> tuple[Callable[[str], "RuleSystem"], tuple[str]]:
        """A game is pickled as its key, so that a fight can be cached."""
        from rules.registry import system

        return system, (self.key,)

    @cached_property
    def traits(self) -> Mapping[str, Field]:
        return {field.key: field for group in self.trait_groups for field in group.fields}

    @cached_property
    def details(self) -> Mapping[str, Field]:
        return {each.field.key: each.field for each in self.profile}

    @cached_property
    def lists(self) -> Mapping[str, TraitList]:
        """Its own lists and those that every game has, by key."""
        return {each.key: each for each in COMMON_LISTS + self.trait_lists}

    @cached_property
    def list_of(self) -> Mapping[str, str]:
        """For each trait that stands under one of its lists, the key of that list."""
        return {trait: each.key for each in self.trait_lists for trait in each.traits}

    def kind_of(self, figure: Figure) -> str:
        """What someone is; "" in a game with one kind of character."""
        return str(figure.traits.get(KIND, ""))

    @property
    def played_with(self) -> str:
        """What its players would have in their hands: "dice" or "cards"."""
        return "cards" if isinstance(self.turns, ByPhases) else "dice"

    @property
    def switches(self) -> tuple[Field, ...]:
        return fields_of(self.house_rules)

    def house(self, data: object) -> Any:
        return read(self.house_rules, data, under="house_rules")

    def action(self, key: object) -> Action:
        if isinstance(key, str) and (action := self._actions_by_key.get(key)):
            return action
        raise InputError("action", f"must be one of {', '.join(a.key for a in self.actions)}")

    @cached_property
    def _actions_by_key(self) -> Mapping[str, Action]:
        everything = (*self.actions, *self.power_actions, *self.rolls.actions)
        return {action.key: action for action in reversed(everything)}

    def actions_with(self, gear: Gear | None, house: Any) -> tuple[Action, ...]:
        fitting = (a for a in self.actions if a.takes(gear) and a.suits(gear))
        return tuple(a for a in fitting if self.offers(a, house))

    def options_of(self, action: Action, house: Any) -> tuple[Field, ...]:
        """The options of an action that are part of the game under these house rules."""
        withheld = self.withholds(house)
        return tuple(
            replace(each, options=tuple(o for o in each.options if o.value not in withheld))
            if each.key == "response" and isinstance(each, Choice)
            else each
            for each in action.fields
            if each.key not in withheld
        )

    def responses_to(self, actions: Iterable[Action], house: Any) -> dict[str, str]:
        """What the target of any of these actions can answer: labels, by key."""
        answers = (each for action in actions for each in action.responses.items())
        return {key: label for key, label in answers if key not in self.withholds(house)}

    def item_kind(self, key: object) -> ItemKind:
        for kind in self.item_kinds:
            if kind.key == key:
                return kind
        raise InputError("kind", f"must be one of {', '.join(k.key for k in self.item_kinds)}")

    @cached_property
    def worn_kinds(self) -> Mapping[str, ItemKind]:
        """The kinds of item that are armour, by key."""
        return {kind.key: kind for kind in self.item_kinds if kind.worn}

    @cached_property
    def responses(self) -> Mapping[str, str]:
        """What a defender can choose against any of its actions."""
        return {key: label for action in self.actions for key, label in action.responses.items()}

    @cached_property
    def cover_fields(self) -> tuple[Field, ...]:
        """The options that describe a target's cover, each as the action with most picks has it."""
        fields = (each for action in self.actions for each in self.cover.fields(action))
        by_length = sorted(fields, key=lambda each: len(getattr(each, "options", ())))
        return tuple({each.key: each for each in by_length}.values())

    def condition_label(self, key: str) -> str:
        return dict(self.conditions).get(key, key)

    def figure(
        self,
        traits: object,
        wounds: object = NOTHING,
        *,
        willpower_spent: int = 0,
        armor: Gear | None = None,
        conditions: Iterable[str] = (),
        marks: Mapping[str, int] = NOTHING,
        bonuses: Mapping[str, int] = NOTHING,
        rulebook: Rulebook | None = None,
        learned: Mapping[str, int] = NOTHING,
        spent: Mapping[str, int] = NOTHING,
        running: Iterable[Iterable[Any]] = (),
        surroundings: Iterable[str] = (),
    ) -> Figure:
        """A figure from JSON. A trait that is left out has its default."""
        return Figure(
            clean(self.traits.values(), traits),
            tuple(clean(self.wound_fields, wounds, under="wounds").values()),
            willpower_spent,
            armor,
            frozenset(conditions),
            {key: count for key, count in marks.items() if count},
            bonuses,
            rulebook or self.rulebook,
            tuple(sorted(learned.items())),
            tuple(sorted(each for each in spent.items() if each[1] > 0)),
            tuple(sorted(Running(*each) for each in running)),
            frozenset(surroundings),
        )

    def concerns(self, figure: Figure, trait: str) -> bool:
        """Whether a trait means anything to someone of their kind."""
        return trait not in self.trait_kinds or figure.traits[KIND] in self.trait_kinds[trait]

    @cached_property
    def power_traits(self) -> frozenset[str]:
        """The traits that say what someone is, and which powers they have."""
        dots = (each.trait for each in self.rulebook.powers.values())
        return frozenset({KIND, *self.trait_kinds, *dots} if self.rulebook.built_in else ())

    @cached_property
    def wound_fields(self) -> tuple[Field, ...]:
        return tuple(
            Whole(kind.label, 0, MOST_WOUNDS, key=kind.value, default=0)
            for kind in self.health.kinds
        )

    @cached_property
    def nobody(self) -> Figure:
        """A target without a dot in anything, against whom a pool is unopposed."""
        blank = {key: 0 for key, field in self.traits.items() if isinstance(field, Dots)}
        figure = self.figure({})
        return figure._replace(traits={**figure.traits, **blank})

    def rated(self, figure: Figure, key: str) -> Rated:
        for group in self.trait_groups:
            if group.rollable and any(field.key == key for field in group.fields):
                return Rated(key, self.traits[key].label, figure.rating(key), group.key)
        raise InputError("traits", f"{key[:40]!r} is not a trait that can be rolled")

    def willpower_left(self, figure: Figure) -> int:
        return max(0, self.willpower(figure) - figure.willpower_spent)
