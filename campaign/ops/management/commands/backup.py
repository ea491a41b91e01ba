from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.ops.backup import back_up


class Command(BaseCommand):
    help = "Write the whole install to one file. People can go on playing meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Backed up {back_up(file):,} rows to {file}")
