"""The released database and campaign files, opened by today's code."""

import gzip
import shutil
from contextlib import contextmanager, nullcontext
from io import StringIO
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.urls import reverse

from campaign.campaigns.models import Campaign
from tests.conftest import make_user, signed_in
from tests.reuse import built_once

FILES = Path(__file__).parent / "files"
SYSTEMS = ("nwod", "chronicles", "storyteller", "foregone")


def unzipped(name):
    return gzip.decompress((FILES / f"{name}.gz").read_bytes())


@contextmanager
def using_sqlite(path):
    """Make this file the database, in place of the one that the other tests share."""
    shared = connections["default"]
    options = {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"}
    engine = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    connections["default"] = own = DatabaseWrapper(shared.settings_dict | engine)
    _forget_rows()
    try:
        yield
    finally:
        own.close()
        connections["default"] = shared
        _forget_rows()


def _forget_rows():
    ContentType.objects.clear_cache()
    cache.clear()


@pytest.fixture(scope="session")
def released_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "released.sqlite3"
    path.write_bytes(unzipped("throwdown.sqlite3"))
    return path


@pytest.fixture(scope="session")
def migrated_file(released_file, django_db_blocker):
    path = shutil.copy(released_file, released_file.with_name("migrated.sqlite3"))
    with django_db_blocker.unblock(), using_sqlite(path):
        call_command("migrate", verbosity=0)
    return path


@pytest.fixture
def upgraded(migrated_file, tmp_path, db):
    """The test runs on its own copy of the released database, migrated."""
    with using_sqlite(shutil.copy(migrated_file, tmp_path)):
        yield


@pytest.fixture
def restored(db, tmp_path):
    """The test runs on the released backup, restored to SQLite or to the tests' PostgreSQL."""
    on_sqlite = connections["default"].vendor == "sqlite"
    # SQLite cannot rebuild its tables inside the transaction that a test runs in.
    with using_sqlite(tmp_path / "restored.sqlite3") if on_sqlite else nullcontext():
        call_command("restore", FILES / "site.backup", stdout=StringIO())
        yield
    _forget_rows()


def import_campaign(system_key):
    """Import that game's released file, as the GM who exported it."""
    upload = SimpleUploadedFile("campaign.json", unzipped(f"{system_key}.json"))
    client = signed_in(make_user("gm"))
    response = client.post(reverse("transfer:import_campaign"), {"file": upload})
    assert response.status_code == 302, response.text
    return Campaign.objects.latest("id")


@pytest.fixture(
    params=[(source, key) for source in ("database", "file") for key in SYSTEMS], ids="-".join
)
def played(request, db):
    """Each campaign as the upgraded database has it, and as its file brings it to a new site."""
    source, system_key = request.param
    if source == "file":
        return built_once(("released file", system_key), lambda: import_campaign(system_key))
    request.getfixturevalue("upgraded")
    return Campaign.objects.get(system_key=system_key)
