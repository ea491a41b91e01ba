"""An extended action as one seat may know it.

Its limit is often the roller's pool, so only those who may see their dice are told more than the
count of successes.
"""

from collections.abc import Iterator

from rules.fight.runs import ActionRun
from rules.fight.state import FightState
from rules.fight.view.seat import Seat
from rules.rolls.extended import score_of


def notes(state: FightState, run: ActionRun, seat: Seat) -> Iterator[str]:
    """How it stands after this roll, for the log."""
    if (before := run.extended) is None:
        return
    after = before.after(score_of(run.played.outcomes[0]), state.system.rolls.extended)
    is_known = seat.knows(state, state.combatants[run.who.actor])
    name = before.name if is_known and before.name else "Extended roll"
    ending = ", done" if after.is_done else ", out of rolls" if is_known and after.is_over else ""
    yield f"{name}: {after.successes} of {after.goal}{ending}."
    if after.successes < before.successes:
        yield "The successes so far are lost."
    if is_known and (after.limit or after.interval):
        limit = f" of {after.limit}" if after.limit else ""
        interval = f" Each takes {after.interval}." if after.interval else ""
        yield f"Roll {after.rolls}{limit}.{interval}"
