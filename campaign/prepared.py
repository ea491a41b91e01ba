"""Querysets whose SQL is built once.

The ORM takes several times longer to build a small query than the database takes to answer it, and
an action at the table makes dozens. Only the SQL is kept: every call reads the database.
PostgreSQL still plans each call, because a plan kept for any values can scan a long campaign whole.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from itertools import count
from types import NoneType
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

MOST_SHAPES = 64
# Blanks are numbers that no query holds otherwise. The ORM drops a filter on one that is too large
# for its column.
FIRST_BLANK = 2_000_000_000


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Turn a function that builds a queryset into one that gives its rows.

    Positional arguments are ids, lists of ids, texts or None, which `build` must hand to a filter
    as they are. Whatever else shapes the query, such as a flag or a limit, goes by keyword. The
    queryset may use `select_related`, `only` and `defer`, but no annotations or prefetching.
    """

    @lru_cache(MOST_SHAPES)
    def statement(*kinds: object, **shape: object) -> _Statement[M]:
        numbers = count(FIRST_BLANK)
        blanks = [_blank(kind, numbers) for kind in kinds]
        return _Statement(build(*blanks, **shape), _flat(blanks))  # type: ignore[arg-type]

    @wraps(build)
    def rows(*values: P.args, **shape: P.kwargs) -> list[M]:
        kinds: Any = [len(value) if isinstance(value, list) else type(value) for value in values]
        return statement(*kinds, **shape).rows(_flat(values))  # type: ignore[arg-type]

    return rows


def first(rows: list[M]) -> M | None:
    return rows[0] if rows else None


class _Statement(Generic[M]):
    """Does what Django's `ModelIterable` does, with all that it would work out each time kept.

    That is not public API. The tests compare the two, so run them before raising Django's version.
    """

    def __init__(self, queryset: QuerySet[M], blanks: list[object]) -> None:
        self._model, self._alias = queryset.model, queryset.db
        self._compiler = compiler = queryset.query.get_compiler(self._alias)
        try:
            self._sql, self._parameters = compiler.as_sql()
        except EmptyResultSet:
            raise TypeError("No row could match these positional arguments.") from None
        if not all(blank in self._parameters for blank in blanks):
            raise TypeError("A positional argument did not reach the query as it was given.")
        self._places = [blanks.index(each) if each in blanks else None for each in self._parameters]
        columns = [column for column, *_ in compiler.select]
        info: Any = compiler.klass_info
        self._names = [columns[place].target.attname for place in info["select_fields"]]
        self._converters = compiler.get_converters(columns)
        # The stubs are a later Django's.
        self._related = get_related_populators(info, compiler.select, self._alias)  # type: ignore[call-arg]

    def rows(self, values: list[Any]) -> list[M]:
        parameters: list[Any] = [
            fixed if place is None else values[place]
            for fixed, place in zip(self._parameters, self._places, strict=True)
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            found = cursor.fetchall()
        return list(map(self._instance, self._compiler.apply_converters(found, self._converters)))

    def _instance(self, row: list[Any]) -> M:
        instance = self._model.from_db(self._alias, self._names, row[: len(self._names)])
        for related in self._related:
            related.populate(row, instance)
        return instance


def _blank(kind: Any, numbers: Iterator[int]) -> object:
    """`kind` is an argument's type, or a list's length."""
    if isinstance(kind, int):
        return [next(numbers) for _ in range(kind)]
    if kind not in (int, str, NoneType):
        raise TypeError(f"A positional argument cannot be a {kind.__name__}.")
    return None if kind is NoneType else kind(next(numbers))


def _flat(values: Any) -> list[object]:
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [each for items in lists for each in items if each is not None]
