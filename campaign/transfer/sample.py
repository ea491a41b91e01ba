"""A campaign that is ready to play. Each system's is a file in `samples/`, named by its key."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer
from campaign.campaigns.operations import create_campaign
from campaign.characters.models import Character
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival, create_encounter
from campaign.journal.operations import add_note
from campaign.transfer.described import create_described, lay_described
from campaign.transfer.sample_maps import add_map
from rules import registry
from rules.schema import Json
from rules.system import RuleSystem

FOLDER = Path(__file__).parent / "samples"


class Sample(NamedTuple):
    viewer: Viewer
    first_action: Json
    """The action form's query, for a new user's first throw."""


@transaction.atomic
def set_up_sample(user: User, system_key: str) -> Sample:
    script = _script(registry.system(system_key))
    viewer = create_campaign(user, script["name"], system_key)
    cast = {each["name"]: create_described(viewer.campaign, each) for each in script["characters"]}
    arrivals = [Arrival(each, Side.FOES if each.is_npc else Side.PARTY) for each in cast.values()]
    kept, placed = add_map(viewer.campaign, arrivals)
    fight = create_encounter(viewer, script.get("encounter", "A first fight"), placed, kept=kept)
    lay_described(viewer.campaign, fight.pk, script.get("lying", ()))
    add_note(viewer, script["opening"])
    return Sample(viewer, _first_action(script.get("first"), cast))


def _script(system: RuleSystem) -> Json:
    path = FOLDER / f"{system.key}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else _generic_script(system)


def _generic_script(system: RuleSystem) -> Json:
    """Four ordinary people, armed for an attack, with a knife to throw if the game has one."""
    script: Json = {"name": f"{system.name} sample", "opening": "Two against two. Who moves first?"}
    gear = []
    for action in sorted(system.actions, key=lambda action: action.key != "throw"):
        fitting = [each for each in system.catalogue if each.kind in action.item_kinds]
        if action.attack and fitting:
            weapon = max(fitting, key=lambda each: "knife" in each.key)
            gear = [{"name": weapon.name, "kind": weapon.kind, "quantity": 3, "equipped": True}]
            script["first"] = {"actor": "Hero", "action": action.key, "target": "Rival"}
            break
    npcs = {"Hero": False, "Friend": False, "Rival": True, "Thug": True}
    cast = [{"name": name, "is_npc": npc, "gear": gear} for name, npc in npcs.items()]
    return script | {"characters": cast}


def _first_action(first: Json | None, cast: Mapping[str, Character]) -> Json:
    """It is done with the first thing in the actor's gear."""
    if first is None:
        return {}
    actor = cast[first["actor"]]
    return {
        "actor": actor.pk,
        "holding": actor.holdings.earliest("id").pk,
        "action": first["action"],
        "targets": cast[first["target"]].pk,
        **first.get("options", {}),
    }
