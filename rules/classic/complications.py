"""A table of complications: what each adds, and which exclude each other."""

from typing import NamedTuple

from rules.classic.effort import Share
from rules.dice import counted, term
from rules.errors import InputError
from rules.fields import Choices, Option
from rules.schema import Json


class Complication(NamedTuple):
    label: str
    difficulty: int = 0
    dice: int = 0
    group: str = ""
    """At most one row of a group can be chosen."""
    one_off: bool = False
    note: str = ""
    """What it adds, if that is not a figure."""

    def described(self) -> str:
        effects = (
            self.difficulty and f"difficulty {self.difficulty:+}".replace("-", "−"),
            self.dice and f"+{counted(self.dice, 'die', 'dice')}",
            self.note,
        )
        return f"{self.label} ({', '.join(map(str, filter(None, effects)))})"


class Complications(dict[str, Complication]):
    """The rows, by key."""

    @property
    def fire_modes(self) -> tuple[Json, ...]:
        return tuple({"complications": (k,)} for k, row in self.items() if row.group == "fire mode")

    def offer(self, *keys: str) -> Choices:
        groups = dict.fromkeys(filter(None, (self[key].group for key in keys)))
        rivals = tuple(
            (group.capitalize(), tuple(key for key in keys if self[key].group == group))
            for group in groups
        )
        listed = tuple(Option(key, self[key].described()) for key in keys)
        one_offs = tuple(key for key, row in self.items() if row.one_off)
        return Choices("Complications", listed, one_offs=one_offs, rivals=rivals, rare=True)

    def check_groups(self, keys: tuple[str, ...]) -> None:
        chosen: dict[str, str] = {}
        for key in keys:
            group = self[key].group
            if group and chosen.setdefault(group, key) != key:
                problem = f"can have one {group} at most, not {chosen[group]} and {key}"
                raise InputError("complications", problem)

    def share(self, keys: tuple[str, ...]) -> Share:
        """The rows that are not the target's `cover`."""
        chosen = [self[key] for key in keys if self[key].group != "cover"]
        return Share(
            tuple(term(row.label, row.dice) for row in chosen),
            tuple(term(row.label, row.difficulty) for row in chosen),
        )
