"""A fight as JSON, so that a run can outlive its sheets and go to a worker anywhere."""

from rules import registry
from rules.schema import Json, dump, read
from rules.simulation.fight import Arm, Fight, Fighter, Side
from rules.simulation.tactics import Tactics
from rules.snapshots import dump_figure, dump_gear, load_figure, load_gear
from rules.system import RuleSystem


def dump_fight(fight: Fight) -> Json:
    return {
        "system": fight.system.key,
        "house_rules": dump(fight.house),
        "distance": fight.distance,
        "sides": [
            {
                "name": side.name,
                "tactics": dump(side.tactics),
                "fighters": [_dump_fighter(fight.system, fighter) for fighter in side.fighters],
            }
            for side in fight.sides
        ],
    }


def _dump_fighter(system: RuleSystem, fighter: Fighter) -> Json:
    return {
        "name": fighter.name,
        "figure": dump_figure(system, fighter.figure),
        "arms": [[arm.action, dump_gear(arm.gear), arm.quantity] for arm in fighter.arms],
        "carried": [[dump_gear(gear), quantity] for gear, quantity in fighter.carried],
        "place": fighter.place,
        "spot": None if fighter.spot is None else [fighter.spot.real, fighter.spot.imag],
    }


def load_fight(data: Json) -> Fight:
    system = registry.system(data["system"])
    sides = tuple(
        Side(
            side["name"],
            tuple(_load_fighter(system, fighter) for fighter in side["fighters"]),
            read(Tactics, side["tactics"]),
        )
        for side in data["sides"]
    )
    return Fight(system, system.house(data["house_rules"]), sides, data["distance"])


def _load_fighter(system: RuleSystem, data: Json) -> Fighter:
    return Fighter(
        data["name"],
        load_figure(system, data["figure"]),
        tuple(Arm(action, load_gear(system, gear), left) for action, gear, left in data["arms"]),
        tuple((gear, n) for each, n in data["carried"] if (gear := load_gear(system, each))),
        data["place"],
        data["spot"] and complex(*data["spot"]),
    )
