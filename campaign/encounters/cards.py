"""One deal for the whole table, in a game that runs by phases."""

from collections.abc import Mapping, Sequence
from typing import cast

from campaign.encounters import sitting
from campaign.encounters.models import Combatant
from campaign.encounters.sitting import Sitting
from campaign.encounters.table import Table
from campaign.ui.errors import Refused
from rules.asks import Reply
from rules.errors import InputError
from rules.turns import ByPhases, Phase


def rules_of(table: Table) -> ByPhases:
    return cast(ByPhases, table.system.turns)


def next_phase(table: Table) -> Phase | None:
    """The phase that bets are now placed on."""
    turns = table.system.turns
    if not (isinstance(turns, ByPhases) and table.encounter.ordered):
        return None
    return next(iter(turns.phases[table.encounter.phase :]), None)


def hand_size(table: Table, combatant: Combatant) -> int:
    return rules_of(table).hand_size(table.figure(combatant), table.house)


def gather(table: Sitting) -> None:
    """Put every card back in the deck."""
    table.set(table.encounter, phase=0, shared_cards=[], totals_only=False)
    for each in table.everyone:
        table.set(each, hand=[])


def deal(table: Sitting, players: Sequence[Combatant], typed: Mapping[int, Reply]) -> None:
    """Typed hands go first, so that chance does not hand out a card that somebody really holds."""
    for each in sorted(players, key=lambda each: each.pk not in typed):
        if not each.hand:
            hand = _draw(table, hand_size(table, each), typed.get(each.pk), str(each))
            table.set(each, hand=hand)
    if players and len(_deck(table)) < _still_to_share(table):
        raise Refused("The deck is too small for so many hands. House rules can add a pack.")


def turn_up(table: Sitting, typed: Reply | None) -> Reply:
    """Lay out the next phase's cards. Gives the reply that settles a bet on them."""
    if (phase := next_phase(table)) is None:
        raise Refused("There are no cards to turn up just now.")
    encounter = table.encounter
    cards = _draw(table, phase.cards, typed, phase.label)
    table.set(encounter, phase=encounter.phase + 1, shared_cards=[*encounter.shared_cards, *cards])
    total = rules_of(table).total(cards, table.house)
    if typed and typed.result:
        table.tell(f"The {phase.label} comes to {total}.")
        return Reply(result=str(total))
    table.tell(f"The {phase.label}: {' '.join(cards)}.")
    return Reply(result=str(total)) if encounter.totals_only else Reply(cards)


def _dealt(table: Table) -> list[str]:
    return [*table.encounter.shared_cards, *(card for each in table.everyone for card in each.hand)]


def _deck(table: Table) -> tuple[str, ...]:
    return rules_of(table).shuffled(table.house, sitting.RNG, _dealt(table))


def _still_to_share(table: Table) -> int:
    return sum(phase.cards for phase in rules_of(table).phases[table.encounter.phase :])


def _draw(table: Sitting, count: int, typed: Reply | None, whose: str) -> tuple[str, ...]:
    if typed is None:
        return _deck(table)[:count]
    try:
        if typed.result:
            table.set(table.encounter, totals_only=True)
            return rules_of(table).coming_to(typed.result, count, table.house, _deck(table))
        return rules_of(table).read_cards(" ".join(typed.faces), count, table.house, _dealt(table))
    except InputError as error:
        raise Refused(f"{whose}: {error.problem}.") from None
