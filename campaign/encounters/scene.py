"""The table, as the action form sees it."""

from collections.abc import Mapping, Sequence

from campaign.actions.scenes import Party, Scene, Spot, takes_a_turn
from campaign.campaigns.access import Viewer
from campaign.characters.access import controlled
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet
from campaign.encounters import cards
from campaign.encounters.grid import short_of
from campaign.encounters.models import Combatant, Gap, Presence, State, Turn
from campaign.encounters.sitting import store_marks
from campaign.encounters.table import Apart, Table, find_table, sees, square
from campaign.journal.changes import ChangeSet
from rules.actions import Action
from rules.schema import Json
from rules.turns import ByPhases


class TableScene(Scene):
    def __init__(self, viewer: Viewer, table: Table) -> None:
        super().__init__(viewer)
        self.id = table.encounter.pk
        self.encounter = table.encounter
        self.table = table
        self.deals_cards = isinstance(self.table.system.turns, ByPhases)

    def cast(self) -> Sequence[Character]:
        return [each.character for each in self.table.seen_by(self.viewer)]

    def sheets(self, characters: Sequence[Character]) -> list[Sheet]:
        by_character = {each.character_id: each for each in self.table.everyone}
        return [self.table.sheet(by_character[each.pk]) for each in characters]

    def opponents_first(self, actor: Character, others: Sequence[Character]) -> list[Character]:
        sides = {each.character_id: each.side for each in self.table.everyone}
        return sorted(others, key=lambda other: sides.get(other.pk) == sides.get(actor.pk))

    def up_next(self) -> Character | None:
        up = self.table.up
        return up.character if up and sees(self.viewer, up) else None

    def hides(self, character: Character) -> bool:
        combatant = self._find(character)
        return self.encounter.state == State.PREPARED or bool(combatant and combatant.hidden)

    def bars(self, actor: Character, action: Action) -> str | None:
        if self.encounter.state == State.ENDED:
            return "This encounter has ended."
        if not takes_a_turn(action):
            return None
        if self.deals_cards and self.encounter.round and not cards.next_phase(self.table):
            return "Bets open when the next hands are dealt."
        if self.viewer.is_gm:
            return None
        if self.encounter.state != State.RUNNING:
            return "This encounter is paused."
        combatant = self._find(actor)
        if not (self.deals_cards or (combatant and combatant.turn == Turn.UP)):
            return f"It is not {actor}'s turn."
        return None

    def marks(self, character: Character) -> Mapping[str, int]:
        combatant = self._find(character)
        return dict(combatant.marks) if combatant else {}

    def store_marks(
        self, changes: ChangeSet, character: Character, marks: Mapping[str, int]
    ) -> None:
        if combatant := self._find(character):
            store_marks(changes, combatant, marks)

    def suggests(self, party: Party) -> Json:
        apart = self.table.apart(*pair) if (pair := self._pair(party)) else Apart()
        distance = {} if apart.distance is None else {"distance": apart.distance}
        return distance | {"band": apart.band or None}

    def dictates(self, party: Party, action: Action) -> Json:
        actor = self._find(party.actor)
        if not (self.deals_cards and actor and actor.hand):
            return {}
        rules = cards.rules_of(self.table)
        phase = cards.next_phase(self.table) or rules.phases[-1]
        partner = party.partner and self._find(party.partner)
        shared = self.encounter.shared_cards
        bet = rules.bet(phase.key, actor.hand, shared, partner.hand if partner else ())
        return bet if all(map(action.field, bet)) else {}

    def remember(self, changes: ChangeSet, party: Party, situation: Json) -> None:
        if "distance" not in situation or not (pair := self._pair(party)):
            return
        said = Apart(situation["distance"], situation.get("band") or "")
        if said != self.table.apart(*pair):
            one, other = sorted(pair, key=lambda each: each.pk)
            gap = self.table.gap(one, other) or Gap.objects.get_or_create(one=one, other=other)[0]
            for field, value in said._asdict().items():
                changes.set(gap, field, value, label=f"{one} to {other}: {field}")

    def landing(self, party: Party, short_by: float) -> Spot:
        if not (self.encounter.has_map and (pair := self._pair(party))):
            return Spot()
        thrower, target = map(square, pair)
        spot = short_of(thrower, target, short_by / self.encounter.scale)
        there = [each.character for each in self.table.combatants if square(each) == spot]
        throwers = (party.actor, party.partner)
        # The target was missed, even if a coarse map rounds the shortfall to nothing.
        bystanders = (each for each in there if each not in (*throwers, party.targets[0]))
        return Spot(spot.x, spot.y, next(bystanders, None))

    def _find(self, character: Character) -> Combatant | None:
        return next((c for c in self.table.everyone if c.character_id == character.pk), None)

    def _pair(self, party: Party) -> tuple[Combatant, Combatant] | None:
        actor = self._find(party.actor)
        target = self._find(party.targets[0]) if party.targets else None
        return (actor, target) if actor and target and actor != target else None


def find_scene(viewer: Viewer, scene_id: int | None, actor_id: int | None) -> Scene | None:
    if scene_id is not None:
        table = find_table(viewer, scene_id)
        return TableScene(viewer, table) if table else None
    encounter = viewer.campaign.encounters.filter(
        state=State.RUNNING,
        combatants__character__in=controlled(viewer).filter(pk=actor_id or 0),
        combatants__presence=Presence.PRESENT,
    ).first()
    return TableScene(viewer, Table(encounter)) if encounter else None
