"""What players are sent does not depend on what they may not know. The walk looks for the words."""

import pytest

from campaign.journal.models import Entry
from tests.access.forms import find_forms
from tests.access.routes import GM, ROUTES, THROW, Route
from tests.access.visits import undone
from tests.access.world import SECRET

AIMED_AT_THE_FOE = [
    Route("actions:new", {"owner"}, THROW),
    Route("actions:new", {"owner"}, THROW.replace("action=throw", "action=other")),
]
SEARCHES = [
    Route(name, {"owner"}, "search=Sek&q=Sek&kind=" + kind)
    for name in ("journal:log", "journal:export", "characters:roster")
    for kind in ("", "edit")
]


def read_everything(world, visitors):
    pages = {}
    for route in ROUTES + AIMED_AT_THE_FOE + SEARCHES:
        if "owner" in route.who and "campaign_id" in route.parameters:
            pages[route.url(world)] = visitors.visit("owner", "GET", route.url(world)).steady_text
    return pages


def change_the_secrets(world):
    for npc in (world.foe, world.lurker, world.plotter):
        npc.refresh_from_db()
        npc.traits, npc.experience, npc.counters = npc.traits | world.traits(5), 77, {}
        npc.standing_answer = "dodge"
        npc.save()
        npc.holdings.update(retired=True)
    world.campaign.characters.update(gm_notes="")
    combatants = world.fight.combatants
    combatants.filter(hidden=True).update(x=0, y=0, side=3, initiative=99)
    for each in combatants.filter(character__is_npc=True):
        each.hand = each.hand and ["A♠", "A♥"]
        each.save()
    world.prepared.combatants.update(x=7, y=7)
    Entry.objects.update(text="", detail={})
    Entry.objects.filter(hidden=True).update(public_text="Other words", public_detail={})


def test_changing_every_secret_changes_nothing_that_a_player_gets(every_system, world, visitors):
    before = read_everything(world, visitors)
    assert SECRET not in "".join(before.values())
    change_the_secrets(world)
    for url, text in read_everything(world, visitors).items():
        assert text == before[url], url


SECRET_SUBJECTS = {
    "a hidden combatant": {
        "character_id": "{w.lurker.pk}",
        "holding_id": "{w.lurkers_weapon.pk}",
        "combatant_id": "{w.hidden_combatant.pk}",
        "act_id": "{w.unseen_attack.pk}",
    },
    "a prepared encounter": {
        "encounter_id": "{w.prepared.pk}",
        "scene_id": "{w.prepared.pk}",
        "combatant_id": "{w.plotters_combatant.pk}",
        "act_id": "{w.rehearsal.pk}",
    },
}
# These are how a GM tells the players.
REVEALING = ("/begin/", "/reveal/", "/switch/revealed/", "/give/", "/drop/")


@pytest.mark.parametrize("subject", SECRET_SUBJECTS)
def test_nothing_else_that_a_gm_does_to_a_secret_tells_the_players(subject, world, visitors):
    instead = SECRET_SUBJECTS[subject]
    routes = [each for each in ROUTES if each.who >= GM and each.parameters & set(instead)]
    forms = find_forms(world, visitors, "gm", routes, **instead)
    posts = {each.path(world, **instead): {} for each in routes}
    posts |= {form.url: form.data for form in forms if form.method == "POST"}
    names = ("journal:export", "actions:prompts", "encounters:board")
    changes = 0
    for url, data in posts.items():
        with undone():
            if any(part in url for part in REVEALING):
                continue
            if visitors.send("gm", "POST", url, data).changed:
                changes += 1
                for name in names:
                    seen = visitors.send("owner", "GET", Route(name).url(world)).text
                    assert SECRET.lower() not in seen.lower(), (url, name)
    assert changes >= 8


def test_an_overruled_refusal_does_not_tell_players_how_far_an_npc_throws(world):
    entry = world.throw(world.gm, world.foes_weapon, world.lurker, world.fight, distance=999).entry
    assert "yards at most" in str(entry.detail["notes"])
    assert entry.public_detail["notes"] == ["The GM overruled the rules."]
