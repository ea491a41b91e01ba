"""One visitor's connection. Uvicorn expects a proxy to guard it, and at a table there is none."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from campaign.ops.gateway import LONGEST_SILENCE_S
from campaign.ops.processes import GRACE


class Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._chunks_taken = 0
        self._check_progress(before=None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._chunks_taken += 1
        super().resume_writing()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has said all that it will still gets its answer."""
        if not self._is_answering or self.cycle.more_body:
            return False
        self.cycle.keep_alive = False
        return True

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(GRACE, self.transport.abort)

    @property
    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _check_progress(self, before: object) -> None:
        """Hang up on a visitor who never finishes their headers, or never takes their reply."""
        unsent = self.transport.get_write_buffer_size()
        now = (self.cycle, self._is_answering, self._chunks_taken, unsent)
        if now == before and (unsent or not self._is_answering):
            self.transport.abort()
        else:
            self._next_check = self.loop.call_later(LONGEST_SILENCE_S, self._check_progress, now)
