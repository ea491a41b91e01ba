"""What importing a list would do to a catalogue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign.equipment.lists.columns import Role
from campaign.equipment.lists.kinds import fields_by_key
from campaign.equipment.lists.reader import read_list
from campaign.equipment.lists.rows import Line, Refusal
from campaign.equipment.lists.tables import Row
from campaign.equipment.models import NOTES_LENGTH
from campaign.equipment.shelves import Record
from campaign.equipment.wording import folded
from rules.errors import InputError
from rules.gear import ItemKind
from rules.schema import dump, read
from rules.system import RuleSystem


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def differences(kind: ItemKind, before: Record, after: Record) -> Iterator[Difference]:
    for key, field in fields_by_key(kind).items():
        if before.stats[key] != after.stats[key]:
            old, new = (field.describe(field.clean(each.stats[key])) for each in (before, after))
            yield Difference(field.label, old or "none", new or "none")
    if before.notes != after.notes:
        yield Difference("Notes", before.notes or "none", after.notes or "none")
    if before.retired != after.retired:
        yield Difference("Retired", *(("no", "yes") if after.retired else ("yes", "no")))


class Step(NamedTuple):
    row: Row
    kind: ItemKind
    before: Record | None
    after: Record

    @property
    def summary(self) -> str:
        return read(self.kind.schema, self.after.stats).summary()

    @property
    def differences(self) -> list[Difference]:
        return list(differences(self.kind, self.before or self.after, self.after))


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    refusals: list[Refusal]
    passed_over: list[Row]
    unknown: list[str]

    @property
    def added(self) -> list[Step]:
        return [step for step in self.steps if step.before is None]

    @property
    def changed(self) -> list[Step]:
        return [step for step in self.steps if step.before not in (None, step.after)]

    def counts(self) -> dict[str, int]:
        added, changed = len(self.added), len(self.changed)
        unchanged = len(self.steps) - added - changed
        refused = len(self.refusals)
        return {"added": added, "changed": changed, "unchanged": unchanged, "refused": refused}

    def summary(self) -> str:
        return ", ".join(f"{count:,} {what}" for what, count in self.counts().items() if count)


def make_plan(system: RuleSystem, rows: list[Row], existing: Iterable[Record]) -> Plan:
    namesakes: dict[str, list[Record]] = defaultdict(list)
    for record in existing:
        namesakes[folded(record.name)].append(record)
    contents = read_list(system, rows, lambda name: [r.kind for r in namesakes[folded(name)]])
    steps: dict[tuple[str, str], Step] = {}
    refusals = contents.refusals
    for line in contents.lines:
        identity = (line.kind.key, folded(line.name))
        matches = [each for each in namesakes[identity[1]] if each.kind == line.kind.key]
        try:
            if identity in steps:
                problem = f"is already listed, at {steps[identity].row.place.lower()}"
                raise line.refusal(problem, Role.NAME.name)
            steps[identity] = _step(line, max(matches, key=_precedence, default=None))
        except Refusal as refusal:
            refusals.append(refusal)
    refusals.sort(key=lambda refusal: (refusal.row.sheet, refusal.row.number))
    return Plan(list(steps.values()), refusals, contents.passed_over, contents.unknown)


def _precedence(record: Record) -> tuple[bool, int]:
    """A campaign's item may share its name with one that the site added later."""
    return not record.retired, -(record.id or 0)


def _step(line: Line, before: Record | None) -> Step:
    old = before or Record(None, line.name, line.kind.key, {})
    try:
        stats = dump(read(line.kind.schema, old.stats | line.stats))
    except InputError as error:
        raise _explain(line, error) from None
    notes = _with_extras(old.notes if line.notes is None else line.notes, line)
    if len(notes) > NOTES_LENGTH:
        raise line.refusal(f"makes notes of over {NOTES_LENGTH:,} characters", Role.NOTES.name)
    retired = old.retired if line.retired is None else line.retired
    return Step(
        line.row, line.kind, before, old._replace(stats=stats, notes=notes, retired=retired)
    )


def _explain(line: Line, error: InputError) -> Refusal:
    field = fields_by_key(line.kind).get(error.key)
    if error.key in line.stats:
        return line.refusal(error.problem, error.key)
    label = field.label if field else error.key
    return line.refusal(f"{label} {error.problem} for “{line.kind.label}”", error.key)


def _with_extras(notes: str, line: Line) -> str:
    """Add a line for each cell with no field, in place of the one that an earlier import added."""
    if not line.extras:
        return notes
    headers = tuple(extra.partition(": ")[0] + ": " for extra in line.extras)
    new = [extra for extra in line.extras if extra not in notes.splitlines()]
    kept = [
        each
        for each in notes.splitlines()
        if each in line.extras or line.notes is not None or not each.startswith(headers)
    ]
    return "\n".join(kept + new).strip()
