"""A Redis cache that pages can use without caring whether Redis is up."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE = 0.25
PAUSE = 2.0


class Outage:
    """Remembers that a service just failed, so that callers do not each wait to find that out."""

    def __init__(self, consequence: str) -> None:
        self._consequence = consequence
        self._retry_at = 0.0

    @property
    def ongoing(self) -> bool:
        return time.monotonic() < self._retry_at

    def begin(self, error: Exception) -> None:
        if not self._retry_at:
            logger.warning("%s: %s", self._consequence, str(error) or "timed out")
        self._retry_at = time.monotonic() + PAUSE

    def end(self) -> None:
        self._retry_at = 0.0


# Django makes one cache object per thread; they all share this.
_outage = Outage("Redis does not answer, so this process caches in its own memory")


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if not _outage.ongoing:
            try:
                answer = getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                _outage.begin(error)
            else:
                _outage.end()
                return answer
        return getattr(self.stand_in, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    """Falls back on this process's memory while Redis is down or hung."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        timeouts = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
        super().__init__(server, {**params, "OPTIONS": timeouts})
        self.stand_in = LocMemCache("redis-stand-in", params)

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")
