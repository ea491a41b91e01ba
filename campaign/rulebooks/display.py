"""A scope's definitions, arranged for their list."""

from typing import NamedTuple

from campaign.rulebooks.scopes import ListedDefinition, RulebookScope
from rules.powers.checks import choices
from rules.powers.definitions import DEFINITIONS, Definition


class RulebookLine(NamedTuple):
    definition: Definition
    sentence: str
    who: str
    edit_url: str
    listing: ListedDefinition
    remove_url: str
    is_sound: bool


class RulebookSection(NamedTuple):
    kind: str
    add_url: str
    own: list[RulebookLine]
    """What the site or the campaign has made or changed."""
    built_in: list[RulebookLine]


def sections(scope: RulebookScope) -> list[RulebookSection]:
    found = {
        kind: RulebookSection(kind, scope.url("add", kind=kind), [], []) for kind in DEFINITIONS
    }
    kinds = dict(choices(scope.system, scope.rulebook, "kind"))
    for (kind, key), listing in scope.listings.items():
        definition, is_own = listing.definition, bool(listing.row or listing.from_site)
        line = RulebookLine(
            definition,
            scope.sentence(definition),
            ", ".join(kinds[each] for each in definition.kinds),
            scope.url("edit", kind=kind, key=key),
            listing,
            scope.url("remove", kind=kind, key=key),
            not is_own or definition in scope.rulebook.own,
        )
        (found[kind].own if is_own else found[kind].built_in).append(line)
    return list(found.values())


def removed_lines(scope: RulebookScope) -> list[tuple[str, str, str]]:
    """The name of each, its sentence, and the address that restores it."""
    return [
        (str(row), scope.sentence(row.definition), scope.url("restore", kind=row.kind, key=row.key))
        for row in scope.removed
    ]
