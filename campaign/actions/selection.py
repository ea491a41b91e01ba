"""Who does what to whom: the first taps of the action form, from which the rest of it follows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.http import Http404, QueryDict

from campaign.actions.scenes import (
    CastMember,
    Scene,
    cast_member,
    find_scene,
    roster_cast,
    scene_id_of,
    sheet_in,
)
from campaign.campaigns.access import Viewer
from campaign.characters.access import controlled
from campaign.characters.favourites import FROM_FAVOURITE
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet
from campaign.characters.uses import granted_tool
from campaign.ui.errors import Stale
from campaign.ui.ids import read_id
from rules.actions import Action, Attempt
from rules.blasts import THROW_AT
from rules.errors import InputError
from rules.fight.available import available
from rules.fight.holds import locked_with
from rules.fight.state import Combatant, FightState, Stack
from rules.fight.turns import owed_roll
from rules.gear import Gear, ItemKind
from rules.holds import GRAB, GRAPPLE, LET_GO
from rules.rolls.contests import CONTEST
from rules.rolls.teamwork import TEAMWORK

IMPROVISED = "new"


class ActionPick(NamedTuple):
    """An action, and what it is done with."""

    action: Action
    stack: Stack | None = None
    granted: Gear | None = None
    """An attack that a power grants."""
    improvised: ItemKind | None = None

    @property
    def tool(self) -> str:
        if self.stack:
            return str(self.stack.id)
        if self.granted:
            return granted_tool(self.granted.name)
        return IMPROVISED if self.improvised else ""

    @property
    def value(self) -> str:
        return f"{self.tool}:{self.action.key}"


@dataclass(frozen=True)
class Selection:
    scene: Scene
    is_pinned: bool
    """The form names its scene. Otherwise it follows the actor to wherever they are."""
    actors: Sequence[CastMember]
    character: Character
    moves: Sequence[ActionPick]
    move: ActionPick
    others: Sequence[CastMember]
    targets: tuple[CastMember, ...]
    partners: Sequence[CastMember]
    partner: CastMember | None
    lost_its_move: bool
    """What was picked is no longer there, so the form has started again."""
    action: Action
    """The move's, unless an opponent or helpers have made a plain roll into another."""

    @property
    def opponent(self) -> CastMember | None:
        return self.targets[0] if self.action.key == CONTEST else None

    @property
    def helpers(self) -> tuple[CastMember, ...]:
        return self.targets if self.action.key == TEAMWORK else ()

    @property
    def actor(self) -> Combatant:
        return self.scene.state.combatants[self.character.pk]

    @property
    def target(self) -> Combatant | None:
        return self.scene.state.combatants[self.targets[0].pk] if self.targets else None

    @property
    def is_in_the_hold(self) -> bool:
        """The action is a move against the other one in a hold, who need not be seen."""
        return self.action.key == GRAPPLE and bool(locked_with(self.scene.state, self.actor))

    def sheet(self, combatant: Combatant) -> Sheet:
        """For the traits that they can roll."""
        if combatant.id != self.character.pk:
            return sheet_in(self.scene.state, combatant.id)
        return Sheet(self.scene.state.system, self.character, combatant.figure, ())


def select(viewer: Viewer, data: QueryDict) -> Selection | None:
    """What was picked, with the actor's last choices for whatever was not or no longer can be.

    `None` means that the viewer has nobody here to act with.
    """
    pinned_id = read_id(data.get("scene"))
    found = _in_scene(viewer, pinned_id, data) if pinned_id else _anywhere(viewer, data)
    if found is None:
        return None
    scene, character, actors, cast = found
    # What was picked for someone else does not carry over.
    asked = data if drawn_for(data, character) else QueryDict()
    last, actor = character.last_choices, scene.state.combatants[character.pk]
    moves = moves_of(scene, actor)
    lost = "move" in asked and all(each.value != asked["move"] for each in moves)
    others = [each for each in cast if each.pk != actor.id]
    others.sort(key=lambda other: (other.down, other.side == actor.side))
    move = _pick_move(moves, QueryDict() if lost else asked, _usual_move(scene, actor, last))
    is_hostile = move is None or move.action.attack or move.action.key == THROW_AT
    remembered = last.get("target" if is_hostile else "receiver")
    last_target = _find(
        (each for each in others if not each.down), [remembered, last.get("target")]
    )
    named = [] if lost else _named(others, asked)
    likely = named or last_target[:1] or others[:1]
    if move is None and not named and likely and _was_just_passed_to(scene, likely[0], last):
        move = next((each for each in moves if each.action.is_plain_roll), None)
    if move is None:
        move = _opening_move(scene.state, actor, moves, likely[0].pk if likely else None)
    if move.action.key == GRAPPLE and (other := locked_with(scene.state, actor)):
        likely = others = _find(others, [other.id])
    at_nobody = move.action.target_optional and asked.get("targets") == ""
    targets = () if at_nobody else tuple(likely[: move.action.targets])
    action = move.action
    if action.is_plain_roll:
        action, targets = _in_company(scene.state, action, others, asked)
    partners = [each for each in others if move.action.partner and each not in targets]
    partners = [each for each in partners if viewer.is_gm or each.side == actor.side]
    partner = next(iter(_find(partners, [read_id(asked.get("partner"))])), None)
    scene = scene.including(
        each.pk for each in (cast_member(viewer, character), *targets, *filter(None, [partner]))
    )
    return Selection(
        scene,
        bool(pinned_id),
        actors,
        character,
        moves,
        move,
        others,
        targets,
        partners,
        partner,
        lost and str(asked["move"]).partition(":")[2] not in (GRAB, GRAPPLE, LET_GO),
        action,
    )


def _in_company(
    state: FightState, roll: Action, others: Sequence[CastMember], asked: QueryDict
) -> tuple[Action, tuple[CastMember, ...]]:
    """A plain roll is a contest if it names an opponent, or else teamwork if it names helpers."""
    rules = state.system.rolls
    for action, name in ((rules.contest, "against"), (rules.teamwork, "helpers")):
        if action and (named := _find(others, map(read_id, asked.getlist(name)))):
            return action, tuple(named if name == "helpers" else named[:1])
    return roll, ()


class _Acting(NamedTuple):
    scene: Scene
    character: Character
    actors: list[CastMember]
    cast: list[CastMember]


def _in_scene(viewer: Viewer, scene_id: int, data: QueryDict) -> _Acting | None:
    """Whoever is named, or else whoever is up, or else the first that the viewer plays."""
    if (scene := find_scene(viewer, scene_id)) is None:
        raise Http404
    cast, up = scene.cast(), scene.state.up
    if not (actors := [each for each in cast if each.mine]):
        return None
    actor = next(iter(_find(actors, [read_id(data.get("actor")), up and up.id])), actors[0])
    return _Acting(scene, viewer.campaign.characters.get(pk=actor.pk), actors, cast)


def _anywhere(viewer: Viewer, data: QueryDict) -> _Acting | None:
    """Whoever is named, or else the first that the viewer plays, in the scene where they are."""
    roster, own = roster_cast(viewer), controlled(viewer)
    actors = [each for each in roster if each.mine]
    character = own.filter(pk=read_id(data.get("actor")) or 0).first()
    if character and character.archived:
        raise Stale(f"{character} is archived.")
    if character is None and not actors:
        return None
    character = character or own.get(pk=actors[0].pk)
    if not _find(actors, [character.pk]):
        actors.append(cast_member(viewer, character))
    scene = find_scene(viewer, scene_id_of(character), [character.pk])
    if scene is None:
        return None
    return _Acting(scene, character, actors, scene.cast() if scene.id else roster)


def check_link(selection: Selection, data: QueryDict) -> None:
    """Refuse a link to one weapon or favourite, rather than open another attack in its place."""
    if "move" in data or not (data.get("holding") or FROM_FAVOURITE in data):
        return
    actor, key = selection.character, selection.move.action.key
    if data.get("holding", "") != selection.move.tool:
        raise Stale(f"{actor} no longer has the weapon for that.")
    if data.get("action", key) not in (key, ""):
        raise Stale(f"{actor} can no longer do that.")


def drawn_for(data: QueryDict, actor: Character) -> bool:
    """Whether this data is from a link, or from a form that was drawn for this actor."""
    return data.get("drawn_for", str(actor.pk)) == str(actor.pk)


def moves_of(scene: Scene, actor: Combatant) -> list[ActionPick]:
    system, house = scene.state.system, scene.state.house
    moves = [ActionPick(*use) for use in available(scene.state, actor, scene.seat).uses]
    if scene.viewer.is_gm:
        for action in system.actions:
            kinds = (kind for kind in system.item_kinds if kind.key in action.item_kinds)
            kind = next((kind for kind in kinds if kind.quick), None)
            if kind and action.targets and action.suits(None) and system.offers(action, house):
                moves.append(ActionPick(action, improvised=kind))
    return moves


def _find(members: Iterable[CastMember], ids: Iterable[Any]) -> list[CastMember]:
    by_id = {each.pk: each for each in members}
    return [by_id[pk] for pk in dict.fromkeys(i for i in ids if type(i) is int) if pk in by_id]


def _was_just_passed_to(scene: Scene, other: CastMember, last: dict[str, Any]) -> bool:
    """If so, the form must not turn by itself into an attack on them."""
    key = str(last.get("move")).partition(":")[2]
    attacked = any(each.key == key and each.attack for each in scene.state.system.actions)
    return other.pk == last.get("receiver") and not attacked


def _usual_move(scene: Scene, actor: Combatant, last: dict[str, Any]) -> object:
    owed = owed_roll(scene.state, actor)
    if owed is None and locked_with(scene.state, actor):
        return f":{GRAPPLE}"
    return f":{owed.key}" if owed else last.get("move")


def _pick_move(moves: Sequence[ActionPick], asked: QueryDict, usual: object) -> ActionPick | None:
    holding, key = asked.get("holding", ""), asked.get("action", "")
    tests: tuple[Callable[[ActionPick], object], ...] = (
        lambda move: move.value == asked.get("move"),
        lambda move: move.value == f"{holding}:{key}",
        lambda move: holding and move.value.startswith(f"{holding}:"),
        lambda move: move.action.key == key,
        lambda move: move.value == usual,
    )
    return next((move for test in tests for move in moves if test(move)), None)


def _opening_move(
    state: FightState, actor: Combatant, moves: Sequence[ActionPick], target_id: int | None
) -> ActionPick:
    """The first weapon that reaches. An only sword is not thrown, even if nothing else reaches."""
    attacks = [move for move in moves if move.action.attack and not move.improvised]
    attacks = [move for move in attacks if move.action.key != GRAB]
    reaches = {move.value: _reach(state, actor, move) for move in attacks}
    usual: list[ActionPick] = []
    for stack, group in groupby(attacks, lambda move: move.stack):
        ways = sorted((m for m in group if reaches[m.value]), key=lambda m: reaches[m.value])
        usual += ways if stack and stack.quantity != 1 else ways[:1]
    target = state.combatants.get(target_id or 0)
    distance = (target and state.gap(actor, target).distance) or 0
    able = [move for move in usual if reaches[move.value] >= distance]
    return (able or usual or attacks or moves)[0]


def _reach(state: FightState, actor: Combatant, move: ActionPick) -> float:
    """How far an attack goes, or 0 if they cannot make it at all."""
    figure, gear = actor.figure._replace(marks={}), move.stack.gear if move.stack else move.granted
    attempt = Attempt(figure, move.action.situation(), state.house, gear, (state.system.nobody,))
    try:
        plan = move.action.plan(attempt)
    except InputError:
        return 0
    return plan.rings[-1].distance if plan.rings and not plan.refusals else 0


def _named(others: Sequence[CastMember], asked: QueryDict) -> list[CastMember]:
    return _find(others, map(read_id, asked.getlist("targets") + asked.getlist("also")))
