"""Set-up that many tests need is done once in each process. Later tests get a copy of its rows."""

import pickle

from django.apps import apps
from django.core.cache import caches
from django.db import connection, transaction

from campaign.transfer.sample import set_up_sample

_built = {}


def built_once(name, build):
    """What `build()` returns, with the rows that it writes. `name` must tell builds apart.

    The copy is used only where every table has handed out as many ids as it had the first time,
    so that the ids are the same. That takes SQLite, where a rollback gives them back.
    """
    if connection.vendor != "sqlite":
        return build()
    key = (name, frozenset(_rows_of("sqlite_sequence").values()))
    if key in _built:
        result, changes = _built[key]
        _write(changes)
        # Their keys take a row's id and time of creation to name it, and every copy has the same.
        for cache in caches.all():
            cache.clear()
        return pickle.loads(result)
    before = _all_rows()
    result = build()
    _built[key] = pickle.dumps(result), _changes(before, _all_rows())
    return result


def sample_of(gm, system_key):
    return built_once(("sample", gm.username, system_key), lambda: set_up_sample(gm, system_key))


def _all_rows():
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    return {table: _rows_of(table) for table in [*tables, "sqlite_sequence"]}


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT rowid, * FROM {table}")
        return {row[0]: row[1:] for row in cursor.fetchall()}


def _changes(before, after):
    """For each table, the rows to delete and the rows to insert. The counters of ids come last."""
    changes = {}
    for table, rows in after.items():
        old = before[table]
        gone = [(rowid,) for rowid, row in old.items() if rows.get(rowid) != row]
        changes[table] = gone, [row for rowid, row in rows.items() if old.get(rowid) != row]
    return changes | {"sqlite_sequence": (None, list(after["sqlite_sequence"].values()))}


def _write(changes):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, (gone, rows) in changes.items():
            if gone is None:
                cursor.execute(f"DELETE FROM {table}")
            elif gone:
                cursor.executemany(f"DELETE FROM {table} WHERE rowid = %s", gone)
            if rows:
                blanks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
