"""Finds the outside programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

_INSTALL = {
    "chromium": "apt install chromium",
    "git": "apt install git",
    "initdb": "apt install postgresql",
    "redis-server": "apt install redis-server",
}
_OTHER_NAMES = {"chromium": ["chromium-browser", "google-chrome"]}


def require(program):
    """The path of a program. Without it the test is skipped, and says what to install."""
    # Debian keeps PostgreSQL's server programs off the PATH.
    postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = os.pathsep.join([*os.get_exec_path(), *map(str, postgresql)])
    for name in [program, *_OTHER_NAMES.get(program, [])]:
        if path := shutil.which(name, path=folders):
            return path
    pytest.skip(f"{program} is missing: `{_INSTALL[program]}`, or your system's equivalent")
