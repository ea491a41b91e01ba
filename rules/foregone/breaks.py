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
    increase: int
    cells: table.Table
    between_rows: str

    def at(self, distance: float) -> int | None:
        """The break, or `None` out of range."""
        cell = self._cell(distance)
        return None if cell is None else cell + self.increase

    def explained(self, distance: float) -> Sum:
        """The break as its terms. Out of range it is the hardest, for a GM who overrules."""
        cell = self._cell(distance)
        where = f"Distance {distance:g} at difficulty {self.difficulty.total}"
        read = Modifier("Out of range", table.HARDEST) if cell is None else Modifier(where, cell)
        return Sum("Break", tuple(filter(None, (read, term("Paired throw", self.increase)))))

    def _cell(self, distance: float) -> int | None:
        return table.look_up(self.cells, distance, self.difficulty.total, self.between_rows)


def columns_for(
    throwers: tuple[Figure, ...], thing: Thing, house: HouseRules
) -> tuple[Column, ...]:
    paired = len(throwers) > 1
    size = (paired and SIZES[thing.size].paired_as) or thing.size
    increase = sum(PAIR_INCREASE[level(each)] for each in throwers) if paired else 0
    cells = table.changed(house.breaks)
    return tuple(
        Column(
            _difficulty(thing.shape, size, house.modifier(each)),
            increase,
            cells,
            house.between_rows,
        )
        for each in throwers
    )


def _difficulty(shape: str, size: str, skill: int) -> Sum:
    terms = (
        Modifier(shape.title(), SHAPES[shape]),
        Modifier(SIZES[size].label, SIZES[size].difficulty),
        Modifier("Throwing", -skill),
    )
    floor = term("At least 1", max(0, 1 - sum(each.value for each in terms)))
    return Sum("Difficulty", (*terms, floor) if floor else terms)


def rings(columns: tuple[Column, ...]) -> tuple[Ring, ...]:
    """Each row of the table that every thrower can reach."""
    edges = table.edges(columns[0].between_rows)
    rows = {edge: [column.at(edge) for column in columns] for edge in edges}
    return tuple(
        Ring(f"Break {' and '.join(map(str, breaks))}", row)
        for row, breaks in rows.items()
        if None not in breaks
    )
