"""The definitions of one campaign, or those of the site for one game."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.rulebooks.loading import rulebook_from
from campaign.rulebooks.models import OwnDefinition
from campaign.ui.folding import fold
from rules.powers.checks import describe, flaw_in
from rules.powers.definitions import Definition
from rules.powers.rulebook import Rulebook
from rules.system import RuleSystem

Address = tuple[str, str]
"""A definition's kind and key."""


class ListedDefinition(NamedTuple):
    definition: Definition
    row: OwnDefinition | None
    """This scope's own, if it has one."""
    usual: Definition | None
    """What the site or the game has, which that row overrides."""
    from_site: bool


@dataclass(frozen=True)
class RulebookScope:
    """It reads its rows once, so make a new one after taking a lock."""

    system: RuleSystem
    campaign: Campaign | None = None

    def url(self, view: str = "list", **kwargs: object) -> str:
        where = (
            {"campaign_id": self.campaign.pk} if self.campaign else {"system_key": self.system.key}
        )
        return reverse(f"rulebooks:{view}", kwargs={**where, **kwargs})

    @property
    def campaign_id(self) -> int | None:
        return self.campaign.pk if self.campaign else None

    @cached_property
    def rows(self) -> list[OwnDefinition]:
        """With a campaign, the site's too."""
        return list(OwnDefinition.objects.known_to(self.system.key, self.campaign_id))

    @cached_property
    def own_rows(self) -> dict[Address, OwnDefinition]:
        return {(r.kind, r.key): r for r in self.rows if r.campaign_id == self.campaign_id}

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook_from(self.system, self.rows)

    @cached_property
    def listings(self) -> dict[Address, ListedDefinition]:
        """All that has not been removed, in the order of their names."""
        found = {
            (each.tag, each.key): ListedDefinition(each, None, each, from_site=False)
            for each in self.system.rulebook.built_in
        }
        for row in self.rows:
            if row.removed:
                continue
            address, definition = (row.kind, row.key), row.definition
            if row.campaign_id != self.campaign_id:
                found[address] = ListedDefinition(definition, None, definition, from_site=True)
            else:
                usual = found[address].definition if address in found else None
                found[address] = ListedDefinition(definition, row, usual, from_site=False)
        return dict(sorted(found.items(), key=lambda pair: fold(pair[1].definition.name)))

    @property
    def removed(self) -> list[OwnDefinition]:
        return [row for row in self.own_rows.values() if row.removed]

    def sentence(self, definition: Definition) -> str:
        return describe(self.system, self.rulebook, definition)

    def is_sound(self, definition: Definition) -> bool:
        """Whether all that it refers to is there. If not, it has no effect."""
        return flaw_in(self.system, self.rulebook, definition) is None
