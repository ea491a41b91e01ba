"""What the benchmarks that time requests inside their own process share."""

import os
import sys
import tempfile
from contextlib import contextmanager
from statistics import quantiles

import django


@contextmanager
def new_install():
    """Django, on an empty SQLite database with the product's own settings."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(THROWDOWN_HOME=home, DJANGO_SETTINGS_MODULE="campaign.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        yield


def chosen_systems():
    from rules import registry

    return [each for each in sys.argv[1:] if not each.startswith("-")] or registry.systems()


def p95(seconds):
    return 1000 * quantiles(seconds, n=20)[-1]


def report(measure, goals_ms):
    """Print each system's pairs of wall and CPU seconds. Gives 1 if a goal was missed."""
    missed = False
    with new_install():
        from campaign.ops.web import tune_garbage_collection

        tune_garbage_collection()  # As the web server does when it starts.
        for key in chosen_systems():
            print(f"{key:<20}{'p95 ms':>8}{'CPU':>8}{'goal':>8}")
            for name, samples in measure(key).items():
                wall, cpu = map(p95, zip(*samples, strict=True))
                missed |= wall > goals_ms.get(name, wall)
                print(f"  {name:<18}{wall:8.1f}{cpu:8.1f}{goals_ms.get(name, ''):>8}")
    return int(missed)
