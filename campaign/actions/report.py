"""An action in words and dice, as the log keeps it: once for GMs, and once for players.

A report is plain JSON, so it reads the same after any sheet, item or house rule has changed.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import capfirst

from campaign.actions.applier import Turned
from campaign.actions.course import Course
from campaign.actions.scenes import Scene
from campaign.characters.access import is_open_book
from campaign.characters.models import Character
from rules.asks import Ask, Choose
from rules.chain import Names, Outcome, in_a_sentence
from rules.disclosure import owes_nothing_to_target
from rules.effects import Offer, Role
from rules.play import Question, Step
from rules.schema import Json

UNSEEN = "Someone unseen"


@dataclass(frozen=True)
class Reader:
    """Those who will read a report: the GMs, or else all the players."""

    scene: Scene
    is_gm: bool

    def sees(self, character: Character) -> bool:
        return self.is_gm or not self.scene.hides(character)

    def knows(self, character: Character) -> bool:
        return self.is_gm or (is_open_book(character) and self.sees(character))

    def name(self, character: Character) -> str:
        return character.name if self.sees(character) else UNSEEN

    def aftermath(self, turned: Iterable[Turned]) -> list[Json]:
        """How everyone whose wounds or conditions changed now stands."""
        return [
            self._standing(each)
            for each in turned
            if self.sees(each.character)
            and (each.after.wounds != each.before.wounds or self._gained(each))
        ]

    def _gained(self, turned: Turned) -> list[str]:
        system = self.scene.viewer.campaign.system
        gained = turned.after.conditions - turned.before.conditions
        return sorted(map(system.condition_label, gained))

    def _standing(self, turned: Turned) -> Json:
        health = self.scene.viewer.campaign.system.health
        status = health.status(turned.after)
        standing: Json = {
            "name": turned.character.name,
            "word": status.word,
            "down": status.standing.down,
            "conditions": [label for label in self._gained(turned) if label != status.word],
        }
        if self.knows(turned.character):
            standing["boxes"] = [
                {"kind": box.kind, "stroke": box.stroke} for box in health.boxes(turned.after)
            ]
            standing["meters"] = [meter._asdict() for meter in health.meters(turned.after)]
        return standing


@dataclass(frozen=True)
class Account:
    """One reader's view of one act."""

    course: Course
    reader: Reader

    def names(self, part: int = 0) -> Names:
        party, gear, name = self.course.party, self.course.attempt.gear, self.reader.name
        names = Names(name(party.actor))
        if party.targets:
            names = names._replace(target=name(party.targets[part]))
        if party.partner:
            names = names._replace(partner=name(party.partner))
        if gear:
            seen = self.reader.sees(party.actor)
            names = names._replace(item=f"the {in_a_sentence(gear.name)}" if seen else "something")
        return names

    def heading(self) -> str:
        """What is being tried: "Mara → Teo: Throw, with the knife"."""
        course = self.course
        doing = " + ".join(trait.label for trait in course.attempt.traits) or course.action.label
        if not self.reader.knows(course.party.actor):
            doing = course.action.label
        item = f", with {self.names().item}" if course.attempt.gear else ""
        targets = ", ".join(map(self.reader.name, course.party.targets))
        who = " → ".join(filter(None, [self.names().actor, targets]))
        return f"{who}: {doing}{item}"

    def sentence(self, outcomes: Sequence[Outcome]) -> str:
        chains = self.course.plan.parts
        told = (chains[part].tell(each, self.names(part)) for part, each in enumerate(outcomes))
        return " ".join(str(capfirst(sentence)) for sentence in told)

    def shows(self, question: Question | Step) -> bool:
        """Whether this reader may see what was asked, and how it fell."""
        course, ask = self.course, question.ask
        roller = course.party.playing(ask.role, question.part) or course.party.actor
        if not self.reader.knows(roller):
            return False
        if ask.role is not Role.ACTOR or self._knows_targets or isinstance(ask, Choose):
            return True
        return owes_nothing_to_target(course.system, course.action, course.attempt, ask)

    @cached_property
    def _knows_targets(self) -> bool:
        return all(map(self.reader.knows, self.course.party.targets))

    def steps(self) -> list[Json]:
        return [self._step(step) for step in self.course.played.steps if self.shows(step)]

    def _step(self, step: Step) -> Json:
        roller = self.course.party.playing(step.ask.role, step.part)
        return {"by": self.reader.name(roller) if roller else "", **describe_step(step)}


def describe(ask: Ask) -> Json:
    if isinstance(ask, Choose):
        return {"label": ask.label}
    sums = [
        {"label": each.label, "total": each.total, "terms": [t._asdict() for t in each.terms]}
        for each in ask.sums
    ]
    return {"label": ask.label, "asked": ask.describe(), "sums": sums}


def describe_step(step: Step) -> Json:
    pieces = [piece._asdict() for piece in step.answer.pieces]
    return describe(step.ask) | {"pieces": pieces, "words": step.answer.words}


def offered(offers: Iterable[Offer]) -> Iterator[Json]:
    for offer in offers:
        yield {"reason": offer.reason, "points": {hit.kind: hit.points for hit in offer.damage}}
