import io
import json
import sys
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.odds import scenario_files as files


class Command(BaseCommand):
    help = "Answer scenarios, one to a line, with one answer to a line. It needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file of scenarios, or - for standard input")

    def handle(self, file: str, **options: Any) -> None:
        mistakes = 0
        with files.decoded(_open(file)) as lines:
            for entry in files.entries(lines):
                answer = files.answer(entry)
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
                if "error" in answer:
                    mistakes += 1
                    self.stderr.write(answer["error"])
        if mistakes:
            raise CommandError(f"{mistakes} of the scenarios could not be answered.")


def _open(file: str) -> io.BufferedReader:
    if file == "-":
        return cast(io.BufferedReader, sys.stdin.buffer)
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
