import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.errors import InputError
from rules.simulation.description import answer

MOST_BYTES = 1_000_000


class Command(BaseCommand):
    help = "Simulate the fight that a JSON file describes, and print the answer as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="The description, or - for standard input.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            self.stdout.write(json.dumps(answer(_load(file))))
        except InputError as error:
            raise CommandError(str(error)) from None


def _load(file: str) -> object:
    try:
        if file == "-":
            content = sys.stdin.buffer.read(MOST_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                content = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise CommandError(f"A description can be {MOST_BYTES:,} bytes at most.")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise CommandError(f"That is not one JSON object: {error}") from None
