"""Who is still in the fight, and whom to attack."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.fight.state import Combatant
from rules.fight.tactics import Tactics
from rules.figures import Figure, rested
from rules.health import Standing
from rules.system import RuleSystem


class Health(NamedTuple):
    """What is left on the track that is nearest to empty."""

    points: int
    share: float


def health(system: RuleSystem, figure: Figure) -> Health:
    track = system.health
    meters = track.meters(figure)
    full = track.meters(rested(figure)) if meters else ()
    # A meter that starts empty counts something other than health.
    tracks = [
        (now.current, now.maximum) for now, at in zip(meters, full, strict=True) if at.current
    ]
    if boxes := track.boxes(figure):
        tracks.append((sum(not box.kind for box in boxes), len(boxes)))
    points = min(left for left, _ in tracks)
    return Health(max(0, points), min(left / whole for left, whole in tracks))


def is_time_to(system: RuleSystem, figure: Figure, when: str) -> bool:
    """For something that their tactics do `never`, `always` or when `hurt`."""
    return when == "always" or (when == "hurt" and health(system, figure).share <= 0.5)


def flees(system: RuleSystem, figure: Figure, tactics: Tactics) -> bool:
    if tactics.stop != "flee" or system.health.status(figure).standing.down:
        return False
    return is_time_to(system, figure, "hurt")


def is_fighting(system: RuleSystem, figure: Figure, tactics: Tactics) -> bool:
    last = Standing.REELING if tactics.stop == "fight_on" else Standing.UP
    return system.health.status(figure).standing <= last and not flees(system, figure, tactics)


def pick_target(
    system: RuleSystem, enemies: Sequence[Combatant], tactics: Tactics, chance: Random
) -> Combatant:
    if tactics.target == "weakest":
        return min(enemies, key=lambda each: health(system, each.figure).points)
    return chance.choice(enemies) if tactics.target == "random" else enemies[0]
