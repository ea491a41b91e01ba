"""What to show of someone's powers, and what to offer them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.actions import Action, Attempt
from rules.fields import Choice, Field, Flag, Whole
from rules.figures import Figure, Rated
from rules.gear import Gear
from rules.powers.definitions import Condition, Lasting, Power
from rules.powers.fields import ONE
from rules.powers.in_force import InForce
from rules.powers.pools import pools_of
from rules.powers.rulebook import Rulebook, dots_in, has_power, is_for, running_entry
from rules.powers.turns import time_left
from rules.powers.using import is_on, using
from rules.powers.vocabulary import ApplyRule, GrantAttack
from rules.system import MAX_TIMES, RuleSystem

OWN_GROUP = "own"
"""The `Rated.group` of anything with dots that is none of a game's traits."""


class Offered(NamedTuple):
    """One of someone's powers, as it stands."""

    power: Power
    dots: int
    on: bool
    refusal: str
    """Why they cannot pay for it now; empty if they can."""


class Current(NamedTuple):
    """A form, a running power or a condition."""

    definition: Lasting
    times: int
    left: int
    """The turns left, this one included; for what lasts a day, the minutes; otherwise 0."""


class Granted(NamedTuple):
    gear: Gear
    """For the action `unarmed`."""
    needs_hold: bool


def powers_of(system: RuleSystem, figure: Figure) -> tuple[Offered, ...]:
    return tuple(
        Offered(
            power,
            dots_in(figure, power),
            is_on(figure, power),
            " ".join(using(system, figure, power).refusals),
        )
        for power in figure.rulebook.powers.values()
        if not power.unlisted and has_power(figure, power)
    )


def current(figure: Figure) -> tuple[Current, ...]:
    """All that is in force but not always so."""
    passing = (each for each in figure.in_force.active if each.duration != "always")
    entries = ((each, running_entry(figure, each.key)) for each in passing)
    return tuple(Current(each, e.times if e else 1, time_left(figure, each)) for each, e in entries)


def ticks(system: RuleSystem, action: Action, attempt: Attempt[Any, Any]) -> tuple[Offered, ...]:
    """The powers that would change this attempt's rolls, or allow it, if paid for along with it."""
    offered = [
        each
        for each in powers_of(system, attempt.actor)
        if each.power.duration not in ("always", "instant")
        and each.power.price != "cost_and_action"
        and each.power.group not in attempt.actor.rulebook.chosen_by
        and not each.power.paid_when_used
    ]
    if not offered:
        return ()
    usual = action.plan(replace(attempt, powers=()))

    def helps(each: Offered) -> bool:
        plan = action.plan(replace(attempt, powers=(each.power.key,)))
        return plan.parts != usual.parts or not set(usual.refusals) <= set(plan.refusals)

    return tuple(filter(helps, offered))


def granted_attacks(system: RuleSystem, figure: Figure) -> tuple[Granted, ...]:
    """Of two attacks with one name, the later counts."""
    return _granted_attacks(system, figure.in_force)


@lru_cache(maxsize=1024)
def _granted_attacks(system: RuleSystem, in_force: InForce) -> tuple[Granted, ...]:
    granted = {}
    for _, attack, damage, _ in in_force.of(GrantAttack):
        kind = system.item_kind(system.action("unarmed").item_kinds[0])
        fields = {field.key: field for field in kind.fields}
        if isinstance(limits := fields["damage"], Whole):
            damage = min(limits.high, max(limits.low, damage))
        figures = {"damage": damage, "damage_type": attack.damage, "difficulty": attack.difficulty}
        figures["dice"] = attack.dice
        gear = kind.gear(attack.name, {key: figures[key] for key in figures if key in fields})
        granted[attack.name] = Granted(gear, attack.needs_hold)
    return tuple(granted.values())


def options_on_a_sheet(
    system: RuleSystem, action: Action, house: Any, figure: Figure
) -> tuple[Field, ...]:
    """An action's options, without the techniques that only a power grants.

    Those who have such an attack get it from `granted_attacks`, with that power's figures.
    The action `grab` replaces the technique of grappling.
    """
    effects = (e for each in figure.rulebook.lasting.values() for e in each.effects)
    granted = {each.name.casefold() for each in effects if isinstance(each, GrantAttack)}
    granted.add("grapple")
    return tuple(
        replace(each, options=tuple(o for o in each.options if o.value not in granted))
        if each.key == "technique" and isinstance(each, Choice)
        else each
        for each in system.options_of(action, house)
    )


def drops_held(before: Figure, after: Figure) -> bool:
    """Whether something has just come over them that makes them drop what they hold."""
    return bool(_dropping(after) - _dropping(before))


def _dropping(figure: Figure) -> set[str]:
    applied = figure.in_force.of(ApplyRule)
    return {each.source.key for each in applied if each.effect.rule == "drops_held"}


def surroundings(rulebook: Rulebook) -> tuple[Condition, ...]:
    """The conditions that an encounter can give everyone."""
    return tuple(each for each in rulebook.conditions.values() if each.surrounding)


def learnable(figure: Figure) -> tuple[Power, ...]:
    """The powers that their sheet could list, and does not."""
    powers = (each for each in figure.rulebook.powers.values() if each.learned)
    return tuple(p for p in powers if is_for(figure, p.kinds) and p.key not in dict(figure.learned))


def active_fields(system: RuleSystem, figure: Figure) -> tuple[Field, ...]:
    """For the `active` of a scenario's form: what someone of this kind could have running."""
    return tuple(
        Flag(power.name, key=key, default=False)
        if power.max_times == ONE
        else Whole(f"{power.name}, times", 0, MAX_TIMES, key=key, default=0)
        for key, power in figure.rulebook.powers.items()
        if power.duration not in ("always", "instant", "day", "next_turn")
        and power.group not in figure.rulebook.chosen_by
        and is_for(figure, power.kinds)
        and system.concerns(figure, power.trait)
    )


def rated(key: str, name: str, dots: int) -> Rated:
    """Anything with dots, such as a merit or a counter, for `Attempt.traits`."""
    return Rated(key, name, max(0, dots), OWN_GROUP)


def rollable(figure: Figure) -> tuple[Rated, ...]:
    """What they can roll beside the game's traits: learned powers, and what is in a pool."""
    powers = figure.rulebook.powers
    return (
        *(rated(f"power:{k}", powers[k].name, n) for k, n in figure.learned if n and k in powers),
        *(rated(f"pool:{e.key}", f"{e.name} left", e.left) for e in pools_of(figure)),
    )
