"""A step that is being worked out."""

from random import Random
from typing import Any

from rules.fight.errors import ForbiddenError, OutOfDateError, UnknownCombatantError
from rules.fight.events import (
    Cancelled,
    Event,
    EventKind,
    News,
    Notice,
    Resolved,
    ThingChange,
)
from rules.fight.holds import lapsed, released
from rules.fight.state import Combatant, FightState, FightStatus
from rules.fight.view.seat import Seat


class Draft:
    """The newest state, and what has happened on the way to it. `log` closes an event."""

    def __init__(self, state: FightState, chance: Random, seat: Seat) -> None:
        self.state = self._logged = state
        self.chance, self.seat = chance, seat
        self.events: list[Event] = []
        self.news: list[News] = []
        self.things: list[ThingChange] = []

    def __getitem__(self, combatant_id: int) -> Combatant:
        return self.state.combatants[combatant_id]

    def set(self, **values: Any) -> None:
        self.state = self.state._replace(**values)

    def put(self, *combatants: Combatant) -> None:
        self.state = self.state.having(*combatants)

    def change(self, combatant_id: int, **values: Any) -> None:
        self.put(self[combatant_id]._replace(**values))

    def new_id(self) -> int:
        self.set(last_id=self.state.last_id - 1)
        return self.state.last_id

    def tell(self, text: str, *about: int, gm_only: bool = False) -> None:
        self.news.append(Notice(text, about, gm_only))

    def log(
        self, kind: EventKind, action: Resolved | Cancelled | None = None, *, hidden: bool = False
    ) -> None:
        self._end_lapsed_holds()
        news, things = tuple(self.news), tuple(self.things)
        self.events.append(Event(kind, self._logged, self.state, news, things, action, hidden))
        self._logged, self.news, self.things = self.state, [], []

    def reopen(self) -> Event:
        """Take back the newest event, so that the next `log` has all of it and what follows."""
        event = self.events.pop()
        self._logged = event.before
        self.news, self.things = [*event.news, *self.news], [*event.things, *self.things]
        return event

    def _end_lapsed_holds(self) -> None:
        """Whatever ends a hold does so in the same event, so that one undo brings it back."""
        for holder in list(lapsed(self._logged, self.state)):
            self.state = released(self.state, self[holder.id])
            held = None if holder.holds is None else self.state.combatants.get(holder.holds)
            if held and self.state.status is not FightStatus.ENDED:
                self.tell(f"{holder.name}'s hold ends.", holder.id, held.id)

    def own(self, combatant_id: int) -> Combatant:
        """Someone present for whom this seat may act."""
        combatant = self.state.combatants.get(combatant_id)
        if combatant is None or not self.seat.controls(combatant):
            raise UnknownCombatantError("There is nobody like that here for you to play.")
        if not combatant.present:
            raise OutOfDateError(f"{combatant.name} has left this encounter.")
        return combatant

    def check_running(self) -> None:
        if self.state.status is not FightStatus.RUNNING:
            raise ForbiddenError("This encounter is not running.")
