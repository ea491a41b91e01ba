"""The last id that each table gave out.

It can be above the highest id in use. The log names rows by id, deleted ones too, so a restored
install must not give such an id to something else.
"""

from collections.abc import Iterator

from django.core.management.color import no_style
from django.db import connection
from django.db.models import AutoField, Model


def last_ids(tables: dict[str, type[Model]]) -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for table, column in _counted(tables):
            if connection.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            else:
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [connection.ops.quote_name(table), column],
                )
            found[table] = cursor.fetchone()[0] or 0
    return found


def carry_on_from(last: dict[str, int], tables: dict[str, type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        reached = last_ids(tables)
        for table, column in _counted(tables):
            if last[table] <= reached[table]:
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last[table]])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [connection.ops.quote_name(table), column, last[table]],
                )


def _counted(tables: dict[str, type[Model]]) -> Iterator[tuple[str, str]]:
    for table, model in tables.items():
        if isinstance(model._meta.pk, AutoField):
            yield table, str(model._meta.pk.column)
