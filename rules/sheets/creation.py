"""Making a character by the book: where they start, and what is left to spend.

Budgets advise. Nothing here refuses a character.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.fields import Choice, Field, Whole, Wholes
from rules.powers.rulebook import KIND
from rules.schema import Json, as_object, clean, plain
from rules.sheets.profile import FLAW, LEVEL
from rules.sheets.ratings import Build, Rating, dots_of, ratings

if TYPE_CHECKING:
    from rules.system import RuleSystem

MAX_BUDGET = 999
FREEBIES = "freebies"
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Budget:
    key: str
    label: str
    of: tuple[str, ...]
    """The keys of the traits, trait groups or lists that it is spent on."""
    dots: tuple[int, ...]
    """One figure for all of them, or one for each, which the player ranks."""
    _: KW_ONLY
    steps: tuple[int, ...] = (1,)
    """What the first dot costs, and the second, and so on. The last holds for any more."""
    highest: int | None = None
    """Dots above this rating can be had only with freebie points."""
    freebies: int | None = None
    """The price of a dot beyond the budget, if one can be bought."""
    optional: int = 0
    """Dots that cost nothing and need not be taken."""
    counts_names: bool = False
    """Each entry costs one, whatever its rating."""
    each_level: bool = False

    def cost(self, start: int, dots: int) -> int:
        if self.counts_names:
            return 1
        bought = range(start, min(dots, self.highest or dots))
        return sum(self.steps[min(dot, len(self.steps) - 1)] for dot in bought)


@dataclass(frozen=True)
class Allowance:
    """What one kind of character has to spend."""

    budgets: tuple[Budget, ...]
    freebies: int | None = None
    flaws: int = 0
    """The most freebie points that Flaws give back."""
    advice: str = ""


@dataclass(frozen=True)
class Creation:
    start: Callable[[Values, Values], Values]
    """The traits before anything is spent, given the other traits and the profile."""
    allowance: Callable[[str], Allowance]
    """For a kind of character."""


class BudgetLine(NamedTuple):
    label: str
    of: tuple[str, ...]
    spent: int
    allowed: int
    bought: int = 0
    """Dots besides, which freebie points pay for."""

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent)

    @property
    def over(self) -> int:
        return max(0, self.spent - self.allowed)


class Tally(NamedTuple):
    budgets: list[tuple[Budget, list[BudgetLine]]]
    freebies: BudgetLine | None
    advice: str

    @property
    def is_ranked(self) -> bool:
        return any(len(lines) > 1 for _, lines in self.budgets)


def starting_traits(system: "RuleSystem", traits: Values, profile: Values) -> Json:
    """Every trait as it is before anything is spent, for someone with these choices."""
    defaults = {key: each.default for key, each in system.traits.items()}
    chosen = defaults | dict(traits)
    by_kind = system.starting_by_kind.get(chosen.get(KIND, ""), {})
    by_book = system.creation.start(chosen, profile) if system.creation else {}
    return {**defaults, **system.starting_traits, **by_kind, **by_book}


def following(system: "RuleSystem", build: Build, traits: Values, profile: Values) -> Json:
    """The traits that move when these change, as Willpower does with Courage.

    Whatever was added to one stays added.
    """
    now = build.figure.traits
    before = starting_traits(system, now, build.profile)
    after = starting_traits(system, {**now, **traits}, {**build.profile, **profile})
    return {
        key: min(field.high, max(field.low, now[key] + after[key] - before[key]))
        for key, field in system.traits.items()
        if isinstance(field, Whole) and after[key] != before[key]
    }


def tally(system: "RuleSystem", build: Build, edited: Values) -> Tally:
    """`edited` has the figures that a GM has changed, by the keys of `budget_fields`."""
    allowance = _allowance(system, system.kind_of(build.figure), edited)
    start = starting_traits(system, build.figure.traits, build.profile)
    rated = [
        (each, dots_of(system.traits[each.key], start[each.key]) if each.key in start else 0)
        for each in ratings(system, build)
    ]
    level = build.profile.get(LEVEL, 1)
    budgets = [(each, list(_lines(system, each, rated, level))) for each in allowance.budgets]
    freebies = None
    if allowance.freebies is not None:
        spent = sum(line.bought * (each.freebies or 0) for each, lines in budgets for line in lines)
        flaws = min(allowance.flaws, sum(each.dots for each in build.own if each.group == FLAW))
        freebies = BudgetLine("Freebie points", (), spent, allowance.freebies + flaws)
    in_use = [(each, lines) for each, lines in budgets if any(map(_is_in_use, lines))]
    return Tally(in_use, freebies, allowance.advice)


def _is_in_use(line: BudgetLine) -> bool:
    return bool(line.allowed or line.spent or line.bought)


def _lines(
    system: "RuleSystem", budget: Budget, rated: Sequence[tuple[Rating, int]], level: int
) -> Iterator[BudgetLine]:
    """Groups are ranked by what has been spent on them, which is the ranking that costs least."""
    labels = {group.key: group.label for group in system.trait_groups}
    is_ranked = len(budget.dots) > 1
    parts = [(key,) for key in budget.of] if is_ranked else [budget.of]
    members = {part: [pair for pair in rated if pair[0].among(part)] for part in parts}
    costs = {
        part: max(0, sum(budget.cost(start, each.dots) for each, start in pairs) - budget.optional)
        for part, pairs in members.items()
    }
    ranking = sorted(parts, key=lambda part: -costs[part])
    allowed = dict(zip(ranking, sorted(budget.dots, reverse=True), strict=True))
    for part in parts:
        dots = allowed[part] * (level if budget.each_level else 1)
        too_high = sum(max(0, r.dots - (budget.highest or r.dots)) for r, _ in members[part])
        beyond = max(0, costs[part] - dots) if budget.freebies else 0
        label = labels[part[0]] if is_ranked else budget.label
        yield BudgetLine(label, part, costs[part] - beyond, dots, beyond + too_high)


def kinds(system: "RuleSystem") -> dict[str, str]:
    """The names of its kinds of character, by key."""
    field = system.traits.get(KIND)
    return dict(field.options) if isinstance(field, Choice) else {"": "Everyone"}


def budget_fields(system: "RuleSystem", kind: str) -> tuple[Field, ...]:
    """The figures that a GM can change for one kind, each with the book's as its default."""
    if system.creation is None:
        return ()
    allowance = system.creation.allowance(kind)
    figures = [(each.key, each.label, each.dots) for each in allowance.budgets]
    if allowance.freebies is not None:
        figures.append((FREEBIES, "Freebie points", (allowance.freebies,)))
    return tuple(
        Wholes(label, len(dots), 0, MAX_BUDGET, key=_key(kind, key), default=dots)
        if len(dots) > 1
        else Whole(label, 0, MAX_BUDGET, key=_key(kind, key), default=dots[0])
        for key, label, dots in figures
    )


def clean_budgets(system: "RuleSystem", data: object) -> Json:
    """Those of a GM's figures that are not the book's. Raises `InputError`."""
    fields = {each.key: each for kind in kinds(system) for each in budget_fields(system, kind)}
    values = clean(fields.values(), data, under="budgets")
    return {k: plain(values[k]) for k in as_object(data) if values[k] != fields[k].default}


def _key(kind: str, key: str) -> str:
    return f"{kind}_{key}" if kind else key


def _allowance(system: "RuleSystem", kind: str, edited: Values) -> Allowance:
    usual = system.creation.allowance(kind) if system.creation else Allowance(())
    budgets = []
    for budget in usual.budgets:
        dots = edited.get(_key(kind, budget.key), budget.dots)
        budgets.append(replace(budget, dots=(dots,) if isinstance(dots, int) else tuple(dots)))
    freebies = edited.get(_key(kind, FREEBIES), usual.freebies)
    return replace(usual, budgets=tuple(budgets), freebies=freebies)
