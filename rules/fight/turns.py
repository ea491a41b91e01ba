"""The ways of taking turns: none, by initiative, and by phases of cards."""

from collections.abc import Mapping, Sequence

from rules.actions import Action
from rules.asks import Ask, Reply
from rules.dice import counted
from rules.fight import cards, extra_goes, initiative, upkeep
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError
from rules.fight.runs import ActionRun, Participants
from rules.fight.state import Combatant, FightState, FightStatus, TurnStatus
from rules.schema import Json
from rules.turns import EXTRA_GOES, ByInitiative, ByPhases, Dealt, Phase


def is_able(state: FightState, combatant: Combatant) -> bool:
    """Whether their wounds, and the turn, let them do anything at all."""
    system, figure = state.system, combatant.figure
    return system.health.status(figure).standing.can_act and not system.turns.sits_out(figure)


def owed_roll(state: FightState, combatant: Combatant) -> Action | None:
    """What they must roll before anything else this turn, such as to stay conscious."""
    key = state.system.turns.upkeep(combatant.figure) if state.round else None
    return state.system.action(key) if key else None


class TurnOrder:
    """Play with no turns, in which anyone acts at any time."""

    has_initiative = False
    phases: tuple[Phase, ...] = ()

    def start_round(self, draft: Draft, typed: Mapping[int, Reply]) -> None:
        """Roll or deal for everyone, by what was typed for them or else by chance."""
        raise ForbiddenError("There are no rounds between fights.")

    def next_round(self, draft: Draft) -> None:
        """Start another round, or wait for it to be typed in."""
        if draft.state.real_dice:
            draft.set(ordered=False)
        else:
            self.start_round(draft, {})

    def seat(self, draft: Draft, newcomers: Sequence[int]) -> None:
        """Give those who join a round under way their place in it."""

    def call_next(self, draft: Draft) -> bool:
        """Give the turn to whoever is next in this round, and say whether anyone is."""
        return False

    def to_type(self, state: FightState, combatant: Combatant) -> str:
        """What someone with real dice or cards needs to start a round, such as "2 cards"."""
        return ""

    def has_next(self, state: FightState) -> bool:
        """Whether anyone has a turn to come in this round."""
        return False

    def has_the_turn(self, state: FightState, combatant: Combatant) -> bool:
        return True

    def why_closed(self, state: FightState) -> str | None:
        """Why nobody can take a turn just now."""
        return None

    def next_phase(self, state: FightState) -> Phase | None:
        """The phase that bets are now placed on."""
        return next(iter(self.phases[state.phase :]), None) if state.ordered else None

    def dictated(self, state: FightState, who: Participants, action: Action) -> Json:
        """The options of an action that nobody chooses, because the round decides them."""
        return {}

    def turns_up(self, state: FightState, ask: Ask) -> bool:
        """Whether the cards that a GM turns up for everyone answer this."""
        return ask.communal and bool(self.phases) and state.ordered

    def awaits_the_cards(self, state: FightState, run: ActionRun) -> bool:
        return run.question is not None and self.turns_up(state, run.question.ask)


class InitiativeOrder(TurnOrder):
    has_initiative = True

    def __init__(self, rules: ByInitiative) -> None:
        self.rules = rules

    def start_round(self, draft: Draft, typed: Mapping[int, Reply]) -> None:
        draft.set(ordered=True)
        initiative.roll(draft, self.rules, [each.id for each in draft.state.in_order], typed)
        self.call_next(draft)

    def next_round(self, draft: Draft) -> None:
        if self.rules.every_turn:
            super().next_round(draft)
        else:
            self.call_next(draft)

    def seat(self, draft: Draft, newcomers: Sequence[int]) -> None:
        initiative.roll(draft, self.rules, newcomers, {})

    def call_next(self, draft: Draft) -> bool:
        before = draft.state
        for status in (TurnStatus.WAITING, TurnStatus.DELAYING):
            for each in sorted(before.whose_turn_is(status), key=before.rank):
                if status is TurnStatus.WAITING:
                    upkeep.start_turn(draft, each.id)
                if is_worth_a_turn(draft.state, draft[each.id]):
                    draft.change(each.id, turn=TurnStatus.UP)
                    draft.tell(f"{each.name} is up.", each.id)
                    return True
                draft.change(each.id, turn=TurnStatus.DONE)
        if again := self._next_extra_go(draft.state):
            draft.put(extra_goes.given_a_go(again)._replace(turn=TurnStatus.UP))
            draft.tell(f"{again.name} has an extra action.", again.id)
            return True
        # Those who lost their turn still burn and regenerate, after everyone else.
        for each in sorted(before.whose_turn_is(TurnStatus.LOST), key=before.rank):
            upkeep.start_turn(draft, each.id)
        return False

    def _next_extra_go(self, state: FightState) -> Combatant | None:
        """One each at a time, in the order of initiative."""
        due = (
            each
            for each in state.present
            if extra_goes.is_due_a_go(self.rules, each.figure) and is_able(state, each)
        )
        return min(due, key=lambda c: (c.figure.mark(EXTRA_GOES), state.rank(c)), default=None)

    def to_type(self, state: FightState, combatant: Combatant) -> str:
        return initiative.initiative_of(state, self.rules, combatant).roll.describe()

    def has_next(self, state: FightState) -> bool:
        to_come = (TurnStatus.WAITING, TurnStatus.DELAYING)
        waiting = (c for c in state.present if c.turn in to_come and is_worth_a_turn(state, c))
        return any(waiting) or self._next_extra_go(state) is not None

    def has_the_turn(self, state: FightState, combatant: Combatant) -> bool:
        return combatant.turn is TurnStatus.UP


class PhaseOrder(TurnOrder):
    def __init__(self, rules: ByPhases) -> None:
        self.rules, self.phases = rules, rules.phases

    def start_round(self, draft: Draft, typed: Mapping[int, Reply]) -> None:
        draft.set(ordered=True)
        cards.gather(draft)
        cards.deal(draft, self.rules, [each.id for each in draft.state.in_order], typed)
        draft.tell("Hands are dealt.")

    def next_round(self, draft: Draft) -> None:
        cards.gather(draft)
        super().next_round(draft)

    def seat(self, draft: Draft, newcomers: Sequence[int]) -> None:
        cards.deal(draft, self.rules, newcomers, {})

    def to_type(self, state: FightState, combatant: Combatant) -> str:
        return counted(self.rules.hand_size(combatant.figure, state.house), "card", "cards")

    def why_closed(self, state: FightState) -> str | None:
        closed = state.round and not self.next_phase(state)
        return "Bets open when the next hands are dealt." if closed else None

    def dictated(self, state: FightState, who: Participants, action: Action) -> Json:
        doers = [state.combatants[each] for each in who.doers]
        if not doers[0].hand:
            return {}
        deal = Dealt(
            (self.next_phase(state) or self.phases[-1]).key,
            tuple(each.figure for each in doers),
            tuple(each.hand for each in doers),
            state.shared_cards,
            state.combatants[who.targets[0]].hand if who.targets else (),
        )
        return self.rules.options_for(action, deal, state.house)


def is_worth_a_turn(state: FightState, combatant: Combatant) -> bool:
    """Whether the order stops at them, if only for a roll that they owe."""
    return is_able(state, combatant) or owed_roll(state, combatant) is not None


def turn_order(state: FightState) -> TurnOrder:
    if state.status is not FightStatus.OPEN_PLAY:
        match state.system.turns:
            case ByInitiative() as rules:
                return InitiativeOrder(rules)
            case ByPhases() as rules:
                return PhaseOrder(rules)
    return TurnOrder()
