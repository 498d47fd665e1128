"""Rate limits."""

import time
from collections.abc import Callable

MOST_KEYS = 4096


class Buckets:
    """A token bucket for each key: `burst` at once, and `rate` a second after that."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._levels: dict[str, tuple[float, float]] = {}  # the least recently used first

    def take(self, key: str) -> bool:
        now = self._clock()
        tokens, then = self._levels.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._rate)
        allowed = tokens >= 1
        self._levels[key] = tokens - allowed, now
        if len(self._levels) > MOST_KEYS:
            del self._levels[next(iter(self._levels))]
        return allowed
