"""What if: a fight with one thing changed."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from rules.aftermath import after
from rules.effects import Role
from rules.fight.tactics import Tactics
from rules.figures import Figure
from rules.gear import Gear
from rules.powers.definitions import Power
from rules.powers.rulebook import has_power, is_for
from rules.powers.using import starting
from rules.simulation.arming import armed
from rules.simulation.fight import Carried, Fight, Fighter

NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")


class Group(NamedTuple):
    """Fighters of one side who differ in name only by a number: Thug 1, Thug 2."""

    side: int
    name: str
    members: tuple[int, ...]


def groups(fight: Fight) -> list[Group]:
    members: dict[tuple[int, str], list[int]] = {}
    for number, fighter in enumerate(fight.fighters):
        numbered = NUMBERED.fullmatch(fighter.name)
        name = numbered[1] if numbered else fighter.name
        members.setdefault((fight.side_of[number], name), []).append(number)
    return [Group(side, name, tuple(numbers)) for (side, name), numbers in members.items()]


def with_count(fight: Fight, group: Group, count: int) -> Fight:
    """With this many in the group. Newcomers are copies of its least hurt member."""
    members = [fight.fighters[number] for number in group.members]
    model = min(members, key=lambda fighter: sum(fighter.figure.wounds))
    last = max(int(n[2]) if (n := NUMBERED.fullmatch(each.name)) else 1 for each in members)
    newcomers = [
        replace(model, name=f"{group.name} {last + n + 1}") for n in range(count - len(members))
    ]

    def change(number: int, fighter: Fighter) -> list[Fighter]:
        if number in group.members[count:]:
            return []
        return [fighter, *newcomers] if number == group.members[-1] else [fighter]

    return fight.changing(change)


def with_gear(fight: Fight, who: Collection[int], gear: Gear, quantity: int = 1) -> Fight:
    """Armour in place of what they wear, or a weapon in place of those they carry."""

    def change(number: int, fighter: Fighter) -> list[Fighter]:
        if number not in who:
            return [fighter]
        if fight.system.item_kind(gear.kind).worn:
            return [replace(fighter, figure=fighter.figure._replace(armor=gear))]
        return [replace(fighter, carried=(Carried(gear, quantity),))]

    return armed(fight.changing(change))


def dotted_powers(fight: Fight, figure: Figure) -> list[Power]:
    """The powers in which someone could have dots. Of those that share a trait, only the first."""
    found: dict[tuple[str, str], Power] = {}
    for power in figure.rulebook.powers.values():
        if power.while_condition or not is_for(figure, power.kinds):
            continue
        if power.learned:
            found["", power.key] = power
        elif power.trait and fight.system.concerns(figure, power.trait):
            found.setdefault((power.trait, ""), power)
    return list(found.values())


def with_dots(fight: Fight, who: Collection[int], power: Power, dots: int) -> Fight:
    """With no dots, a power that is learned is taken away."""

    def change(fighter: Fighter) -> Fighter:
        figure = fighter.figure
        if power.trait:
            figure = figure._replace(traits={**figure.traits, power.trait: dots})
        if power.learned:
            others = [each for each in figure.learned if each[0] != power.key]
            learned = [*others, (power.key, dots)] if dots else others
            figure = figure._replace(learned=tuple(sorted(learned)))
        return replace(fighter, figure=fight.system.health.refit(figure, fight.house))

    return _rearmed(fight, who, change)


def forms_of(figure: Figure) -> list[Power]:
    powers, groups = figure.rulebook.powers.values(), figure.rulebook.chosen_by
    return [each for each in powers if each.group in groups and has_power(figure, each)]


def with_form(fight: Fight, who: Collection[int], form: Power) -> Fight:
    """They start in this form, and choose no other."""

    def change(fighter: Fighter) -> Fighter:
        effects = starting(fight.system, fighter.figure, form)
        figure = after(fight.system, fighter.figure, Role.ACTOR, effects, fight.house)
        return replace(fighter, figure=figure, keeps_form=True)

    return _rearmed(fight, who, change)


def _rearmed(fight: Fight, who: Collection[int], change: Callable[[Fighter], Fighter]) -> Fight:
    return armed(fight.changing(lambda number, each: [change(each) if number in who else each]))


def with_surroundings(fight: Fight, conditions: frozenset[str]) -> Fight:
    """With everyone under these conditions."""
    return fight.changing(
        lambda _, each: [replace(each, figure=each.figure._replace(surroundings=conditions))]
    )


def with_distance(fight: Fight, distance: float) -> Fight:
    return armed(replace(fight, distance=distance))


def with_house_rules(fight: Fight, house: object) -> Fight:
    return armed(replace(fight, house=house))


def with_tactics(fight: Fight, side: int, tactics: Tactics) -> Fight:
    sides = list(fight.sides)
    sides[side] = replace(sides[side], tactics=tactics)
    changed = replace(fight, sides=tuple(sides))
    return changed if tactics.brawl == fight.sides[side].tactics.brawl else armed(changed)
