"""A fight as JSON, so that a run can outlive its sheets and go to a worker anywhere."""

from dataclasses import asdict

from rules import registry
from rules.fight.ground import Grid
from rules.fight.layout import dump_layout, restore_layout
from rules.fight.state import Nearby
from rules.fight.tactics import Tactics
from rules.schema import Json, dump, read
from rules.simulation.fight import Arm, Carried, Fight, Fighter, Side
from rules.simulation.under_way import Burning, Hold
from rules.snapshots import dump_figure, dump_gear, load_figure, load_gear
from rules.system import RuleSystem


def dump_fight(fight: Fight) -> Json:
    return {
        "system": fight.system.key,
        "house_rules": dump(fight.house),
        "distance": fight.distance,
        "grid": fight.grid and asdict(fight.grid) | {"layout": dump_layout(fight.grid.layout)},
        "sides": [
            {
                "name": side.name,
                "tactics": dump(side.tactics),
                "fighters": [_dump_fighter(fight.system, fighter) for fighter in side.fighters],
            }
            for side in fight.sides
        ],
        "holds": list(map(list, fight.holds)),
        "fuses": list(map(_dump_burning, fight.fuses)),
    }


def _dump_spot(spot: complex | None) -> list[float] | None:
    return None if spot is None else [spot.real, spot.imag]


def _dump_burning(each: Burning) -> Json:
    plain = {"gear": dump_gear(each.gear), "near": list(each.near), "spot": _dump_spot(each.spot)}
    return each._asdict() | plain


def _dump_fighter(system: RuleSystem, fighter: Fighter) -> Json:
    return {
        "name": fighter.name,
        "figure": dump_figure(system, fighter.figure),
        "arms": [[action, dump_gear(gear), *left] for action, gear, *left in fighter.arms],
        "carried": [[dump_gear(gear), *left] for gear, *left in fighter.carried],
        "place": fighter.place,
        "spot": _dump_spot(fighter.spot),
        "cover": list(map(list, fighter.cover)),
        "has_gone": fighter.has_gone,
        "unused": list(fighter.unused),
        "keeps_form": fighter.keeps_form,
        "key": fighter.key,
    }


def load_fight(data: Json) -> Fight:
    """A run stored by version 1.0 has none of the keys that are read with `get`."""
    system = registry.system(data["system"])
    sides = tuple(
        Side(
            side["name"],
            tuple(_load_fighter(system, fighter) for fighter in side["fighters"]),
            read(Tactics, side["tactics"]),
        )
        for side in data["sides"]
    )
    given = data.get("grid")
    grid = Grid(**given | {"layout": restore_layout(given.get("layout", {}))}) if given else None
    holds = tuple(Hold(*each) for each in data.get("holds", ()))
    fuses = tuple(_load_burning(system, each) for each in data.get("fuses", ()))
    house = system.house(data["house_rules"])
    return Fight(system, house, sides, data["distance"], grid, holds, fuses)


def _load_burning(system: RuleSystem, data: Json) -> Burning:
    gear, spot = load_gear(system, data["gear"]), data["spot"] and complex(*data["spot"])
    assert gear
    near = Nearby(*data["near"])
    return Burning(gear, data["lit_by"], data["rounds_ago"], near, spot, data["is_in_hand"])


def _load_fighter(system: RuleSystem, data: Json) -> Fighter:
    return Fighter(
        data["name"],
        load_figure(system, data["figure"]),
        tuple(Arm(action, load_gear(system, gear), *left) for action, gear, *left in data["arms"]),
        tuple(
            Carried(gear, *left)
            for each, *left in data["carried"]
            if (gear := load_gear(system, each))
        ),
        data["place"],
        data["spot"] and complex(*data["spot"]),
        tuple(map(tuple, data.get("cover", ()))),
        data.get("has_gone", False),
        tuple(data.get("unused", ())),
        data.get("keeps_form", False),
        data.get("key"),
    )
