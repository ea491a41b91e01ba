"""One action, set up from a scenario's keys, to be planned or played with scripted dice."""

from dataclasses import replace
from functools import cached_property

from rules import registry
from rules.aftermath import after
from rules.asks import Choose, Reply
from rules.effects import Damage, Role
from rules.odds import exact_odds
from rules.play import play
from rules.scenarios import read_scenario
from rules.switches import switches_that_mattered

FIGURE_KEYS = ("marks", "willpower_spent", "bonuses")


def figure(system, **data):
    """Someone from a scenario's keys, and any of `FIGURE_KEYS`."""
    return Trial(system, "roll", actor=data).attempt.actor


def starters(system, kind):
    """The catalogue's figures for one kind of item, by name."""
    game = registry.system(system)
    return {
        line.name: game.item_kind(kind).gear(line.name, line.stats).stats
        for line in game.catalogue
        if line.kind == kind
    }


class Trial:
    """Any keyword that is not named here is an option of the situation."""

    def __init__(
        self,
        system,
        action,
        *,
        actor=(),
        target=(),
        item=(),
        house=(),
        traits=(),
        opposing=(),
        targets=1,
        ask=False,
        **situation,
    ):
        sides = {"actor": dict(actor), "target": dict(target)}
        state = {
            name: {key: side.pop(key) for key in FIGURE_KEYS if key in side}
            for name, side in sides.items()
        }
        scenario = read_scenario(
            {
                "system": system,
                "action": action,
                **sides,
                "item": dict(item),
                "situation": situation,
                "house_rules": dict(house),
                "traits": list(traits),
                "opposing": list(opposing),
            }
        )
        self.system, self.action, read = scenario.system, scenario.action, scenario.attempt
        self.attempt = replace(
            read,
            actor=read.actor._replace(**state["actor"]),
            targets=tuple(each._replace(**state["target"]) for each in read.targets) * targets,
            ask_target=ask,
        )
        self.plan = self.action.plan(self.attempt)

    @property
    def reason(self):
        return " ".join(self.plan.refusals)

    @property
    def facts(self):
        return {fact.key: fact.value for fact in self.plan.facts}

    @cached_property
    def odds(self):
        return exact_odds(self.plan.parts[0])

    @property
    def asks(self):
        return {ask.label: ask for ask in self.odds.asks}

    @property
    def dice(self):
        """What the actor rolls first."""
        return next(ask.dice for ask in self.odds.asks if ask.role is Role.ACTOR)

    @property
    def picks(self):
        return [pick.key for ask in self.odds.asks if type(ask) is Choose for pick in ask.picks]

    def play(self, *replies):
        """Answer each question in turn: faces as `"8 3"`, a number of successes, or a word."""
        given = iter(replies)

        def supply(question):
            reply = next(given, None)
            assert reply is not None, f"no reply is left for {question.ask.label}"
            if isinstance(reply, str) and reply[0].isdigit():
                return Reply(tuple(reply.split()))
            return Reply(result=str(reply))

        self.played = play(self.plan.parts, supply)
        assert next(given, None) is None, "a reply was not asked for"
        self.outcome = self.played.outcomes[0]
        return self

    @property
    def rolled(self):
        return {step.ask.label: step.ask.dice for step in self.played.steps if step.ask.sums}

    @property
    def damage(self):
        return {e.kind: e.points for e in self.outcome.effects if type(e) is Damage}

    @property
    def actor(self):
        effects = self.plan.costs + self.outcome.effects
        return after(self.system, self.attempt.actor, Role.ACTOR, effects, self.attempt.house)

    @property
    def target(self):
        effects, house = self.outcome.effects, self.attempt.house
        return after(self.system, self.attempt.targets[0], Role.TARGET, effects, house)

    @property
    def mattered(self):
        switches = switches_that_mattered(self.system, self.action, self.attempt, self.played)
        return [switch.key for switch in switches]
