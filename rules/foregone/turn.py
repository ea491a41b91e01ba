"""The round: a hand each, then the Flop, the Turn and the River."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rules.actions import Action
from rules.cards import Deck
from rules.figures import Figure
from rules.foregone.house_rules import HouseRules
from rules.foregone.movement import LATER_STEPS, ByPhase
from rules.foregone.sheet import SKILLS
from rules.schema import Json
from rules.turns import MOVE_MARKS, ByPhases, Dealt, Phase

CARDS_IN_A_PACK = 52
FLOP, TURN, RIVER = PHASES = (
    Phase("flop", "Flop", 3),
    Phase("turn", "Turn", 1),
    Phase("river", "River", 1),
)


def shared_by(phase: Phase) -> int:
    """How many shared cards are up once this phase's have appeared."""
    return sum(each.cards for each in PHASES[: PHASES.index(phase) + 1])


class Round(ByPhases):
    phases = PHASES
    marks = (*ByPhases.marks, *MOVE_MARKS, *LATER_STEPS.values())
    movement = ByPhase()

    def deck(self, house: HouseRules) -> Deck:
        return house.deck

    def with_cards_for(self, house: HouseRules, cards: int) -> HouseRules:
        return replace(house, packs=max(house.packs, ceil(cards / CARDS_IN_A_PACK)))

    def hand_size(self, figure: Figure, house: HouseRules) -> int:
        return max(house.hand(figure, skill) for skill in SKILLS)

    def arranged(self, hand: tuple[str, ...], house: HouseRules) -> tuple[str, ...]:
        if house.counted_cards == "first":
            return hand
        return tuple(sorted(hand, key=lambda card: -self.total((card,), house)))

    def options_for(self, action: Action, deal: Dealt, house: HouseRules) -> Json:
        """Everyone is dealt for their best skill, and a bet counts the first cards of its own."""
        if action.field("target_cards"):
            cards = {
                "hand": deal.hands[0],
                "target_cards": deal.opposing,
                "shared_cards": deal.shared,
            }
            phase = {"phase": deal.phase} if action.field("phase") else {}
            return {key: list(each) for key, each in cards.items()} | phase
        if not action.field("known_cards"):
            return {}
        skill = "shooting" if action.key == "shoot" else "throwing"
        hand, *partners = (
            cards[: house.hand(figure, skill)]
            for figure, cards in zip(deal.figures, deal.hands, strict=True)
        )
        bet = self.bet(deal.phase, hand, deal.shared, *partners)
        return bet | {"spare_cards": list(deal.hands[0][len(hand) :])}

    def bet(
        self,
        phase: str,
        hand: Sequence[str],
        shared: Sequence[str],
        partner_hand: Sequence[str] = (),
    ) -> Json:
        return {"phase": phase, "known_cards": [*hand, *shared], "partner_cards": [*partner_hand]}
