"""A pytest plugin: which tests belong to which target of the Makefile, and what a run left out."""

from collections import Counter
from pathlib import Path

import pytest

from tests import programs

TESTS = Path(__file__).parent

# What can differ on PostgreSQL. Mark any other such test `postgresql`.
CAN_DIFFER = [
    "access/test_walk.py",  # It runs every page's queries.
    "*/test_bad_input.py",  # Lengths, ranges and NUL are enforced only there.
    "accounts/*",  # Letter case in names
    "campaigns/*",  # Locks and constraints
    "equipment/*",  # Searching, sorting and unique names
    "journal/*",  # JSON that is compared, and whose keys come back in another order
    "library/test_library.py",  # Unique names, and a row lock
    "notes/*",  # Searching
    "odds/lab/test_jobs.py",  # Row locks
    "ops/test_health.py",  # The trial write
    "released/test_nothing_is_lost.py",  # The released backup, restored and migrated there
    "transfer/*",  # Every table, in every game, written and read back
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "new_install" in item.fixturenames:
            item.add_marker("slow")
        if "browser" in item.fixturenames:
            # pytest-django sorts by this, so they stay together and share one Chromium.
            item.add_marker(pytest.mark.django_db(transaction=True))
        elif _can_differ(item):
            item.add_marker("postgresql")


def _can_differ(item):
    marker = item.get_closest_marker("django_db")
    if "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction")):
        return True
    listed = any(item.path.match(f"{TESTS.name}/{pattern}") for pattern in CAN_DIFFER)
    return listed and bool(marker or "db" in item.fixturenames)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    lines = [f"{count} skipped, because {reason}" for reason, count in reasons.items()]
    if config.getoption("markexpr") == "not slow":
        lines += [
            "`make test-slow` runs the tests that build installs or kill processes.",
            "`make test-postgresql` repeats on PostgreSQL what can differ there.",
            *(
                f"For those, {programs.advice(program)}"
                for program in ("redis-server", "initdb")
                if not programs.find(program)
            ),
        ]
    if lines:
        terminalreporter.section("left out")
        terminalreporter.line("\n".join(lines))
