"""One deal for the whole table, in a game that runs by phases."""

from collections.abc import Mapping, Sequence

from rules.asks import Reply
from rules.dice import counted
from rules.errors import InputError
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError
from rules.fight.events import EventKind
from rules.fight.runs import ActionRun
from rules.fight.state import FightState
from rules.turns import ByPhases, Phase


def gather(draft: Draft) -> None:
    """Put every card back in the deck."""
    draft.set(phase=0, shared_cards=(), totals_only=False)
    draft.put(*(each._replace(hand=()) for each in draft.state.combatants.values() if each.hand))


def deal(draft: Draft, rules: ByPhases, players: Sequence[int], typed: Mapping[int, Reply]) -> None:
    """Typed hands go first, so that chance does not hand out a card that somebody really holds."""
    sizes = {
        who: rules.hand_size(draft[who].figure, draft.state.house)
        for who in players
        if not draft[who].hand
    }
    for who in (who for who in sizes if who in typed):
        hand = _read(draft, rules, sizes[who], typed[who], draft[who].name)
        draft.change(who, hand=rules.arranged(hand, draft.state.house))
    deck = _shuffled(draft, rules)
    for who in (who for who in sizes if who not in typed):
        draft.change(who, hand=rules.arranged(deck[: sizes[who]], draft.state.house))
        deck = deck[sizes[who] :]
    if len(deck) < sum(phase.cards for phase in rules.phases[draft.state.phase :]):
        raise ForbiddenError("The deck is too small for so many hands. House rules can add a pack.")


def top_up(draft: Draft, run: ActionRun) -> bool:
    """Deal the extra cards that an action gives, while the deck can spare them. Says if it did."""
    rules, before = draft.state.system.turns, draft.state
    for who, size in zip(run.who.everyone, run.plan.hands, strict=False):
        hand = draft[who].hand
        if isinstance(rules, ByPhases) and 0 < len(hand) < size:
            to_come = sum(phase.cards for phase in rules.phases[draft.state.phase :])
            if more := _shuffled(draft, rules)[to_come:][: size - len(hand)]:
                draft.change(who, hand=hand + more)
                draft.tell(f"{draft[who].name} draws {counted(len(more), 'card', 'cards')}.", who)
    if draft.state is before:
        return False
    draft.log(EventKind.ENCOUNTER, hidden=run.hidden)
    return True


def turn_up(draft: Draft, rules: ByPhases, phase: Phase, typed: Reply | None) -> Reply:
    """Lay out a phase's cards. Gives the reply that settles a bet on them."""
    if typed:
        cards = _read(draft, rules, phase.cards, typed, phase.label)
    else:
        cards = _shuffled(draft, rules)[: phase.cards]
    state = draft.state
    draft.set(phase=state.phase + 1, shared_cards=(*state.shared_cards, *cards))
    total = rules.total(cards, state.house)
    if typed and typed.result:
        draft.tell(f"The {phase.label} comes to {total}.")
    else:
        draft.tell(f"The {phase.label}: {' '.join(cards)}.")
    return Reply(result=str(total)) if state.totals_only else Reply(cards)


def _dealt(state: FightState) -> list[str]:
    hands = (card for each in state.combatants.values() for card in each.hand)
    return [*state.shared_cards, *hands]


def _shuffled(draft: Draft, rules: ByPhases) -> tuple[str, ...]:
    return rules.shuffled(draft.state.house, draft.chance, _dealt(draft.state))


def _read(draft: Draft, rules: ByPhases, count: int, typed: Reply, whose: str) -> tuple[str, ...]:
    house = draft.state.house
    try:
        if typed.result:
            draft.set(totals_only=True)
            return rules.coming_to(typed.result, count, house, _shuffled(draft, rules))
        return rules.read_cards(" ".join(typed.faces), count, house, _dealt(draft.state))
    except InputError as error:
        raise ForbiddenError(f"{whose}: {error.problem}.") from None
