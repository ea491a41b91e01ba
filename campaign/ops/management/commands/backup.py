import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.ops.backup import back_up
from campaign.ops.processes import on_stop_signal


class Command(BaseCommand):
    help = "Write the whole install to one file. People can go on playing meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # Unwinding removes the half-written file.
        on_stop_signal(lambda: sys.exit("The backup was stopped." if options["verbosity"] else 1))
        rows = back_up(file)
        if options["verbosity"]:
            self.stdout.write(f"Backed up {rows:,} rows to {file}")
