"""What a thrower has to beat."""

from typing import NamedTuple

from rules.actions import Ring
from rules.asks import Modifier, Sum
from rules.dice import term
from rules.figures import Figure
from rules.foregone import table
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import SHAPES, SIZES, Thing
from rules.foregone.sheet import PAIR_INCREASE, level


class Column(NamedTuple):
    """One thrower's column of the break table."""

    difficulty: Sum
    changes: tuple[Modifier, ...]
    """To the break that is read."""
    cells: table.Table
    between_rows: str

    def at(self, distance: float) -> int | None:
        """The break, or `None` out of range."""
        cell = self._cell(distance)
        return None if cell is None else cell + sum(each.value for each in self.changes)

    def explained(self, distance: float) -> Sum:
        """The break as its terms. Out of range it is the hardest, for a GM who overrules."""
        cell = self._cell(distance)
        where = f"Distance {distance:g} at difficulty {self.difficulty.total}"
        read = Modifier("Out of range", table.HARDEST) if cell is None else Modifier(where, cell)
        return Sum("Break", (read, *self.changes))

    def _cell(self, distance: float) -> int | None:
        return table.look_up(self.cells, distance, self.difficulty.total, self.between_rows)


def columns_for(
    throwers: tuple[Figure, ...], thing: Thing, house: HouseRules
) -> tuple[Column, ...]:
    paired = len(throwers) > 1
    size = (paired and SIZES[thing.size].paired_as) or thing.size
    increase = sum(PAIR_INCREASE[level(each)] for each in throwers) if paired else 0
    cells = table.changed(house.breaks)

    def column(thrower: Figure) -> Column:
        terms = (
            Modifier(thing.shape.title(), SHAPES[thing.shape]),
            Modifier(SIZES[size].label, SIZES[size].difficulty),
            Modifier("Throwing", -house.modifier(thrower)),
        )
        under_one = max(0, 1 - sum(each.value for each in terms))
        difficulty = Sum("Difficulty", tuple(filter(None, (*terms, term("At least 1", under_one)))))
        changes = (
            term("Paired throw", increase),
            term("Difficulty under 1", -under_one if house.spare_skill_counts else 0),
        )
        return Column(difficulty, tuple(filter(None, changes)), cells, house.between_rows)

    return tuple(map(column, throwers))


def rings(columns: tuple[Column, ...]) -> tuple[Ring, ...]:
    """Each row of the table that every thrower can reach."""
    edges = table.edges(columns[0].between_rows)
    rows = {edge: [column.at(edge) for column in columns] for edge in edges}
    return tuple(
        Ring(f"Break {' and '.join(map(str, breaks))}", row)
        for row, breaks in rows.items()
        if None not in breaks
    )
