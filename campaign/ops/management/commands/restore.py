from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.ops import schema
from campaign.ops.restore import restore


class Command(BaseCommand):
    help = "Bring a backup back into an empty install, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restored {restore(file):,} rows ({schema.describe()})")
