import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from tests.services.install import Install
from tests.services.servers import PostgreSQL, Redis

PROBE = {"DJANGO_SETTINGS_MODULE": "tests.services.probe.settings"}


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def new_install(tmp_path):
    """Makes installs, each in a home of its own, from environment variables."""
    numbers = count(1)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            Install(tmp_path / f"home-{next(numbers)}", **options)
        )


@pytest.fixture
def install(new_install):
    """What a user has before the first run."""
    return new_install()


@pytest.fixture(scope="session")
def migrated_probe(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("probe"), **PROBE)
    install.run("migrate")
    return install.home


@pytest.fixture
def new_probe(request, new_install):
    """Makes migrated installs that also have the app in `probe/`."""

    def make(database="sqlite", migrated=True, **environment):
        if database == "postgresql":
            environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        install = new_install(**PROBE, **environment)
        if migrated and "DATABASE_URL" in environment:
            install.run("migrate")
        elif migrated:
            shutil.copytree(request.getfixturevalue("migrated_probe"), install.home)
        return install

    return make
