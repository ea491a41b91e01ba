"""An act brought back to life: its plan, and how far its replies carry it."""

from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any

from campaign.actions.models import Act
from campaign.actions.orders import ASK
from campaign.actions.scenes import Party, Scene
from campaign.characters.models import Character
from rules.actions import Action, Attempt, Plan
from rules.asks import Choose, Reply
from rules.effects import Role
from rules.play import Played, Question, Supply, by_replay, play
from rules.snapshots import load_attempt
from rules.system import RuleSystem

rng = SystemRandom()


@dataclass(frozen=True)
class Course:
    act: Act
    scene: Scene
    party: Party
    action: Action
    attempt: Attempt[Any, Any]
    plan: Plan
    played: Played

    @classmethod
    def of(cls, act: Act, scene: Scene, party: Party | None = None) -> "Course":
        action, attempt = load_attempt(scene.viewer.campaign.system, act.inputs)
        plan = action.plan(attempt)
        played = play(plan.parts, by_replay(act.given))
        return cls(act, scene, party or act.party, action, attempt, plan, played)

    @property
    def system(self) -> RuleSystem:
        return self.scene.viewer.campaign.system

    def replayed(self, supply: Supply) -> "Course":
        return replace(self, played=play(self.plan.parts, supply))

    def resumed(self, *replies: Reply) -> "Course":
        """The course after these replies, and after all that needs nobody."""
        return self.replayed(by_replay([*self.played.replies, *replies], then=self.unprompted))

    def asked(self, question: Question) -> Character | None:
        return self.party.playing(question.ask.role, question.part)

    def awaits_the_deal(self, question: Question) -> bool:
        return question.ask.communal and self.scene.deals_cards

    def unprompted(self, question: Question) -> Reply | None:
        """The reply to a question that need not be put to anyone."""
        ask = question.ask
        if isinstance(ask, Choose):
            return self._standing_choice(ask, self.asked(question))
        if self.awaits_the_deal(question) or ask.role in self.act.real_dice:
            return None
        return ask.improvise(rng)

    def _standing_choice(self, ask: Choose, chooser: Character | None) -> Reply | None:
        if ask.role is not Role.TARGET or chooser is None or chooser.standing_answer == ASK:
            return None
        if any(pick.key == chooser.standing_answer for pick in ask.picks):
            return Reply(result=chooser.standing_answer)
        secret = self.act.hidden or self.scene.hides(chooser)
        return None if chooser.player_id and not secret else Reply(result=ask.default)
