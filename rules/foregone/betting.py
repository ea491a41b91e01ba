"""The two ways to play a throw or a shot: a bet on a named phase, and a real deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import NamedTuple

from rules.asks import Ask, Choose, Modifier, Pick, Sum
from rules.cards import Deck, Draw, Drawn
from rules.chain import Chain, Names, Outcome, Stage
from rules.effects import Role
from rules.foregone.results import Stakes
from rules.foregone.turn import PHASES, RIVER, shared_by
from rules.odds import exact_odds
from rules.turns import Phase

HELD = Outcome("held")


class Hand(NamedTuple):
    """Where one thrower stands."""

    to_beat: int
    missing: int
    """Cards of their own that are still to come."""
    total: int = 0
    """Their own cards and the shared ones, so far."""


@dataclass(frozen=True)
class Bet(Chain[Outcome]):
    """The object is committed on a phase, and one draw gives every card that is still unknown."""

    stakes: Stakes
    hands: tuple[Hand, ...]
    """The thrower's, then any partner's."""
    deck: Deck
    shared_up: int
    phase: Phase
    bust_over: int | None = None
    sums: tuple[Sum, ...] = field(default=(), compare=False)
    better_decides: bool = False
    """Of a pair's two margins."""

    def start(self) -> Outcome:
        return self._outcome(Drawn(0, 0))

    def stages(self) -> Sequence[Stage[Outcome]]:
        return (Stage(lambda _: self.draw(), lambda _, drawn: self._outcome(drawn)),)

    def finish(self, state: Outcome) -> Outcome:
        return state

    def tell(self, outcome: Outcome, names: Names) -> str:
        return self.stakes.tell(outcome, names)

    def draw(self) -> Draw | None:
        own, other = self.hands[0].missing, sum(hand.missing for hand in self.hands[1:])
        common = shared_by(self.phase) - self.shared_up
        piles = {"for the hand": own, "for the partner": other, "shared": common}
        if not any(piles.values()):
            return None
        return Draw(
            Role.ACTOR,
            self.phase.label if not own + other else f"Hand and {self.phase.label}",
            self.deck,
            own,
            other,
            common,
            two_hands=len(self.hands) > 1,
            contents=", ".join(f"{n} {pile}" for pile, n in piles.items() if n)
            if own + other
            else "",
            remark=self._remark,
            sums=self.sums + self._showing(),
            communal=not own + other and common == self.phase.cards,
        )

    def margin(self, drawn: Drawn) -> float:
        most = self.bust_over or inf
        margins = [
            -inf if hand.total + more > most else hand.total + more - hand.to_beat
            for hand, more in zip(self.hands, (drawn.own, drawn.other), strict=False)
        ]
        return max(margins) if self.better_decides else min(margins)

    def _outcome(self, drawn: Drawn) -> Outcome:
        return self.stakes.outcome(self.margin(drawn))

    def _remark(self, drawn: Drawn) -> str:
        margin = self.margin(drawn)
        return "bust" if margin == -inf else f"margin {margin:+.0f}".replace("-", "−")

    def _showing(self) -> tuple[Sum, ...]:
        return tuple(
            Sum(label, (Modifier("Cards already seen", hand.total),))
            for label, hand in zip(("Showing", "Partner is showing"), self.hands, strict=False)
            if hand.total
        )


class Dealing(NamedTuple):
    bet: Bet
    """The bet as it would stand, given the cards dealt so far."""
    placed: bool = False
    blind: bool = False
    """Someone gave only a total, so nobody knows what is left in the deck."""


@dataclass(frozen=True)
class Deal(Chain[Dealing]):
    """Hands are dealt, and before each phase the thrower bets or holds."""

    bet: Bet
    """A bet on the River: what holding for as long as it can help comes to."""

    def forecast(self) -> Bet:
        return self.bet

    def start(self) -> Dealing:
        return Dealing(self.bet)

    def stages(self) -> Sequence[Stage[Dealing]]:
        stages = [
            Stage(partial(_hand, seat), partial(_take_hand, seat))
            for seat in range(len(self.bet.hands))
        ]
        for phase in PHASES:
            stages.append(Stage(partial(_bet_or_hold, phase), partial(_decide, phase)))
            stages.append(Stage(partial(_shared, phase), partial(_turn_up, phase)))
        return stages

    def finish(self, state: Dealing) -> Outcome:
        return state.bet.start() if state.placed else HELD

    def tell(self, outcome: Outcome, names: Names) -> str:
        if outcome == HELD:
            return f"{names.actor} holds to the end, and keeps {names.item}."
        return self.bet.tell(outcome, names)


def _hand(seat: int, state: Dealing) -> Ask | None:
    bet = state.bet
    if not (missing := bet.hands[seat].missing):
        return None
    if seat:
        return Draw(Role.PARTNER, "Partner's hand", bet.deck, missing)
    return Draw(Role.ACTOR, "Hand", bet.deck, missing, sums=bet.sums)


def _take_hand(seat: int, state: Dealing, drawn: Drawn) -> Dealing:
    hands = list(state.bet.hands)
    hands[seat] = Hand(hands[seat].to_beat, 0, hands[seat].total + drawn.own)
    return _dealt(state, drawn, replace(state.bet, hands=tuple(hands)))


def _bet_or_hold(phase: Phase, state: Dealing) -> Ask | None:
    if state.placed or state.bet.shared_up != shared_by(phase) - phase.cards:
        return None
    now, *later = (
        exact_odds(replace(state.bet, phase=each)) for each in PHASES[PHASES.index(phase) :]
    )
    picks = (
        Pick("bet", f"Bet on the {phase.label}", None if state.blind else now.success),
        Pick(
            "hold",
            "Hold" if later else "Hold, and keep it",
            None if state.blind else max((odds.success for odds in later), default=0.0),
        ),
    )
    # Without a bust more cards can only help, so only a sure best result is worth an early bet.
    sure = list(now.outcomes) == [state.bet.stakes.outcomes[-1]] and state.bet.bust_over is None
    default = "bet" if phase is RIVER or (sure and not state.blind) else "hold"
    return Choose(Role.ACTOR, f"Before the {phase.label}", picks, default)


def _decide(phase: Phase, state: Dealing, pick: str) -> Dealing:
    return Dealing(replace(state.bet, phase=phase), True, state.blind) if pick == "bet" else state


def _shared(phase: Phase, state: Dealing) -> Ask | None:
    if state.placed:
        return state.bet.draw() if state.bet.phase is phase else None
    missing = shared_by(phase) - state.bet.shared_up
    if phase is RIVER or missing <= 0:
        return None
    return Draw(Role.ACTOR, phase.label, state.bet.deck, common=missing)


def _turn_up(phase: Phase, state: Dealing, drawn: Drawn) -> Dealing:
    hands = tuple(hand._replace(total=hand.total + drawn.own) for hand in state.bet.hands)
    return _dealt(state, drawn, replace(state.bet, hands=hands, shared_up=shared_by(phase)))


def _dealt(state: Dealing, drawn: Drawn, bet: Bet) -> Dealing:
    bet = replace(bet, deck=bet.deck.without(drawn.cards))
    return Dealing(bet, state.placed, state.blind or not drawn.cards)
