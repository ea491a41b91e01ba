"""A table's own powers, pools and conditions, in a campaign's file and in a character's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign
from campaign.rulebooks.operations import MAX_ROWS, put
from campaign.rulebooks.scopes import RulebookScope
from rules.errors import InputError
from rules.fields import Flag
from rules.figures import Figure
from rules.powers.checks import flaw_in, needs, read_rulebook
from rules.powers.definitions import DEFINITIONS, Definition, Pool, Power, dump_definition
from rules.powers.fields import read_typed
from rules.powers.rulebook import has_power, is_for
from rules.schema import Json, as_object
from rules.system import RuleSystem

KEY = "definitions"


class FileDefinition(NamedTuple):
    definition: Definition
    shared: bool
    """It came from the site."""
    removed: bool


def dump_for_campaign(campaign: Campaign) -> list[Json]:
    """Its own, and those of the site's that it plays by."""
    scope = RulebookScope(campaign.system, campaign)
    shared = [each.definition for each in scope.listings.values() if each.from_site]
    return [
        *(dump_definition(each) | {"shared": True} for each in shared),
        *(row.json | {"removed": row.removed} for row in scope.own_rows.values()),
    ]


def load_for_campaign(system: RuleSystem, rows: Iterable[Json]) -> list[FileDefinition]:
    """What one refers to may be gone, as it may in a campaign, but the game must know the rest."""
    loaded: list[FileDefinition] = []
    for number, row in enumerate(rows, start=1):
        if number > 2 * MAX_ROWS or not system.rulebook.built_in:
            raise InputError("", "there are more than this game has room for")
        given = as_object(row)
        flags = [Flag("", key=key).clean(given.pop(key, False)) for key in ("shared", "removed")]
        loaded.append(FileDefinition(read_typed(DEFINITIONS, given, f"row {number}"), *flags))
    rulebook = system.rulebook.with_own(each.definition for each in loaded)
    for each in loaded:
        if flaw := flaw_in(system, rulebook, each.definition, ignoring=("pool", "condition")):
            raise flaw.under(each.definition.key)
    return loaded


def place_in_campaign(campaign: Campaign, loaded: Sequence[FileDefinition]) -> list[str]:
    """Have a new campaign play as the file's did. Returns sentences on where this site differs."""
    if not campaign.system.rulebook.built_in:
        return []
    scope = RulebookScope(campaign.system, campaign)
    here = {each.definition for each in scope.listings.values()}
    kept = [
        each for each in loaded if not (each.removed or (each.shared and each.definition in here))
    ]
    wanted = {(each.definition.tag, each.definition.key) for each in loaded if not each.removed}
    # Where only this site changes one of the game's, the campaign goes on with the game's.
    unchanged = [
        each
        for each in campaign.system.rulebook.built_in
        if each not in here and (each.tag, each.key) not in wanted
    ]
    if removed := [each.definition for each in loaded if each.removed]:
        put(scope, removed, removed=True)
    if kept or unchanged:
        put(RulebookScope(campaign.system, campaign), [*(e.definition for e in kept), *unchanged])
    names = [*(each.definition.name for each in kept if each.shared), *(e.name for e in unchanged)]
    remark = "Not the same among this site's powers and conditions, so now the campaign's own"
    return [f"{remark}: {', '.join(names)}."] if names else []


def dump_for_character(figure: Figure) -> list[Json]:
    """The table's own that are theirs, with whatever those refer to."""
    own = figure.rulebook.own
    theirs = with_needs([each for each in own if _is_theirs(figure, each)], own)
    return [dump_definition(each) for each in own if each in theirs]


def with_needs(wanted: Iterable[Definition], own: Sequence[Definition]) -> list[Definition]:
    """These, and then those of `own` that they refer to, however indirectly."""
    found = list(wanted)
    for each in found:
        found.extend([other for other in own if other not in found and needs(each, other)])
    return found


def _is_theirs(figure: Figure, definition: Definition) -> bool:
    if isinstance(definition, Pool):
        return is_for(figure, definition.kinds)
    if isinstance(definition, Power):
        return has_power(figure, definition) or definition.key in dict(figure.learned)
    return figure.has_condition(definition.key)


def load_for_character(viewer: Viewer, data: object) -> tuple[list[Definition], list[str]]:
    """Those that the campaign lacks, and remarks. A character's file changes none that it has."""
    system = viewer.campaign.system
    scope = RulebookScope(system, viewer.campaign)
    new: list[Definition] = []
    different: list[Definition] = []
    removed: list[Definition] = []
    for each in dict.fromkeys(read_rulebook(system, data).own):
        address = each.tag, each.key
        if address in scope.listings:
            different += [each] * (scope.listings[address].definition != each)
        elif not isinstance(each, Pool) and each.key in scope.rulebook.lasting:
            different.append(each)
        else:
            (removed if address in scope.own_rows else new).append(each)
    waiting = "Of no effect until a GM restores them, under Powers and conditions"
    remarks = {
        "Added to this campaign's powers and conditions": new if viewer.is_gm else [],
        waiting: removed if viewer.is_gm else removed + new,
        "Different in this campaign, whose own version counts": different,
    }
    return new, [f"{k}: {', '.join(e.name for e in each)}." for k, each in remarks.items() if each]


def place_for_character(viewer: Viewer, definitions: Sequence[Definition]) -> None:
    """A player cannot change the rules, so theirs wait for a GM among the removed ones."""
    if definitions:
        scope = RulebookScope(viewer.campaign.system, viewer.campaign)
        put(scope, definitions, removed=not viewer.is_gm)
