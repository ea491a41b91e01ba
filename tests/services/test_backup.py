import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.services.processes import wait_until

FILL = """
    from datetime import timedelta
    from decimal import Decimal
    from django.db.models import JSONField, Value
    admin = User.objects.create_superuser("Zoë", password="a long pass phrase")
    admin.user_permissions.add(Permission.objects.get(codename="add_specimen"))
    first = Specimen.objects.create(
        text="50% 'off'\\n\\u2028🎲", data={"faces": [10, 1], "text": "é"}, extra="null",
        blob=bytes(range(256)), span=timedelta(days=-1, microseconds=7), price=Decimal("0.10"),
        ratio=0.1 + 0.2, number=2**63 - 1, flag=True,
    )
    second = Specimen.objects.create(data=Value(None, JSONField()))
    first.friends.add(second)
    Specimen.objects.filter(pk=first.pk).update(parent=second)
    Specimen.objects.bulk_create(Specimen(number=number) for number in range(2500))
"""

# Read through the ORM, which shares no code with the backup.
CONTENTS = """
    from django.apps import apps
    from pprint import saferepr
    for model in apps.get_models(include_auto_created=True):
        for row in model._base_manager.order_by("pk").values():
            print(model._meta.label, saferepr(row))
"""


def test_a_backup_comes_back_whole_from_either_database_into_the_other(new_probe, tmp_path):
    source = new_probe()
    source.python(FILL)
    original = source.python(CONTENTS).splitlines()
    assert len(original) > 2500

    # Each move also uses up an id, which the next install must not give out again.
    for database, next_id in [("postgresql", 2503), ("sqlite", 2504), ("postgresql", 2505)]:
        source.run("backup", tmp_path / "backup")
        source = new_probe(database, migrated=False)
        source.run("restore", tmp_path / "backup")

        assert source.python(CONTENTS).splitlines() == original
        use_an_id = "row = Specimen.objects.create(); print(row.pk); row.delete()"
        assert source.python(use_an_id) == str(next_id)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_is_one_instant_and_holds_up_no_writer(new_probe, tmp_path, database):
    source = new_probe(database)
    # A user and a specimen are added together as the backup turns to each table.
    written = source.python(f"""
        from concurrent.futures import ThreadPoolExecutor
        from unittest.mock import patch
        from django.core.management import call_command
        from campaign.ops import backup

        def play(name):
            User.objects.create_user(name), Specimen.objects.create()

        def dump_after_play(model, dump=backup._dump):
            pool.submit(play, model._meta.db_table).result()
            return dump(model)

        play("before")
        with ThreadPoolExecutor(1) as pool, patch.object(backup, "_dump", dump_after_play):
            call_command("backup", {str(tmp_path / "backup")!r})
        print(User.objects.count())
    """)
    target = new_probe()
    target.run("restore", tmp_path / "backup")

    counts = target.python("print(User.objects.count(), Specimen.objects.count())")
    users, specimens = map(int, counts.split())
    assert 1 <= users == specimens < int(written.split()[-1])


def test_restore_refuses_and_touches_nothing(new_probe, tmp_path):
    source, target = new_probe(), new_probe()
    source.python(FILL)
    source.run("backup", tmp_path / "good")
    good = (tmp_path / "good").read_bytes()
    (tmp_path / "cut").write_bytes(good[: len(good) // 2])
    # Whole as a file, so that the fault shows only after the tables have been rebuilt.
    misfit = gzip.decompress(good).replace(b'"ratio"', b'"other"')
    (tmp_path / "misfit").write_bytes(gzip.compress(misfit))

    for install, name, reason in [
        (source, "good", "is not empty"),
        (target, "cut", "is damaged"),
        (target, "misfit", "does not fit"),
        (target, "absent", "No such file"),
    ]:
        before = sql_dump(install)
        assert reason in install.refusal("restore", tmp_path / name)
        assert sql_dump(install) == before


def test_postgresql_is_left_as_it_was_when_a_row_does_not_fit(new_probe, tmp_path):
    source, target = new_probe(), new_probe("postgresql")
    source.python("User.objects.create_user('gm'); Specimen.objects.create(text=chr(0))")
    source.run("backup", tmp_path / "backup")
    before = target.python(CONTENTS)

    assert "does not fit" in target.refusal("restore", tmp_path / "backup")
    assert target.python(CONTENTS) == before


def test_equipment_beyond_the_starters_makes_an_install_not_empty(new_probe, tmp_path):
    install = new_probe()
    install.python("Item.objects.create(system_key='nwod', kind='weapon', name='Frying pan')")
    install.run("backup", tmp_path / "backup")

    assert "it has items" in install.refusal("restore", tmp_path / "backup")


def sql_dump(install):
    with closing(sqlite3.connect(install.home / "throwdown.sqlite3")) as database:
        return list(database.iterdump())


def test_backup_refuses_an_unused_home_and_a_file_of_another_kind(install, new_probe, tmp_path):
    used = new_probe()

    assert "nothing to back up" in install.refusal("backup", tmp_path / "backup")
    assert "is not a backup" in used.refusal("backup", used.home / "throwdown.sqlite3")
    assert "Cannot write" in used.refusal("backup", tmp_path / "absent" / "backup")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_the_copy_made_before_an_upgrade_restores_into_the_new_version(new_probe, database):
    old = new_probe()
    old.python("Specimen.objects.create(text='knife')")
    old.run("migrate", "probe", "0001")

    site = old.web()

    (copy,) = (old.home / "backups").glob("before-upgrade-*")
    assert str(copy) in site.process.output
    assert b"old_text" in gzip.decompress(copy.read_bytes())
    new = new_probe(database)
    new.run("restore", copy)
    for install in old, new:
        assert install.python("print(Specimen.objects.get().text)") == "knife"


def test_the_server_keeps_the_last_seven_daily_copies(new_probe):
    install = new_probe()
    folder = install.home / "backups"
    folder.mkdir()
    old = [folder / f"daily-2001-01-0{day}.jsonl.gz" for day in range(1, 8)]
    for path in [*old, folder / "mine.jsonl.gz"]:
        path.touch()

    install.web()
    wait_until(lambda: not old[0].exists())

    *kept, today, mine = sorted(folder.iterdir())
    assert (kept, mine.name) == (old[1:], "mine.jsonl.gz")
    assert "Restored" in new_probe(migrated=False).run("restore", today)


def test_a_database_from_a_newer_version_stops_start_up(new_probe):
    install = new_probe()
    install.python("""
        from django.db.migrations.recorder import MigrationRecorder
        MigrationRecorder.Migration.objects.create(app="probe", name="0003_future")
    """)

    assert "Upgrade Throwdown" in install.refusal("serve", "--port", 0)


def test_a_backup_that_is_stopped_in_the_middle_of_a_table_ends_quietly(new_probe):
    new_probe().python("""
        from campaign.ops import archive, backup

        def write(path, header, tables):
            for table in tables:
                for row in table.rows:
                    raise SystemExit

        archive.write = write
        backup.back_up(settings.HOME / "evening.jsonl.gz")
        raise AssertionError("There was no row to stop at.")
    """)


def test_what_a_gm_prepared_and_began_is_in_play_after_a_restore(new_probe, tmp_path):
    source, target = new_probe(), new_probe(migrated=False)
    digest = source.python("""
        from campaign.rulebooks import operations, scopes
        from campaign.transfer.sample import set_up_sample
        from rules.powers.definitions import Pool
        from rules.powers.fields import Amount
        from campaign.actions.operations import answer, begin
        from rules.asks import Reply
        from rules.fight.commands import TakeAction
        from rules.rolls.extended import Extended
        viewer = set_up_sample(User.objects.create_user("gm"), "storyteller").viewer
        table, lucia = viewer.campaign, Character.objects.get(name="Lucia Ferrante")
        roll = dict(options={"pool": 5}, real_dice=True, extended=Extended(9, interval="a night"))
        answer(viewer, begin(viewer, None, TakeAction(lucia.pk, "roll", **roll)), 0, Reply((), "4"))
        for owner, name in [(None, "Chi"), (table, "Luck")]:
            scope = scopes.RulebookScope(table.system, owner)
            operations.add(scope, Pool(key="new", name=name, maximum=Amount(4)))
        from campaign.library import maps, operations as library
        from campaign.notes import markup, operations as notes
        library.save(viewer, "Lair", maps.contents_of(viewer, Encounter.objects.get()))
        picture = markup.image_markup(Image.objects.get().digest)
        notes.create(viewer, notes.NoteDraft("Plan", picture))
        print(Image.objects.get().digest)
    """)
    source.run("backup", tmp_path / "backup")
    target.run("restore", tmp_path / "backup")

    restored = target.python("""
        from hashlib import sha256
        from campaign.characters.sheets import load_one
        lucia = Character.objects.get(name="Lucia Ferrante")
        for pool in load_one(lucia.campaign, lucia).powers.pools:
            print(pool.name, pool.left)
        print(sha256(Encounter.objects.get().plan.content).hexdigest())
        progress = lucia.extended_actions.get().progress()
        print(progress.successes, progress.goal, progress.interval)
        from campaign.notes.reading import body_of
        lair, note = LibraryEntry.objects.get(), Note.objects.get()
        print(lair.name, sha256(lair.picture).hexdigest(), note.title, "<img" in body_of(note))
    """)
    assert restored.splitlines() == [
        "Blood 11",
        "Chi 4",
        "Luck 4",
        digest,
        "4 9 a night",
        f"Lair {digest} Plan True",
    ]
