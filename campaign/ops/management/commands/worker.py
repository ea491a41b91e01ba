import argparse
import time
from typing import Any

from django.core.management import BaseCommand, CommandParser

from campaign.ops import schema, startup, worker


class Command(BaseCommand):
    help = "Run one simulation worker. It uses one core: start as many as you can spare."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        worker.stop_on_request(supervised=supervised)
        if not supervised:
            self.wait_for_database()
            self.say(f"  Database: {schema.describe()}\n  Broker:   {startup.describe_broker()}")
            self.say("The worker is running. Press Ctrl-C to stop.")
        worker.work()

    def wait_for_database(self) -> None:
        if not schema.applied() or schema.is_behind():
            self.say(f"Waiting for `throwdown web` to migrate the database ({schema.describe()}).")
            while schema.is_behind():
                time.sleep(1)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
