"""The one entry point behind `manage.py` and the `throwdown` script, and commands' input."""

import os
import sys
from pathlib import Path

from django.core.management import CommandError, execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    execute_from_command_line()


def read_input(file: str, most: int) -> bytes:
    """A command's file, or `-` for standard input. One byte past `most` shows it is too long."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(most + 1)
        with Path(file).open("rb") as opened:
            return opened.read(most + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
