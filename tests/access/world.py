"""A campaign in mid-fight, with one of everything that a URL can name and a secret in each place.

Every name ends in markup, which must stay text. Each table of each world has its own range of ids,
so an id found on a page says what it names, and has a twin in any other world.
"""

import re
from dataclasses import replace

from django.apps import apps
from django.db import connection
from django.db.models import Max
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.text import slugify

from campaign.accounts.links import reset_path
from campaign.actions import operations as actions
from campaign.actions.posts import read_request
from campaign.campaigns.access import Viewer
from campaign.campaigns.operations import create_campaign, invite
from campaign.characters.creation import create_character
from campaign.characters.entries import Counter, Favourite, Merit, OwnTrait
from campaign.characters.inventory import add_holding
from campaign.characters.operations import traits
from campaign.characters.operations.editor import editing
from campaign.encounters import roster
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival
from campaign.equipment import importing
from campaign.equipment.lists.reader import rows_of
from campaign.equipment.scopes import CatalogueScope
from campaign.journal.operations import add_note
from campaign.library import maps, npcs, powers
from campaign.library import operations as library
from campaign.odds.lab import chunks, questions
from campaign.rulebooks.operations import put
from campaign.rulebooks.scopes import RulebookScope
from rules.fields import Dots, Text
from rules.powers.definitions import Power
from rules.turns import ByInitiative
from tests import steps
from tests.conftest import make_user
from tests.images.pictures import stored_image
from tests.items import add_item
from tests.notes.pages import illustrated

MARKUP = "<xss>\"'z~{{6|add:7}}{actor}%s"
SECRET = "Sekrit"
"""In whatever no player may read."""
OWNERS, ALLYS = "Ownersdiary", "Allysdiary"
"""In each player's own notes."""

ID = re.compile(r"(?<![\d.])[1-9]\d{6,7}(?!\d)")
IDS_PER_TABLE, IDS_PER_WORLD = 1000, 100_000


def numbered_models():
    return [model for model in apps.get_models() if model._meta.pk.name == "id"]


def first_free_id():
    highest = max(m._base_manager.aggregate(n=Max("pk"))["n"] or 0 for m in numbered_models())
    return (highest // 1_000_000 + 1) * 1_000_000


def _number_rows_from(first):
    with connection.cursor() as cursor:
        for place, model in enumerate(numbered_models()):
            row = [model._meta.db_table, first + place * IDS_PER_TABLE]
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", row[:1])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", row)
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", row)


class World:
    def __init__(self, system_key, label, first_id):
        self.label, self.first_id = label, first_id
        _number_rows_from(first_id)
        self._seat_people(system_key)
        self._add_equipment()
        self._add_powers()
        self._make_characters()
        self._start_fight()
        self._act()
        self._prepare()
        self.run = questions.ask_encounter(self.gm, self.prepared, fresh=False)
        while chunk := chunks.claim():
            chunks.complete(chunk)

    @property
    def system(self):
        return self.campaign.system

    def named(self, name):
        return f"{name} {self.label} {MARKUP}"

    def traits(self, dots):
        rated = {key: each for key, each in self.system.traits.items() if isinstance(each, Dots)}
        return {key: max(each.default, min(dots, each.high)) for key, each in rated.items()}

    def ids_in(self, text):
        ids = map(int, ID.findall(text))
        return [each for each in ids if 0 <= each - self.first_id < IDS_PER_WORLD]

    def _seat_people(self, system_key):
        user = make_user(f"gm_{self.label}")
        self.gm = create_campaign(user, self.named("Night Shift"), system_key)
        self.campaign = self.gm.campaign
        self.section = slugify(self.system.trait_groups[0].section)
        self.seat, other_seat = (
            self.campaign.memberships.create(user=make_user(f"{name}_{self.label}"))
            for name in ("owner", "other")
        )
        self.owner = Viewer(self.seat.user, self.campaign, is_gm=False)
        self.other = Viewer(other_seat.user, self.campaign, is_gm=False)
        self.invitation = invite(self.campaign, "player", 7)
        self.uid, self.reset_token = reset_path(other_seat.user).split("/")[2:4]

    def _add_equipment(self):
        attack = next(each for each in self.system.actions if each.key == "throw")
        self.starter = next(s for s in self.system.catalogue if s.kind in attack.item_kinds)
        kind, stats = self.starter.kind, self.starter.stats
        self.item = add_item(self.campaign, kind, self.named("Dart"), stats, self.named("Sharp"))
        listed = f"Name\tDamage\tSize\n{MARKUP}\t{MARKUP}\t1\n"
        rows = rows_of(self.system, listed.encode())
        scope, site = CatalogueScope.of(self.campaign), CatalogueScope(self.system)
        self.previewed, self.imported, self.site_previewed, self.site_imported = (
            importing.begin(each, None, SECRET if each.campaign else "A list", rows)
            for each in (scope, scope, site, site)
        )
        for batch in (self.imported, self.site_imported):
            batch.state = importing.State.APPLIED
            batch.save()

    def _add_powers(self):
        for campaign, name in ((None, MARKUP), (self.campaign, f"{SECRET} {self.label}")):
            power = Power(key="own", name=name[:40], kinds=("mage",))
            if self.system.rulebook.built_in:
                put(RulebookScope(self.system, campaign), [power])

    def _make_characters(self):
        self.hero, self.weapon = self._character("Hero", OWNERS, player=self.owner.user)
        self.ally, self.allys_weapon = self._character("Ally", ALLYS, player=self.other.user)
        self.foe, self.foes_weapon = self._character("Foe", SECRET, is_npc=True)
        self.lurker, self.lurkers_weapon = self._character(f"{SECRET} spy", SECRET, is_npc=True)
        self.plotter, self.plotters_weapon = self._character(f"{SECRET} boss", SECRET, is_npc=True)
        for starter in {each.kind: each for each in self.system.catalogue}.values():
            add_holding(
                self.hero, name=self.named(starter.kind), kind=starter.kind, stats=starter.stats
            )
        self.lurkers_dart = add_holding(self.lurker, self.item, quantity=9)
        self.dropped = self.campaign.holdings.create(name=self.named("Coin"))

    def _character(self, name, private, **fields):
        words = self.named(private)
        group = next((each.key for each in self.system.trait_groups if each.extendable), None)
        character = create_character(
            self.campaign,
            self.named(name),
            self.traits(3),
            concept=words if fields.get("is_npc") else self.named("Drifter"),
            counters={"own": Counter(words, 3).as_json()},
            merits={"own": Merit(words, note=words).as_json()},
            own_traits={"own": OwnTrait(words, group, 1).as_json()} if group else {},
            favourites={"own": Favourite(words, "action=roll").as_json()},
            profile={k: words[:60] for k, f in self.system.details.items() if isinstance(f, Text)},
            portrait=stored_image(self.campaign),
            **fields,
        )
        for field, text in {"notes": words, "gm_notes": self.named(SECRET)}.items():
            with editing(self.gm, character.pk) as editor:
                traits.set_details(editor, {field: text})
        thing = {"name": words, "kind": self.starter.kind, "stats": self.starter.stats}
        thing = thing if character.is_npc else {"item": self.item}
        return character, add_holding(character, quantity=9, equipped=True, **thing)

    def _start_fight(self):
        party = [Arrival(self.hero), Arrival(self.ally)]
        foes = [Arrival(self.foe, Side.FOES), Arrival(self.lurker, Side.FOES, hidden=True)]
        self.fight = roster.create_encounter(self.gm, self.named("Docks"), party + foes)
        self.fight_url = self.fight.get_absolute_url()
        ambush = [Arrival(self.hero), Arrival(self.plotter, Side.FOES)]
        self.prepared = roster.create_encounter(self.gm, self.named(f"{SECRET} ambush"), ambush)
        self.kept = self.campaign.maps.create(name=self.named(f"{SECRET} lair"))
        for each in (self.fight, self.prepared, self.kept):
            each.plan = stored_image(self.campaign)
            each.save(update_fields=["plan"])
        steps.begin(self.gm, self.fight)
        self.combatant, self.allys_combatant, self.foes_combatant, self.hidden_combatant = (
            self.fight.combatants.all()
        )
        self.plotters_combatant = self.prepared.combatants.last()
        if isinstance(self.system.turns, ByInitiative):
            steps.step_in(self.gm, self.fight, self.combatant.pk)
        self.lying = self.campaign.holdings.create(
            name=self.named("Brick"), scene=self.fight, x=1, y=1
        )
        self.hidden_note = add_note(self.gm, self.named(SECRET), hidden=True, scene=self.fight.pk)

    def _act(self):
        self.unseen_attack = self.throw(self.gm, self.lurkers_dart, self.ally, self.fight)
        self.rehearsal = self.throw(self.gm, self.plotters_weapon, self.hero, self.prepared)
        self.hidden_roll = self.roll(self.gm, self.plotter, hidden="on")
        self.hidden_waiting = self.roll(self.gm, self.plotter, hidden="on", real_dice="on")
        self.rolled = self.roll(self.owner, self.hero, scene=self.fight.pk)
        self.waiting = self.roll(self.owner, self.hero, real_dice="on")
        self.campaign.confirm_results = True
        self.unconfirmed = self.throw(
            self.gm, self.weapon, self.plotter, self.prepared, phase="river"
        )
        self.campaign.confirm_results = False

    def _prepare(self):
        self.handout, self.handout_image = illustrated(self.gm, self.named("Letter"), shown=True)
        self.plot, self.plot_image = illustrated(self.gm, self.named(SECRET))
        scope = powers.scope_of(self.gm)
        self.saved_npc, self.saved_map, self.saved_power = (
            library.save(self.gm, f"{SECRET} {MARKUP}", contents)
            for contents in (
                npcs.contents_of(self.gm, self.plotter),
                maps.contents_of(self.gm, self.kept),
                powers.contents_of(scope, Power(key="saved", name=SECRET)),
            )
        )

    def roll(self, viewer, actor, **options):
        return self.begin(viewer, actor, ":roll", pool=3, **options)

    def throw(self, viewer, holding, target, scene=None, **options):
        options |= {"targets": target.pk, "scene": scene.pk if scene else ""}
        options = {"response": "none"} | options if self._may_ignore() else options
        return self.begin(viewer, holding.character, f"{holding.pk}:throw", **options)

    def _may_ignore(self):
        response = self.system.action("throw").field("response")
        return response is not None and "none" in dict(response.options)

    def begin(self, viewer, actor, move, **options):
        sent = QueryDict(urlencode({"scene": "", "actor": actor.pk, "move": move, **options}))
        request = read_request(viewer, sent)
        return actions.begin(viewer, request.scene.id, replace(request.command, overrule=True))
