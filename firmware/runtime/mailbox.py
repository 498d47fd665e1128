"""The one queue that feeds the table's thread."""

import queue
import time
from collections.abc import Callable

from firmware.table.events import Event

Post = Callable[[Event], None]


class Mailbox:
    """Stamps each event as it is posted, so that a slow commit cannot turn a short press into a long one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.closed = False
        self._queue: queue.SimpleQueue[tuple[Event, float] | None] = queue.SimpleQueue()

    @property
    def empty(self) -> bool:
        return self._queue.empty()

    def post(self, event: Event) -> None:
        """From any thread."""
        self._queue.put((event, self.clock()))

    def close(self) -> None:
        """Ends the event loop. From any thread, or a signal handler."""
        self.closed = True
        self._queue.put(None)

    def take(self, wait: float) -> tuple[Event, float] | None:
        """The next event and its time, or None if `wait` seconds bring none."""
        try:
            return self._queue.get(timeout=max(wait, 0.0))
        except queue.Empty:
            return None
