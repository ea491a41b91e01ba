"""Two other ways to learn how a fight goes. Neither uses the simulator's tables or its loop."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product

from rules.actions import Attempt
from rules.aftermath import after
from rules.effects import Lands, Role, SetRounds
from rules.health import Standing
from rules.odds import damage_to_target, exact_odds
from rules.play import by_chance, play
from rules.schema import read
from rules.turns import ByInitiative


def situation(action, **wanted):
    wanted["phase"] = "river"
    return read(action.situation, {k: v for k, v in wanted.items() if v and action.field(k)})


def _blows(fight):
    """What one fighter's attack does to both their wounds, and whether it ends the duel."""
    system, house = fight.system, fight.house
    figures = [fighter.figure for fighter in fight.fighters]
    arms = [fighter.arms[0] for fighter in fight.fighters]

    odds = cache(exact_odds)

    @cache
    def blow(who, wounds):
        actor, target = (figures[n]._replace(wounds=wounds[n]) for n in (who, 1 - who))
        action = system.action(arms[who].action)
        options = situation(action, distance=fight.distance)
        plan = action.plan(Attempt(actor, options, house, arms[who].gear, (target,)))
        if plan.refusals:
            return {(wounds, False): 1}
        results = defaultdict(float)
        for outcome, chance in odds(plan.parts[0]).outcomes.items():
            hurt = after(system, target, Role.TARGET, outcome.effects, house)
            both = (wounds[0], hurt.wounds) if who == 0 else (hurt.wounds, wounds[1])
            results[both, system.health.status(hurt).standing.down] += chance
        return results

    return blow


def solve_duel(fight):
    """Each fighter's exact chance to win, by following every way that the duel can go."""
    system, blow = fight.system, _blows(fight)
    orders = _orders(fight)
    once = isinstance(system.turns, ByInitiative) and not system.turns.every_turn
    wins = [0, 0]
    going = {(tuple(each.figure.wounds for each in fight.fighters), None): 1}
    while sum(going.values()) > 1e-5:
        following = defaultdict(float)
        for (wounds, kept), chance in going.items():
            for order, share in ({kept: 1} if kept else orders).items():
                states = {wounds: chance * share}
                for who in order:
                    before, states = states, defaultdict(float)
                    for state, reached in before.items():
                        for (result, down), part in blow(who, state).items():
                            if down:
                                wins[who] += reached * part
                            else:
                                states[result] += reached * part
                for state, reached in states.items():
                    following[state, order if once else None] += reached
        going = following
    return wins


def _orders(fight):
    """The chance of each order of two fighters, leaving out one who loses the turn."""
    if not isinstance(fight.system.turns, ByInitiative):
        return {(0, 1): 0.5, (1, 0): 0.5}
    both = [
        fight.system.turns.initiative(each.figure, each.arms[0].gear, fight.house)
        for each in fight.fighters
    ]
    orders = defaultdict(float)
    for (a, p), (b, q), coin in product(both[0].roll.odds(), both[1].roll.odds(), (0, 1)):
        ranks = [
            (both[0].score(a), both[0].tiebreak, coin, 0),
            (both[1].score(b), both[1].tiebreak, 1 - coin, 1),
        ]
        acting = sorted((rank for rank in ranks if rank[0] is not None), reverse=True)
        orders[tuple(rank[-1] for rank in acting)] += p * q / 2
    return orders


@dataclass(eq=False)
class Body:
    side: int
    tactics: object
    figure: object
    action: str
    gear: object
    quantity: int | None
    dealt: int = 0


class Played:
    """One fight, every roll of it made with dice, as at the table. Nobody in it moves."""

    def __init__(self, fight, rng):
        self.system, self.house, self.distance = fight.system, fight.house, fight.distance
        self.rng, self.turns = rng, 0
        self.bodies = [
            Body(side, fight.sides[side].tactics, fighter.figure, *fighter.arms[0])
            for fighter, side in zip(fight.fighters, fight.side_of, strict=True)
        ]
        order = None
        while len(self.sides_up()) > 1 and self.turns < 100 and self.anyone_armed():
            if order is None or getattr(self.system.turns, "every_turn", True):
                order = self.initiative()
            for body in order:
                self.take_turn(body)
            for body in self.bodies:
                body.figure = self.system.turns.new_turn(body.figure)
            self.turns += 1

    def standing(self, body):
        return self.system.health.status(body.figure).standing

    def is_up(self, body):
        last = Standing.REELING if body.tactics.stop == "fight_on" else Standing.UP
        return self.standing(body) <= last

    def sides_up(self):
        return {body.side for body in self.bodies if self.is_up(body)}

    def anyone_armed(self):
        return any(self.is_up(body) and body.quantity != 0 for body in self.bodies)

    def initiative(self):
        if not isinstance(self.system.turns, ByInitiative):
            return self.rng.sample(self.bodies, len(self.bodies))
        ranks = {}
        for body in filter(self.is_up, self.bodies):
            ask = self.system.turns.initiative(body.figure, body.gear, self.house)
            score = ask.score(ask.roll.settle(ask.roll.improvise(self.rng)).value)
            if score is not None:
                ranks[body] = score, ask.tiebreak, self.rng.random()
        return sorted(ranks, key=ranks.get, reverse=True)

    def take_turn(self, body):
        foes = [each for each in self.bodies if each.side != body.side and self.is_up(each)]
        if not (foes and self.is_up(body)):
            return
        if owed := self.system.turns.upkeep(body.figure):
            self.do(body, owed)
        if not self.is_up(body) or body.quantity == 0:
            return
        if body.gear and body.gear.rounds == 0:
            self.do(body, "reload")
            return
        target = self.rng.choice(foes) if body.tactics.target == "random" else foes[0]
        spends = body.tactics.willpower == "always" and self.system.willpower_left(body.figure) > 0
        response = "dodge" if target.tactics.dodge == "always" else None
        self.do(body, body.action, target, willpower=spends, response=response)

    def do(self, body, key, target=None, **wanted):
        action = self.system.action(key)
        options = situation(action, distance=self.distance, **wanted)
        targets = (target.figure,) if target else ()
        plan = action.plan(Attempt(body.figure, options, self.house, body.gear, targets))
        if plan.refusals:
            return
        (outcome,) = play(plan.parts, by_chance(self.rng)).outcomes
        effects = plan.costs + outcome.effects
        body.figure = after(self.system, body.figure, Role.ACTOR, effects, self.house)
        if target:
            target.figure = after(self.system, target.figure, Role.TARGET, effects, self.house)
            body.dealt += damage_to_target(outcome)
        for effect in effects:
            if isinstance(effect, SetRounds):
                body.gear = body.gear._replace(rounds=effect.rounds)
            elif isinstance(effect, Lands) and body.quantity:
                body.quantity -= 1

    def measures(self):
        found = Counter({"turns": self.turns, "wins": self.sides_up() == {0}})
        for number, body in enumerate(self.bodies):
            found[f"down {number}"] = self.standing(body).down
            found[f"dealt {number}"] = body.dealt
        return found
