"""Time and memory to back up and restore a campaign with 100,000 log entries."""

import tempfile
from pathlib import Path

from tests.services.install import Install
from tests.services.servers import PostgreSQL

FILL = """
    from rules import registry
    campaign = Campaign.objects.create(name="Three years", system_key=min(registry.systems()))
    for start in range(0, 100_000, 5000):
        entries = Entry.objects.bulk_create(
            Entry(
                campaign=campaign, kind="action", text=f"Throw {number} hits for 2 lethal.",
                detail={"faces": [number % 10 + 1] * 8, "pool": [["Dexterity", 3]] * 6},
            )
            for number in range(start, start + 5000)
        )
        Change.objects.bulk_create(
            Change(entry=entry, model="a.b", object_id=1, field="wounds", before=[0], after=[2])
            for entry in entries
        )
"""

MEASURE = """
    import io, resource, time
    from django.core.management import call_command
    started = time.perf_counter()
    call_command({command!r}, {file!r}, stdout=io.StringIO())
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{{seconds:.1f}} s, {{peak}} MB at most, {{Entry.objects.count():,}} entries")
"""


def main():
    with tempfile.TemporaryDirectory() as folder, PostgreSQL(durable=True) as postgresql:
        file = Path(folder, "backup")
        first = Install(Path(folder, "first"))
        first.run("migrate")
        first.python(FILL)
        server = Install(Path(folder, "server"), DATABASE_URL=postgresql.new_database())
        for database, command, install in [
            ("SQLite", "backup", first),
            ("PostgreSQL", "restore", server),
            ("PostgreSQL", "backup", server),
            ("SQLite", "restore", Install(Path(folder, "last"))),
        ]:
            figures = install.python(MEASURE.format(command=command, file=str(file)))
            print(f"{command} on {database}: {figures}")
        print(f"file: {file.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
