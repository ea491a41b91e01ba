"""The embedded broker: a Kombu transport that keeps each message as a file in a folder.

Kombu's own filesystem transport writes messages in place and claims them by moving them to another
file system, so a worker can read half a message, and two can read the same one. Here both steps
are renames within one folder.
"""

import logging
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

logger = logging.getLogger(__name__)


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        folder = Path(client.transport_options["folder"], queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _waiting(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.json"))

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4()}.draft"
        draft.write_text(dumps(message), encoding="utf-8")
        draft.rename(draft.with_suffix(".json"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._waiting(queue):
            try:
                claimed = path.rename(path.with_suffix(".claimed"))
            except FileNotFoundError:
                continue
            try:
                return loads(claimed.read_text(encoding="utf-8"))
            except ValueError:
                # A power cut can leave an empty file under its final name.
                logger.warning("Dropped the unreadable message %s", path.name)
            finally:
                claimed.unlink()
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        waiting = self._waiting(queue)
        for path in waiting:
            path.unlink(missing_ok=True)
        return len(waiting)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "spool"
    polling_interval = 0.05
    global_state = virtual.BrokerState()

    def __init__(self, client: Any, **kwargs: Any) -> None:
        super().__init__(client, **kwargs)
        self.state = self.global_state
