"""This edition's figures for making and raising a character."""

from rules.pool import making
from rules.sheets.creation import Creation
from rules.sheets.experience import Advancement, flat, new_times

CREATION = Creation(making.start, lambda kind: making.allowance(kind, merits=7, fifth_dot=2))
ADVANCEMENT = Advancement(
    making.costs(
        attribute=new_times(5),
        skill=new_times(3),
        specialty=flat(3),
        merit=new_times(2),
        morality=new_times(3),
        willpower=flat(8),
        in_clan=new_times(5),
        out_of_clan=new_times(7),
    )
)
