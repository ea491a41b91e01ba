"""The combatants, the cards and the ground, listing only what one seat may know."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.asks import Piece
from rules.fields import Choice, Choices, Flag
from rules.fight.available import why_cannot_move, why_cannot_pick_up
from rules.fight.ground import Place
from rules.fight.holds import locked_with
from rules.fight.state import SIDE_NAMES, Combatant, FightState, FightStatus, Stack, TurnStatus
from rules.fight.strides import is_lying_down
from rules.fight.turns import PhaseOrder, owed_roll, turn_order
from rules.fight.view.powers import (
    PowersView,
    condition_labels,
    condition_name,
    extra_actions_on_offer,
    powers_view,
)
from rules.fight.view.seat import Seat
from rules.health import Box, Meter
from rules.turns import EXTRA_GOES, Phase


class Gauge(NamedTuple):
    label: str
    left: int
    full: int


class CardsView(NamedTuple):
    pieces: tuple[Piece, ...]
    total: int


class Vitals(NamedTuple):
    boxes: tuple[Box, ...]
    meters: tuple[Meter, ...]
    penalty: int
    gauges: list[Gauge]
    conditions: list[str]
    marks: list[str]
    powers: PowersView


class CombatantView(NamedTuple):
    id: int
    name: str
    side: int
    side_name: str
    place: Place
    cover: list[str]
    turn: TurnStatus
    hidden: bool
    mine: bool
    word: str
    down: bool
    can_act: bool
    has_bet: bool
    initiative: int | None = None
    vitals: Vitals | None = None
    """Absent for an NPC whose statistics are secret."""
    hand: CardsView | None = None
    owes: str = ""
    """The name of the roll that they owe."""
    can_move: bool = False
    can_pick_up: bool = False
    can_stand_up: bool = False
    hold: str = ""
    """Such as "Holds Teo"."""
    ticking: tuple[str, ...] = ()
    """What they carry that has a burning fuse."""


class ThingView(NamedTuple):
    id: int
    name: str
    quantity: int
    place: Place | None
    fuse: str = ""
    """When it bursts, if it has been lit."""


@dataclass(frozen=True)
class BoardView:
    rows: list[CombatantView]
    ground: list[ThingView]
    by_phases: bool
    phase: Phase | None
    shared: CardsView | None
    face_down: range
    may_advance: bool
    surroundings: list[str]
    """The conditions that everyone is under."""
    is_extra_go: bool
    """Whoever is up has had their own go, and this one is for an extra action."""
    on_offer: list[tuple[str, list[str]]]
    """Whoever of this seat's can still buy an extra action, with the powers that would do it."""

    @property
    def up(self) -> CombatantView | None:
        return next((row for row in self.rows if row.turn is TurnStatus.UP), None)

    @property
    def actor(self) -> CombatantView | None:
        """Whom this seat most likely wants to act for."""
        up = self.up
        return up if up and up.mine else next((row for row in self.rows if row.mine), None)

    @property
    def my_turn(self) -> bool:
        return bool(self.phase or (self.up and self.up.mine))


def board_view(state: FightState, seat: Seat) -> BoardView:
    order, up = turn_order(state), state.up
    bets = (
        r for r in state.waiting if order.awaits_the_cards(state, r) and seat.knows_of(state, r)
    )
    betting = {each for run in bets for each in run.who.doers}
    to_come = order.phases[state.phase :] if state.ordered else ()
    has_the_turn = up is not None and seat.controls(up) and state.status is FightStatus.RUNNING
    return BoardView(
        rows=[
            _combatant(state, each, seat, each.id in betting)
            for each in state.in_order
            if seat.sees(state, each)
        ],
        ground=[
            ThingView(
                thing.stack.id,
                thing.stack.gear.name,
                thing.stack.quantity or 1,
                thing.place,
                _fuse(state, thing.stack, seat),
            )
            for thing in state.lying
            if seat.sees_thing(state, thing)
        ],
        by_phases=bool(order.phases),
        phase=order.next_phase(state),
        shared=_cards(state, state.shared_cards),
        face_down=range(sum(phase.cards for phase in to_come)),
        may_advance=seat.is_gm or has_the_turn,
        surroundings=_surroundings(state),
        is_extra_go=bool(up and seat.sees(state, up) and up.figure.mark(EXTRA_GOES)),
        on_offer=_on_offer(state, seat),
    )


def _on_offer(state: FightState, seat: Seat) -> list[tuple[str, list[str]]]:
    """A GM is told only of the one who is up."""
    if state.status is not FightStatus.RUNNING:
        return []
    own = (c for c in state.present if seat.controls(c) and (c is state.up or not seat.is_gm))
    return [(each.name, powers) for each in own if (powers := extra_actions_on_offer(state, each))]


def _surroundings(state: FightState) -> list[str]:
    figure = next((each.figure for each in state.combatants.values()), state.system.nobody)
    return sorted(condition_name(state.system, figure, key) for key in state.surroundings)


def _combatant(state: FightState, combatant: Combatant, seat: Seat, has_bet: bool) -> CombatantView:
    status, mine = state.system.health.status(combatant.figure), seat.controls(combatant)
    view = CombatantView(
        id=combatant.id,
        name=combatant.name,
        side=combatant.side,
        side_name=SIDE_NAMES[combatant.side],
        place=combatant.place,
        cover=_cover(state, combatant),
        turn=combatant.turn,
        hidden=combatant.hidden,
        mine=mine,
        word=status.word,
        down=status.standing.down,
        can_act=status.standing.can_act,
        has_bet=has_bet,
        hold=_hold(state, combatant, seat),
        ticking=tuple(
            f"{each.gear.name}: {_fuse(state, each, seat)}"
            for each in combatant.carried
            if each.fuse
        ),
    )
    if seat.knows(state, combatant):
        vitals = _vitals(state, combatant, with_statistics=mine or combatant.revealed)
        view = view._replace(initiative=state.score(combatant), vitals=vitals)
    if not mine:
        return view
    owed = owed_roll(state, combatant)
    return view._replace(
        hand=_cards(state, combatant.hand),
        owes=owed.label if owed else "",
        can_move=why_cannot_move(state, combatant, seat) is None,
        can_pick_up=(is_free := why_cannot_pick_up(state, combatant, seat) is None),
        can_stand_up=is_free and is_lying_down(state, combatant),
    )


def about_themselves(label: str) -> str:
    """A label that is worded for an attacker, such as "The target is prone", as "Prone"."""
    words = label.removeprefix("The target is ").removeprefix("Target ")
    return words[:1].upper() + words[1:]


def _hold(state: FightState, combatant: Combatant, seat: Seat) -> str:
    if (other := locked_with(state, combatant)) is None:
        return ""
    name = other.name if seat.sees(state, other) else "someone unseen"
    if combatant.pinned or other.pinned:
        return f"Pinned by {name}" if combatant.pinned else f"Pins {name}"
    return f"Holds {name}" if combatant.holds == other.id else f"Held by {name}"


def _fuse(state: FightState, stack: Stack, seat: Seat) -> str:
    if stack.fuse is None:
        return ""
    if turn_order(state).phases:
        return "Bursts as the next round begins"
    lighter = state.combatants.get(stack.fuse.lit_by)
    if lighter and lighter.present and seat.sees(state, lighter):
        return f"Bursts on {lighter.name}'s next turn"
    return "Bursts soon"


def _cover(state: FightState, combatant: Combatant) -> list[str]:
    if not combatant.cover:
        return []
    fields = {each.key: each for each in state.system.cover_fields}
    words = []
    for key, value in combatant.cover:
        match field := fields[key]:
            case Flag():
                words.append(about_themselves(field.label))
            case Choices():
                words.append(about_themselves(field.describe((value,)).partition(" (")[0]))
            case Choice():
                words.append(f"{field.label}: {field.describe(value).lower()}")
            case _:
                words.append(f"{field.label} {field.describe(value)}")
    return words


def _vitals(state: FightState, combatant: Combatant, *, with_statistics: bool) -> Vitals:
    system, figure = state.system, combatant.figure
    gauges = []
    if full := system.willpower(figure):
        gauges.append(Gauge("Willpower", system.willpower_left(figure), full))
    if with_statistics:
        headlines = [
            Gauge(trait.label, system.turns.left_of(figure, trait), trait.value)
            for trait in system.derived(figure)
            if trait.headline
        ]
        ammunition = [
            Gauge(stack.gear.name, stack.gear.rounds, stack.gear.stats.capacity or 0)
            for stack in combatant.carried
            if stack.gear.rounds is not None
        ]
        gauges = headlines + gauges + ammunition
    return Vitals(
        boxes=system.health.boxes(figure),
        meters=system.health.meters(figure),
        penalty=system.health.status(figure).penalty,
        gauges=gauges,
        conditions=sorted(condition_labels(system, figure).values()),
        powers=powers_view(figure),
        marks=[
            mark.label if mark.most == 1 else f"{mark.label} {count}"
            for mark in system.turns.marks
            if (count := figure.mark(mark.key))
        ],
    )


def _cards(state: FightState, held: tuple[str, ...]) -> CardsView | None:
    order = turn_order(state)
    if not (held and isinstance(order, PhaseOrder)):
        return None
    faces = () if state.totals_only else held
    pieces = tuple(Piece(face, shape="card") for face in faces)
    return CardsView(pieces, order.rules.total(held, state.house))
