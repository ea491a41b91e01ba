"""What a simulation takes for granted, and what it leaves out, in plain words."""

from rules.actions import reasons
from rules.schema import fields_of, off_default
from rules.simulation.conduct import plan_attack
from rules.simulation.fight import MOST_TURNS, Arm, Fight, Side
from rules.simulation.tactics import Tactics
from rules.turns import ByInitiative

LEFT_OUT = (
    "Left out: cover, terrain, aiming, bursts, called shots, extra actions, catching and parrying, "
    "powers beyond their trait bonuses, healing, bleeding out, and stray throws that hit someone "
    "else."
)


def assumptions(fight: Fight) -> list[str]:
    arms = [arm for fighter in fight.fighters for arm in fighter.arms]
    switches = [
        f"House rule: {field.label}: {field.describe(getattr(fight.house, field.key))}."
        for field in off_default(fight.house)
    ]
    return [
        _order(fight),
        _ground(fight),
        *map(_tactics, fight.sides),
        *(problem for n in range(len(fight.fighters)) for problem in _hindrances(fight, n)),
        *reasons(
            any(arm.gear and arm.gear.rounds is not None for arm in arms)
            and "An empty gun is reloaded, and there is always more to load.",
            any(arm.quantity for arm in arms) and "What is thrown stays where it lands.",
        ),
        *switches,
        f"Each takes one action a turn. A fight still going after {MOST_TURNS} turns is a draw, "
        "and so is one in which nobody has anything left to attack with.",
        LEFT_OUT,
    ]


def _order(fight: Fight) -> str:
    turns = fight.system.turns
    if not isinstance(turns, ByInitiative):
        return (
            "A turn is one exchange of throws, in random order. Everyone bets on the last phase, "
            "and each throw is dealt from its own deck rather than from shared cards."
        )
    if fight.is_ordered:
        later = ", and is rolled anew after this turn" if turns.every_turn else ""
        return f"Initiative stands as it was rolled{later}."
    return f"Initiative is rolled {'each turn' if turns.every_turn else 'once a fight'}."


def _ground(fight: Fight) -> str:
    start = "Everyone starts where the map has them"
    if fight.distance is not None:
        start = f"The sides start {fight.distance:g} {fight.system.unit} apart"
    if not any(fight.system.turns.sprint(fighter.figure) for fighter in fight.fighters):
        return f"{start}, and nobody moves."
    return f"{start}, on open ground. Moving costs no dice, and nobody backs away."


def _tactics(side: Side) -> str:
    choices = [
        f"{field.label}: {field.describe(getattr(side.tactics, field.key)).lower()}."
        for field in fields_of(Tactics)
        if field.key != "gather" or side.tactics.gather
    ]
    return f"Tactics of {side.name}. {' '.join(choices)}"


def _hindrances(fight: Fight, number: int) -> tuple[str, ...]:
    """Why someone will never attack, if that can be told at the start."""
    fighter = fight.fighters[number]
    if not fighter.arms:
        return (f"{fighter.name} has nothing to attack with.",)
    system, (action, gear, _) = fight.system, fighter.arms[0]
    if system.health.status(fighter.figure).standing.down:
        return ()
    loaded = Arm(action, gear and gear._replace(rounds=None))
    ready = fighter.figure._replace(marks={})
    distance = 1 if system.turns.sprint(ready) else fight.nearest_enemy(number)
    plan = plan_attack(system, fight.house, ready, loaded, system.nobody, distance)
    return tuple(f"{fighter.name} cannot attack. {reason}" for reason in plan.refusals)
