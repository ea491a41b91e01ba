"""A melee as it is played: the stake, the raises, and the showdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from rules.asks import Answer, Ask, Choose, Pick, Reply
from rules.cards import Card, Deck, Draw, Drawn, poker
from rules.cards.wagers import Wager
from rules.chain import Chain, Names, Outcome, Stage
from rules.effects import Damage, Role, StepBack
from rules.foregone.health import Injury, damage, in_words
from rules.foregone.turn import PHASES, RIVER, shared_by
from rules.foregone.weapons import TIERS, Weapon
from rules.turns import Phase

ROLES = (Role.ACTOR, Role.TARGET)
LEVELS_OF_INJURY = {"enhanced": 1, "maximum": 2}
SMALL_RAISES = (1, 2, 3)
FIGHT, STAY, MATCH, WITHDRAW = "fight", "stay", "match", "withdraw"


@dataclass(frozen=True)
class Terms:
    """What a melee comes to, once it is known who won it and for how much."""

    weapons: tuple[Weapon, Weapon]
    thresholds: tuple[int, ...]
    """The least stakes for Standard, Enhanced and Maximum."""
    helpless: bool
    """The target is down, and loses whatever they hold."""
    raises_by_tiers: bool = True

    def raises(self, stake: int) -> list[int]:
        """The stakes that this one can be raised to, lowest first."""
        higher = sorted({least for least in self.thresholds if least > stake})
        return higher if self.raises_by_tiers else [stake + more for more in SMALL_RAISES]

    def tier(self, stake: int) -> str:
        return TIERS[sum(stake >= least for least in self.thresholds)]

    def outcome(self, result: int, stake: int) -> Outcome:
        wins = self.helpless or result > 0
        if not (wins or result):
            return Outcome("tie")
        tier, loser = self.tier(stake), Role.TARGET if wins else Role.ACTOR
        effects = (
            *damage(loser, getattr(self.weapons[not wins], tier)),
            Damage(loser, "sweat", stake),
            *(
                [Injury(loser, "injury", LEVELS_OF_INJURY[tier])]
                if tier in LEVELS_OF_INJURY
                else []
            ),
        )
        return Outcome("hit" if wins else "lost", wins, effects=effects)


class DuelState(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    shared: tuple[Card, ...]
    deck: Deck
    stake: int
    offer: int = 0
    """A raise that waits to be matched."""
    may_raise: bool = False
    ended: Outcome | None = None

    def seen_by(self, role: Role) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        return self.hands[ROLES.index(role)], self.shared


@dataclass(frozen=True)
class Duel(Chain[DuelState]):
    terms: Terms
    table: DuelState
    sizes: tuple[int, int]
    known: poker.Prospects
    """What the actor can see. The odds rest on this alone."""

    def forecast(self) -> "Showdown":
        return Showdown(self.terms, self.table.stake, self.known)

    def start(self) -> DuelState:
        return self.table

    def stages(self) -> Sequence[Stage[DuelState]]:
        stages: list[Stage[DuelState]] = [Stage(self._challenge, _accept)]
        stages += [Stage(partial(self._hand, seat), partial(_take_hand, seat)) for seat in (0, 1)]
        for phase in PHASES:
            stages.append(Stage(partial(_shared, phase), _turn_up))
            for raiser, other in () if phase is RIVER else (ROLES, ROLES[::-1]):
                stages.append(Stage(partial(self._raise, phase, raiser), _offer))
                stages.append(Stage(partial(_match, phase, other), partial(_answer, other)))
        return stages

    def finish(self, state: DuelState) -> Outcome:
        if state.ended:
            return state.ended
        own, other = state.hands
        return self.terms.outcome(poker.compare(own, other, state.shared), state.stake)

    def tell(self, outcome: Outcome, names: Names) -> str:
        return _tell(outcome, names)

    def _challenge(self, state: DuelState) -> Ask:
        label = f"A melee for {state.stake} Sweat ({self.terms.tier(state.stake).title()})"
        return Choose(Role.TARGET, label, (Pick(FIGHT, "Fight"), Pick(WITHDRAW, "Withdraw")), FIGHT)

    def _hand(self, seat: int, state: DuelState) -> Ask | None:
        if state.ended or state.hands[seat]:
            return None
        label = "The target's hand" if seat else "Hand"
        return Faces(ROLES[seat], label, state.deck, self.sizes[seat], private=True)

    def _raise(self, phase: Phase, role: Role, state: DuelState) -> Ask | None:
        higher = self.terms.raises(state.stake)
        if state.ended or not (
            state.may_raise and higher and len(state.shared) == shared_by(phase)
        ):
            return None
        picks = (Pick(str(n), f"Raise to {n}: {self.terms.tier(n).title()}") for n in higher)
        stay = Pick(STAY, f"Stay at {state.stake} Sweat")
        label, cards = f"The stake after the {phase.label}", state.seen_by(role)
        return Wager(role, label, (stay, *picks), STAY, str(higher[0]), STAY, *cards)


@dataclass(frozen=True)
class Faces(Draw):
    """Cards that count for their ranks and suits, and not for their total."""

    def settle(self, reply: Reply) -> Answer:
        answer = super().settle(reply)
        if not answer.value.cards:
            return answer
        return answer._replace(words=self.remark(answer.value) if self.remark else "")


def _accept(state: DuelState, pick: str) -> DuelState:
    return (
        state if pick == FIGHT else state._replace(ended=Outcome("declined", effects=(StepBack(),)))
    )


def _dealt(state: DuelState, drawn: Drawn) -> DuelState:
    if not drawn.cards:
        return state._replace(ended=Outcome("unranked"))
    return state._replace(deck=state.deck.without(drawn.cards))


def _take_hand(seat: int, state: DuelState, drawn: Drawn) -> DuelState:
    hands = tuple(drawn.cards if n == seat else hand for n, hand in enumerate(state.hands))
    return _dealt(state, drawn)._replace(hands=hands)


def _shared(phase: Phase, state: DuelState) -> Ask | None:
    missing = shared_by(phase) - len(state.shared)
    if state.ended or missing <= 0:
        return None
    remark = partial(_both_hands, state) if phase is RIVER else None
    whole = missing == phase.cards
    return Faces(Role.ACTOR, phase.label, state.deck, common=missing, remark=remark, communal=whole)


def _both_hands(state: DuelState, drawn: Drawn) -> str:
    held = (poker.kind([*hand, *state.shared, *drawn.cards]) for hand in state.hands)
    return " against ".join(poker.NAMES[kind] for kind in held) if drawn.cards else "no cards"


def _turn_up(state: DuelState, drawn: Drawn) -> DuelState:
    return _dealt(state, drawn)._replace(shared=state.shared + drawn.cards, may_raise=True)


def _offer(state: DuelState, pick: str) -> DuelState:
    return state if pick == STAY else state._replace(offer=int(pick), may_raise=False)


def _match(phase: Phase, role: Role, state: DuelState) -> Ask | None:
    if state.ended or not state.offer:
        return None
    picks = (
        Pick(MATCH, f"Match {state.offer} Sweat"),
        Pick(WITHDRAW, f"Withdraw, and lose {state.stake}"),
    )
    label = f"A raise after the {phase.label}"
    return Wager(role, label, picks, MATCH, MATCH, WITHDRAW, *state.seen_by(role))


def _answer(role: Role, state: DuelState, pick: str) -> DuelState:
    if pick == MATCH:
        return state._replace(stake=state.offer, offer=0)
    key = "withdrew" if role is Role.ACTOR else "target_withdrew"
    return state._replace(ended=Outcome(key, effects=(Damage(role, "sweat", state.stake),)))


SENTENCES = {
    "hit": "{actor} wins the melee, and {target} loses {harm}.",
    "lost": "{target} wins the melee, and {actor} loses {harm}.",
    "tie": "{actor} and {target} tie in melee, and nobody is hurt.",
    "declined": "{target} will not fight {actor}, and withdraws a square.",
    "withdrew": "{actor} withdraws from the melee with {target}, and loses {harm}.",
    "target_withdrew": "{target} withdraws from the melee with {actor}, and loses {harm}.",
    "unranked": "A total makes no poker hand, so the GM settles {actor}'s melee with {target}.",
}


def _tell(outcome: Outcome, names: Names) -> str:
    hurts = tuple(each for each in outcome.effects if type(each) is Damage)
    sentence = SENTENCES[outcome.key].format(**names._asdict(), harm=in_words(hurts))
    levels = sum(each.points for each in outcome.effects if isinstance(each, Injury))
    return f"{sentence} It adds {levels} Injury." if levels else sentence


@dataclass(frozen=True)
class BetterHand(Ask):
    """Who wins, as 1, 0 or -1. It stands for all the cards at once, for the odds."""

    known: poker.Prospects

    def odds(self) -> Sequence[tuple[int, float]]:
        return poker.chances(self.known)

    def describe(self) -> str:
        return f"the best five of {len(self.known.hand) + self.known.missing[0]} held and 5 shared"

    def settle(self, reply: Reply) -> Answer:
        return Answer(int(reply.result), "")

    def improvise(self, rng: Random) -> Reply:
        results, weights = zip(*self.odds(), strict=True)
        return Reply(result=str(rng.choices(results, weights)[0]))

    def take(self, faces: Iterator[str]) -> Reply:
        return Reply(result=next(faces))


@dataclass(frozen=True)
class Showdown(Chain[int]):
    """A melee in which nobody raises or withdraws."""

    terms: Terms
    stake: int
    known: poker.Prospects

    def start(self) -> int:
        return 0

    def stages(self) -> Sequence[Stage[int]]:
        ask = BetterHand(Role.ACTOR, "Poker hand", self.known)
        return (Stage(lambda _: ask, lambda _, result: result),)

    def finish(self, state: int) -> Outcome:
        return self.terms.outcome(state, self.stake)

    def tell(self, outcome: Outcome, names: Names) -> str:
        return _tell(outcome, names)
