"""This edition's figures for making and raising a character."""

from rules.pool import making
from rules.sheets.creation import Allowance, Creation
from rules.sheets.experience import Advancement, flat


def _allowance(kind: str) -> Allowance:
    return making.allowance(kind, merits=10 if kind in ("vampire", "werewolf") else 7, fifth_dot=1)


CREATION = Creation(making.start, _allowance)
ADVANCEMENT = Advancement(
    making.costs(
        attribute=flat(4),
        skill=flat(2),
        specialty=flat(1),
        merit=flat(1),
        morality=flat(2),
        willpower=flat(1),
        in_clan=flat(3),
        out_of_clan=flat(4),
    ),
    beats_a_point=5,
)
