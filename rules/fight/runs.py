"""An action that has begun: who takes part, its plan, and the replies so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from rules.actions import Action, Attempt, Plan
from rules.asks import Ask, Choose, Pick, Reply
from rules.chain import Chain
from rules.cover import Cover, CoverRules
from rules.effects import Damage, Effect, Role
from rules.fight.ground import Place
from rules.play import Played, Question, Step, by_replay, play
from rules.rolls.extended import Extended
from rules.rolls.teamwork import TEAMWORK
from rules.schema import dump, read

ASK = "ask"
"""As a `response` or a standing answer: put the choice to whoever plays the target."""
AGREE = "agree"
CONSENT = Choose(
    Role.PARTNER, "Do it together?", (Pick(AGREE, "Join in"), Pick("refuse", "Refuse")), AGREE
)


class Participants(NamedTuple):
    actor: int
    targets: tuple[int, ...] = ()
    partner: int | None = None

    @property
    def doers(self) -> tuple[int, ...]:
        return (self.actor,) if self.partner is None else (self.actor, self.partner)

    @property
    def everyone(self) -> tuple[int, ...]:
        actor, targets, partner = self
        return (actor, *targets) if partner is None else (actor, *targets, partner)

    def playing(self, role: Role, part: int = 0) -> int | None:
        """Who has this role in the part of the action that concerns one target."""
        if role is Role.TARGET:
            return self.targets[part] if self.targets else None
        return {Role.ACTOR: self.actor, Role.PARTNER: self.partner}.get(role)


class Timing(NamedTuple):
    """When an action began. It cannot outlive that turn."""

    round: int
    phase: int
    actors_turn: str


class Approach(NamedTuple):
    """A move that is part of an attack. It is made, and undone, with the attack's effects."""

    start: Place
    end: Place
    length: float
    charges: bool = False


class EarlierTry(NamedTuple):
    attempt: Attempt[Any, Any]
    replies: tuple[Reply, ...]


class HelperAnswer(NamedTuple):
    """It can be given before the helpers ahead of this one have given theirs."""

    helper: int
    """Their place among the targets."""
    pick: str
    real_dice: bool = False


@dataclass(frozen=True)
class ActionRun:
    id: int
    who: Participants
    action: Action
    attempt: Attempt[Any, Any]
    """With everyone as they stood when it was planned."""
    plan: Plan
    played: Played = Played((), ())  # noqa: RUF009 (it is a tuple)
    stack: int | None = None
    """What it is done with. An attempt that has gear but no stack uses something improvised."""
    granted: bool = False
    """Its gear is an attack that a power grants, and so is not improvised."""
    author: int | None = None
    real_dice: frozenset[Role] = frozenset()
    """The roles that type their dice in."""
    hidden: bool = False
    timing: Timing | None = None
    suggested: Mapping[str, Any] = field(default_factory=dict)
    """The options that the fight itself gave it. Any that differ were typed."""
    covers: tuple[Cover | None, ...] = ()
    """With several targets, the cover of each; `None` for the one that the options describe."""
    approach: Approach | None = None
    awaits_partner: bool = False
    corrected: bool = False
    earlier: tuple[EarlierTry, ...] = ()
    """The tries that it corrects."""
    helper_answers: tuple[HelperAnswer, ...] = ()
    extended: Extended | None = None
    """The extended action that it is a roll of, as that stood before it."""

    @property
    def helpers(self) -> tuple[int, ...]:
        return self.who.targets if self.action.key == TEAMWORK else ()

    def is_typed(self, ask: Ask) -> bool:
        """Whether this roll waits for real dice."""
        return ask.role in self.real_dice or any(
            each.real_dice for each in self.helper_answers if each.helper == ask.target
        )

    @property
    def question(self) -> Question | None:
        """What it waits for. With no question, it waits for a GM to confirm it."""
        return Question(0, CONSENT) if self.awaits_partner else self.played.waiting

    @property
    def asked(self) -> int | None:
        question = self.question
        return question and self.who.playing(question.ask.role, question.part)

    @cached_property
    def kept(self) -> tuple[Step, ...]:
        """The dice of the earlier tries, which a correction keeps."""
        plays = (play(self.action.plan(a).parts, by_replay(given)) for a, given in self.earlier)
        return tuple(step for each in plays for step in each.steps)

    @cached_property
    def reserved(self) -> tuple[tuple[int, Effect], ...]:
        """What it will spend however the rest turns out, each with the number of its part."""
        spent = [(0, cost) for cost in self.plan.costs]
        for part, chain in enumerate(self.plan.parts):
            steps = [step for step in self.played.steps if step.part == part or step.ask.shared]
            certain = _certain_effects(chain, {_key(s.ask): s.answer.value for s in steps})
            spent += [(part, effect) for effect in certain if not isinstance(effect, Damage)]
        return tuple(spent)


def _key(ask: Ask) -> tuple[Role, str]:
    return ask.role, ask.label


def _certain_effects(chain: Chain[Any], known: Mapping[tuple[Role, str], Any]) -> list[Effect]:
    """The effects of every outcome that can follow these answers; none before a choice is made."""
    states = {chain.start()}
    for stage in chain.stages():
        following = set()
        for state in states:
            if (ask := stage.ask(state)) is None:
                following.add(state)
            elif _key(ask) in known:
                following.add(stage.fold(state, known[_key(ask)]))
            elif isinstance(ask, Choose):
                return []
            else:
                following.update(stage.fold(state, value) for value, _ in ask.odds())
        states = following
    first, *others = {chain.finish(state) for state in states}
    return [each for each in first.effects if all(each in other.effects for other in others)]


def behind_covers(action: Action, rules: CoverRules, covers: tuple[Cover | None, ...]) -> Action:
    """The action, with each of several targets behind their own cover."""
    if not covers:
        return action
    return replace(action, plan=partial(_plan_behind_covers, action, rules, covers))


def _plan_behind_covers(
    action: Action, rules: CoverRules, covers: tuple[Cover | None, ...], attempt: Attempt[Any, Any]
) -> Plan:
    plan, options = action.plan(attempt), dump(attempt.situation)
    parts = list(plan.parts)
    for part, cover in enumerate(covers):
        if cover is not None and (own := rules.applied(action, cover, options)) != options:
            situation: object = read(action.situation, own)
            parts[part] = action.plan(replace(attempt, situation=situation)).parts[part]
    return replace(plan, parts=tuple(parts))
