"""What a simulation takes for granted, and what it leaves out, in plain words."""

from collections.abc import Iterator

from rules.actions import reasons
from rules.blasts import explosive
from rules.fight.ground import Grid
from rules.fight.ranges import Attack
from rules.fight.tactics import STAKE, is_staked
from rules.powers.fields import joined
from rules.schema import off_default
from rules.simulation.fight import MAX_TURNS, Fight, Side
from rules.simulation.powers import tactics_for
from rules.simulation.richness import why_too_rich
from rules.simulation.variations import groups
from rules.turns import ByInitiative

ALWAYS_STATED = ("target", "dodge", "willpower", "stop", "approach", "finish")
NOT_TRIED = (
    "Nobody tries a called shot, an all-out attack, a paired throw or a burst at several targets, "
    "or picks anything up but a live explosive."
)
ON_A_MAP = (
    "They pick among the enemies whom they can get at, go round walls and open doors, within the "
    "game's limits on moving. Those who shoot or throw take cover from a target who has a gun."
)
MELEE = (
    " A melee begins on the first phase, and nobody declines one. A good hand is one that improves "
    "on the shared cards; those who raise only with one withdraw from a raise without one."
)
EXPLOSIVES = (
    "An explosive is thrown when that does more harm than an attack, and never where it would "
    "catch a friend. A live one within reach is thrown back, and they keep clear of any other."
)


def why_fewer(fight: Fight) -> str | None:
    """Why a run has fewer fights than were asked for, if it does."""
    reason = why_too_rich(fight)
    return reason and (
        f"Here {reason}, so each fight is played roll by roll. That leaves time for fewer fights, "
        "and the intervals are wider."
    )


def assumptions(fight: Fight) -> list[str]:
    arms = [arm for fighter in fight.fighters for arm in fighter.arms]
    carried = [each for fighter in fight.fighters for each in fighter.carried]
    switches = [
        f"House rule: {field.label}: {field.describe(getattr(fight.house, field.key))}."
        for field in off_default(fight.house)
    ]
    return [
        _order(fight),
        _ground(fight),
        *(_tactics(fight, side) for side in fight.sides),
        *_powers(fight),
        *(problem for n in range(len(fight.fighters)) for problem in _hindrances(fight, n)),
        *reasons(
            any(arm.gear and arm.gear.rounds is not None and not arm.runs_out for arm in arms)
            and "An empty gun is reloaded. Unless its reloads are counted, there is always more.",
            any(arm.action == "throw" for arm in arms)
            and "A stray throw hurts whoever stands where it lands, if the rules say so. Harm that "
            "they leave to the GM, such as that of a wild throw, is let pass.",
            (bool(fight.fuses) or any(explosive(each.gear) for each in carried)) and EXPLOSIVES,
            bool(fight.holds) and "The holds that have begun go on.",
            any(each.cover for each in fight.fighters) and "Cover is lost by moving.",
            fight.house_in_play != fight.house
            and "The deck is too small for so many hands, so it has been made larger.",
            any(arm.quantity for arm in arms) and "What is thrown stays where it lands.",
        ),
        *switches,
        f"A fight still going after {MAX_TURNS} turns is a draw, and so is one in which nobody has "
        "anything left to attack with.",
        NOT_TRIED,
    ]


def _order(fight: Fight) -> str:
    turns = fight.system.turns
    if not isinstance(turns, ByInitiative):
        return (
            "A turn is one new deal from a shared deck. Everyone bets on the last phase, in random "
            "order, and a bet is cancelled if its maker falls before it takes effect."
        ) + MELEE * fight.has_melee
    if fight.is_ordered:
        later = ", and is rolled anew after this turn" if turns.every_turn else ""
        return f"Initiative stands as it was rolled{later}."
    return f"Initiative is rolled {'each turn' if turns.every_turn else 'once a fight'}."


def _ground(fight: Fight) -> str:
    start = "Everyone starts where the map has them"
    if fight.distance is not None:
        start = f"The sides start {fight.distance:g} {fight.system.unit} apart"
    on_a_map = isinstance(fight.ground, Grid)
    if fight.has_melee:
        return f"{start}. Those who fight in melee go for the nearest enemy, on the first phase."
    if not any(fight.system.turns.sprint(fighter.figure) for fighter in fight.fighters):
        return f"{start}, and nobody moves{' except to get someone in sight' * on_a_map}."
    if on_a_map:
        return f"{start}. {ON_A_MAP}"
    return f"{start}, and they move on open ground. Moving costs no dice, and nobody backs away."


def _tactics(fight: Fight, side: Side) -> str:
    choices = [
        f"{field.label}: {field.describe(getattr(side.tactics, field.key)).lower() or 'none'}."
        for field in tactics_for(fight.system, fight.house, (each.figure for each in side.fighters))
        if field.key in ALWAYS_STATED or getattr(side.tactics, field.key) != field.default
        if fight.has_melee or field.key not in (STAKE, "raises")
    ]
    return f"Tactics of {side.name}. {' '.join(choices)}"


def _powers(fight: Fight) -> Iterator[str]:
    rulebook = fight.fighters[0].figure.rulebook
    around = (rulebook.condition(key) for key in sorted(fight.fighters[0].figure.surroundings))
    if names := joined(each.name for each in around if each):
        yield f"Everyone fights under: {names}."
    lines: dict[str, None] = {}
    for group in groups(fight):
        for number in group.members:
            fighter, spending = fight.fighters[number], fight.spending[number]
            name = group.name if len(group.members) > 1 else fighter.name
            if used := [fighter.figure.rulebook.powers[key].name for key in spending.keys]:
                lines[f"{name} may use, in this order: {', '.join(dict.fromkeys(used))}."] = None
            if granted := dict.fromkeys(each for names in spending.attacks for each in names):
                lines[f"{name} attacks, when they can, with: {joined(granted, 'or')}."] = None
    yield from lines
    if fight.has_powers:
        yield (
            "Someone who is down fights on if they heal while their side is still fighting. Nobody "
            "feeds, puts out a fire, or gives up an action to use a power."
        )


def _hindrances(fight: Fight, number: int) -> tuple[str, ...]:
    """Why someone will never attack, if that can be told at the start."""
    fighter = fight.fighters[number]
    if not fighter.arms:
        return (f"{fighter.name} has nothing to attack with.",)
    system, arm = fight.system, fighter.arms[0]
    if system.health.status(fighter.figure).standing.down:
        return ()
    ready = fighter.figure._replace(marks={})
    closes_in = system.turns.sprint(ready) or is_staked(system.action(arm.action))
    distance = 1 if closes_in else fight.nearest_enemy(number)
    plan = Attack(system, fight.house, ready, arm.action, arm.gear).plan(system.nobody, distance)
    return tuple(f"{fighter.name} cannot attack. {reason}" for reason in plan.refusals)
