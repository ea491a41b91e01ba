import os
import subprocess
import sys
from importlib.util import find_spec

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Run the tests with pytest, which takes any further arguments."

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's own runner would find none of the tests, and call that a success.
        if not ((settings.ROOT / "tests").is_dir() and find_spec("pytest")):
            sys.exit("The tests need a checkout and the development tools: run `make test` there.")
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *argv[2:]]
        sys.exit(subprocess.call(command, cwd=settings.ROOT, env=environment))
