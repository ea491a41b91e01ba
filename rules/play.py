"""Play: give each stage one answer, and keep them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from rules.asks import Answer, Ask, Reply
from rules.chain import Chain, Outcome
from rules.dice import Roll
from rules.errors import InputError


class Question(NamedTuple):
    part: int
    """Which target it concerns."""
    ask: Ask


class Step(NamedTuple):
    part: int
    ask: Ask
    reply: Reply
    answer: Answer


class Played(NamedTuple):
    steps: tuple[Step, ...]
    outcomes: tuple[Outcome, ...]
    """One for each part that was finished."""
    waiting: Question | None = None

    @property
    def replies(self) -> tuple[Reply, ...]:
        return tuple(step.reply for step in self.steps)


Supply = Callable[[Question], Reply | None]
"""Answers a question, or gives `None` to leave it waiting."""


def play(parts: Sequence[Chain[Any]], supply: Supply) -> Played:
    """Run an action's chains in order, until they end or a question is left waiting."""
    steps: list[Step] = []
    outcomes: list[Outcome] = []
    shared: dict[str, Answer] = {}
    for part, chain in enumerate(parts):
        state = chain.start()
        for stage in chain.stages():
            if (ask := stage.ask(state)) is None:
                continue
            answer = shared.get(ask.label) if ask.shared else None
            if answer is None:
                question = Question(part if ask.target is None else ask.target, ask)
                if (reply := supply(question)) is None:
                    return Played(tuple(steps), tuple(outcomes), question)
                answer = ask.settle(reply)
                steps.append(Step(question.part, ask, reply, answer))
                if ask.shared:
                    shared[ask.label] = answer
            state = stage.fold(state, answer.value)
        outcomes.append(chain.finish(state))
    return Played(tuple(steps), tuple(outcomes))


def by_chance(rng: Random) -> Supply:
    return lambda question: question.ask.improvise(rng)


def by_script(faces: Iterator[str]) -> Supply:
    """Faces in the order rolled, across all of an action's rolls."""
    return lambda question: question.ask.take(faces)


def by_replay(replies: Iterable[Reply], then: Supply = lambda question: None) -> Supply:
    """The replies given so far, which is how a waiting action resumes."""
    given = iter(replies)

    def supply(question: Question) -> Reply | None:
        reply = next(given, None)
        return then(question) if reply is None else reply

    return supply


def by_keeping(earlier: Iterable[Step], rng: Random, then: Supply) -> Supply:
    """The dice of an earlier try: a larger pool rolls only its new dice."""
    steps = {(step.part, step.ask.role, step.ask.label): step for step in earlier}

    def supply(question: Question) -> Reply | None:
        step = steps.get((question.part, question.ask.role, question.ask.label))
        if step is None or _is_outdated(step, question.ask):
            return then(question)
        try:
            return question.ask.keep(step.answer, step.reply, rng)
        except InputError:
            return then(question)

    return supply


def _is_outdated(step: Step, ask: Ask) -> bool:
    """A typed count of successes has no dice to keep, and says nothing about another pool."""
    if not (step.reply.result and isinstance(ask, Roll) and isinstance(step.ask, Roll)):
        return False
    return ask.dice != step.ask.dice
