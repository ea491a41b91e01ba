"""Which of a Discipline's two prices a vampire pays."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.sheets.experience import Cost, Price
from rules.sheets.profile import TraitList, names


def discipline_costs(
    listed: TraitList, clans: Mapping[str, str], *, in_clan: Price, out_of_clan: Price
) -> tuple[Cost, ...]:
    """`clans` has each one's Disciplines. Anyone of another clan, or of none, picks a price."""
    known = {clan.casefold(): names(each.casefold()) for clan, each in clans.items()}

    def applies(wanted: bool, profile: Mapping[str, Any], discipline: str) -> bool:
        theirs = known.get(profile.get("clan", "").casefold())
        return theirs is None or (discipline.casefold() in theirs) == wanted

    row = partial(Cost, title=listed.title, of=(listed.key,))
    return (
        row("in_clan", price=in_clan, note="in clan", applies=partial(applies, True)),
        row("out_of_clan", price=out_of_clan, note="out of clan", applies=partial(applies, False)),
    )
