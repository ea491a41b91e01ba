"""Figures and attempts as JSON, so that a waiting action or a simulation can outlive its sheets."""

from typing import Any

from rules.actions import Action, Attempt
from rules.figures import Figure, Rated
from rules.gear import Gear
from rules.powers.checks import read_rulebook
from rules.powers.definitions import dump_definition
from rules.schema import Json, dump, plain, read
from rules.system import RuleSystem


def dump_gear(gear: Gear | None) -> Json | None:
    return None if gear is None else gear._asdict() | {"stats": dump(gear.stats)}


def load_gear(system: RuleSystem, data: Json | None) -> Gear | None:
    if data is None:
        return None
    gear = system.item_kind(data["kind"]).gear(data["name"], data["stats"])
    return gear._replace(rounds=data["rounds"])


def dump_figure(system: RuleSystem, figure: Figure) -> Json:
    powers = {
        "definitions": list(map(dump_definition, figure.rulebook.own)),
        "learned": dict(figure.learned),
        "spent": dict(figure.spent),
        "running": list(map(list, figure.running)),
        "surroundings": sorted(figure.surroundings),
    }
    return {
        "traits": {key: plain(value) for key, value in figure.traits.items()},
        "wounds": system.health.counts(figure),
        "willpower_spent": figure.willpower_spent,
        "armor": dump_gear(figure.armor),
        "conditions": sorted(figure.conditions),
        "marks": dict(figure.marks),
        "bonuses": dict(figure.bonuses),
        **{key: value for key, value in powers.items() if value},
    }


def load_figure(system: RuleSystem, data: Json) -> Figure:
    given: Json = data | {"armor": load_gear(system, data["armor"])}
    rulebook = read_rulebook(system, given.pop("definitions", ()))
    return system.figure(**given, rulebook=rulebook)


def dump_attempt(system: RuleSystem, action: Action, attempt: Attempt[Any, Any]) -> Json:
    helping = [list(map(list, traits)) for traits in attempt.helping]
    return {
        "action": action.key,
        "actor": dump_figure(system, attempt.actor),
        "situation": dump(attempt.situation),
        "house_rules": dump(attempt.house),
        "gear": dump_gear(attempt.gear),
        "targets": [dump_figure(system, target) for target in attempt.targets],
        "partner": attempt.partner and dump_figure(system, attempt.partner),
        "traits": [list(trait) for trait in attempt.traits],
        "opposing": [list(trait) for trait in attempt.opposing],
        "ask_target": attempt.ask_target,
        "target_gear": attempt.target_gear
        and [[dump_gear(gear) for gear in carried] for carried in attempt.target_gear],
        **({"powers": list(attempt.powers)} if attempt.powers else {}),
        **({"helping": helping} if helping else {}),
    }


def load_attempt(system: RuleSystem, data: Json) -> tuple[Action, Attempt[Any, Any]]:
    action = system.action(data["action"])
    return action, Attempt(
        load_figure(system, data["actor"]),
        read(action.situation, data["situation"], under="situation"),
        system.house(data["house_rules"]),
        load_gear(system, data["gear"]),
        tuple(load_figure(system, target) for target in data["targets"]),
        data["partner"] and load_figure(system, data["partner"]),
        tuple(Rated(*trait) for trait in data["traits"]),
        tuple(Rated(*trait) for trait in data["opposing"]),
        data["ask_target"],
        _load_target_gear(system, data.get("target_gear")),
        tuple(data.get("powers", ())),
        tuple(tuple(Rated(*trait) for trait in traits) for traits in data.get("helping", ())),
    )


def _load_target_gear(
    system: RuleSystem, data: list[list[Json]] | None
) -> tuple[tuple[Gear, ...], ...] | None:
    if not data:
        return None
    return tuple(tuple(filter(None, (load_gear(system, g) for g in carried))) for carried in data)
