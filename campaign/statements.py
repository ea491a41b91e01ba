"""Runs SQL that recurs. PostgreSQL takes longer to plan a small query than to answer it."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from django.db import connection

# For each connection to PostgreSQL, the names that it knows SQL by. None: it can keep no names.
_names: WeakKeyDictionary[Any, dict[str, str] | None] = WeakKeyDictionary()


def fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """The rows of a query that has at least one parameter."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql" and (name := _name(sql, len(parameters))):
            sql = f"EXECUTE {name}({', '.join(['%s'] * len(parameters))})"
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _name(sql: str, count: int) -> str | None:
    link = connection.connection
    with connection.wrap_database_errors:
        if link not in _names:
            _names[link] = {} if _is_direct(link) else None
        if (names := _names[link]) is None:
            return None
        if sql not in names:
            name = f"throwdown_{len(names)}"
            link.execute(f"PREPARE {name} AS {sql % tuple(f'${n + 1}' for n in range(count))}")
            names[sql] = name
    return names[sql]


def _is_direct(link: Any) -> bool:
    """A pooler may give each query another session, and so it announces a made-up process id."""
    return bool(link.execute("SELECT pg_backend_pid()").fetchone()[0] == link.info.backend_pid)
