"""Which fights the tables cannot hold, so that `step` must play them one by one."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from rules.actions import Plan
from rules.blasts import explosive
from rules.cards import Draw
from rules.chain import Chain
from rules.effects import Lands
from rules.fight.ground import Grid
from rules.fight.ranges import Attack
from rules.fight.tactics import AIM, DECLARE
from rules.figures import rested
from rules.holds import GRAB
from rules.odds import exact_odds
from rules.powers.vocabulary import ApplyRule
from rules.simulation.card_tables import MAX_TOTAL
from rules.simulation.fight import Arm, Fight, Fighter
from rules.simulation.places import anyone_may_move
from rules.simulation.powers import conditions_caused
from rules.turns import ByPhases


def why_too_rich(fight: Fight) -> str | None:
    """What the tables have no place for, as a clause. It is told from the fight's start alone."""
    return next(_reasons(fight), None)


def _reasons(fight: Fight) -> Iterator[str]:
    system, turns = fight.system, fight.system.turns
    arms = [(fighter, arm) for fighter in fight.fighters for arm in fighter.arms]
    throws = [system.action(arm.action) for _, arm in arms if arm.action != "shoot"]
    catchers = any(each.catch != "never" for each in fight.tactics)
    if catchers and "catch" in system.responses_to(throws, fight.house):
        yield "what is caught changes hands"
    yield from _on_the_battlefield(fight)
    if any(ApplyRule(rule="drops_held") in each.effects for each in conditions_caused(fight)):
        yield "a blow can make someone drop their weapon"
    if not isinstance(turns, ByPhases):
        thrown = (_plan(fight, f, arm) for f, arm in arms if arm.action == "throw")
        if any(_may_stray(plan.parts[0]) for plan in thrown):
            yield "a throw can strike a bystander"
        return
    if anyone_may_move(fight) or any(each.key in (AIM, DECLARE) for each in system.actions):
        yield "they do more in a round than bet"
    if not all(_is_plain_bet(fight, turns, fighter, arm) for fighter, arm in arms):
        yield "their attacks are more than one bet on the cards"
    covered = any(each.cover for each in fight.fighters)
    if covered and any(system.cover.fields(system.action(arm.action)) for _, arm in arms):
        yield "cover changes their bets"
    scattered = fight.distance is None or len(fight.sides) > 2
    if scattered and any(each.stop == "flee" for each in fight.tactics):
        yield "those who flee get out of the way of stray throws"


def _on_the_battlefield(fight: Fight) -> Iterator[str]:
    system, turns = fight.system, fight.system.turns
    if fight.fuses or any(explosive(c.gear) for each in fight.fighters for c in each.carried):
        yield "a blast can catch several people"
    can_grab = any(action.key == GRAB for action in system.actions)
    if fight.holds or (can_grab and any(each.grab != "never" for each in fight.tactics)):
        yield "a hold ties two fighters together"
    if isinstance(grid := fight.ground, Grid):
        if grid.layout.shut_doors and system.cover.to_dodge_to and fight.anyone_dodges:
            yield "opening a door changes the cover to dodge to"
        if isinstance(turns, ByPhases) and _anything_is_between(fight):
            yield "walls or obstacles stand between them"


def _anything_is_between(fight: Fight) -> bool:
    ground, everyone = fight.ground, zip(fight.places, fight.side_of, strict=True)
    return any(
        not ground.in_sight(start, end) or ground.obstacle_between(start, end)
        for (start, own), (end, other) in permutations(everyone, 2)
        if own != other
    )


def _plan(fight: Fight, fighter: Fighter, arm: Arm) -> Plan:
    figure = rested(fighter.figure)
    return Attack(fight.system, fight.house_in_play, figure, arm.action, arm.gear).plan(figure, 2)


def _may_stray(chain: Chain[Any]) -> bool:
    effects = (effect for outcome in exact_odds(chain).outcomes for effect in outcome.effects)
    return any(isinstance(each, Lands) and each.damage for each in effects)


def _is_plain_bet(fight: Fight, turns: ByPhases, fighter: Fighter, arm: Arm) -> bool:
    """Whether the total of their hand and of all the shared cards is all that it asks for."""
    chain, house = _plan(fight, fighter, arm).parts[0].forecast(), fight.house_in_play
    asks = [stage.ask(chain.start()) for stage in chain.stages()]
    if (
        len(asks) != 1
        or not isinstance(draw := asks[0], Draw)
        or (arm.gear and arm.gear.rounds is not None)
    ):
        return False
    cards = turns.hand_size(fighter.figure, house), 0, sum(each.cards for each in turns.phases)
    highest = draw.count * max(draw.deck.values)
    return (draw.own, draw.other, draw.common) == cards and highest < MAX_TOTAL
