"""A fight described in JSON, and its answer. These names are a public interface."""

import time
from typing import Any

from rules import registry
from rules.errors import InputError
from rules.fields import Number, Text, Whole
from rules.scenarios import SEED, read_figure, read_gear
from rules.schema import Json, as_object, read, refuse_unknown
from rules.simulation.assumptions import assumptions
from rules.simulation.fight import FURTHEST, MOST_FIGHTERS, Arm, Fight, Fighter, Side
from rules.simulation.report import Report, report
from rules.simulation.tactics import Tactics
from rules.simulation.tally import simulate
from rules.system import RuleSystem

KEYS = ("system", "fights", "seed", "distance", "sides", "tactics", "house_rules")
FIGHTS = Whole("Fights", 1, 100_000_000, key="fights")
DISTANCE = Number("Distance", 0, FURTHEST, key="distance")
QUANTITY = Whole("Quantity", 1, 1000, key="item.quantity", optional=True)


def read_fight(given: Json) -> Fight:
    system = registry.system(given.get("system"))
    house = system.house(given.get("house_rules", {}))
    sides = _listed(given.get("sides"), "sides")
    tactics = _listed(given.get("tactics", [{}] * len(sides)), "tactics")
    if len(tactics) != len(sides):
        raise InputError("tactics", "must be a list with one object for each side")
    return Fight(
        system,
        house,
        tuple(
            _read_side(system, n, *both) for n, both in enumerate(zip(sides, tactics, strict=True))
        ),
        DISTANCE.clean(given.get("distance", 1)),
    )


def _listed(data: object, key: str) -> list[Any]:
    if not isinstance(data, list) or not 1 <= len(data) <= MOST_FIGHTERS:
        raise InputError(key, f"must be a list of 1 to {MOST_FIGHTERS} entries")
    return data


def _read_side(system: RuleSystem, side: int, data: object, tactics: object) -> Side:
    fighters = []
    for number, fighter in enumerate(_listed(data, f"sides[{side}]")):
        try:
            fighters.append(_read_fighter(system, fighter, f"Fighter {side + 1}.{number + 1}"))
        except InputError as error:
            raise error.under(f"sides[{side}][{number}]") from None
    return Side(f"Side {side + 1}", tuple(fighters), read(Tactics, tactics, f"tactics[{side}]"))


def _read_fighter(system: RuleSystem, data: object, name: str) -> Fighter:
    given = as_object(data)
    name = Text("Name", key="name").clean(given.pop("name", name))
    attacks = {action.key: action for action in system.actions if action.attack}
    key = given.pop("action", None)
    if not isinstance(key, str) or key not in attacks:
        raise InputError("action", f"must be one of {', '.join(attacks)}")
    item = as_object(given.pop("item", {}), "item")
    quantity = QUANTITY.clean(item.pop("quantity", None))
    arm = Arm(key, read_gear(system, attacks[key], item), quantity)
    return Fighter(name, read_figure(system, given, ""), (arm,))


def answer(data: object) -> Json:
    """Simulate a description. A mistake in it raises `InputError`, which names the key."""
    given = as_object(data, "fight")
    refuse_unknown(given, KEYS)
    fight = read_fight(given)
    fights, seed = FIGHTS.clean(given.get("fights", 100_000)), SEED.clean(given.get("seed", 0))
    start = time.perf_counter()
    tally = simulate(fight, fights, seed)
    seconds = time.perf_counter() - start
    run = {"fights": fights, "seed": seed, "seconds": seconds}
    return run | _figures(report(fight, tally)) | {"assumptions": assumptions(fight)}


def _figures(found: Report) -> Json:
    return {
        "wins": [side.wins.value for side in found.sides],
        "draws": found.draws.value,
        "turns": found.turns.value,
        "intervals": {
            "wins": [side.wins[1:] for side in found.sides],
            "draws": found.draws[1:],
            "turns": found.turns[1:],
        },
        "fighters": [
            [
                {"name": row.name} | {key: each._asdict() for key, each in row.figures.items()}
                for row in side.fighters
            ]
            for side in found.sides
        ],
    }
