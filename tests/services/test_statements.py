"""SQL that PostgreSQL is asked to keep."""

import json

SCRIPT = """
    import json
    from contextlib import suppress
    from django.db import connection, transaction
    from campaign import statements

    {pooler}
    SQL = "SELECT %s::int * 2, %s || '%%'"
    with suppress(ZeroDivisionError), transaction.atomic():
        statements.fetch(SQL, [1, "rolled back"])
        1 / 0
    found = statements.fetch(SQL, [2, "it's 100%s"])
    connection.close()
    found += statements.fetch(SQL, [3, None]) + statements.fetch(SQL, [4, "$1"])
    kept = connection.connection.execute("SELECT count(*) FROM pg_prepared_statements").fetchone()
    print(json.dumps([found, *kept]))
"""
ROWS = [[4, "it's 100%s%"], [6, None], [8, "$1%"]]


def test_it_is_kept_once_for_each_connection_and_not_behind_a_pooler(new_probe):
    install = new_probe("postgresql", migrated=False)
    made_up_id = "import psycopg; psycopg.ConnectionInfo.backend_pid = -1"
    assert json.loads(install.python(SCRIPT.format(pooler=""))) == [ROWS, 1]
    assert json.loads(install.python(SCRIPT.format(pooler=made_up_id))) == [ROWS, 0]
