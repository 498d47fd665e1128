"""The event loop: one queue, and one thread that owns the game."""

import logging
import math
import queue
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from firmware.runtime.console import Console
from firmware.runtime.effects import EffectRunner
from firmware.runtime.logos import LogoSync
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.session import Session
from firmware.table.effects import Cue, Effect
from firmware.table.events import Event, Tick
from firmware.table.flow import Step

log = logging.getLogger(__name__)

LONGEST_WAIT = 0.25  # seconds; how late a hung camera can be noticed


class EventQueue:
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


class Tray(NamedTuple):
    inbox: EventQueue
    session: Session
    console: Console | None
    scenes: SceneReporter
    runner: EffectRunner
    logos: LogoSync


class EventLoop:
    """Passes each event to the session, and what comes back to the parts.

    `watchers` are called with each step once it is committed. `pollers` are called with the time,
    at least every `LONGEST_WAIT`.
    """

    def __init__(
        self,
        tray: Tray,
        watchers: Sequence[Callable[[Step], None]] = (),
        pollers: Sequence[Callable[[float], None]] = (),
    ) -> None:
        """Shows the first view."""
        self.inbox, self.session, self.console, self.scenes, self._runner, logos = tray
        self._watchers, self._pollers = (logos.follow, *watchers), (logos.check, *pollers)
        self._act(self.session.opening_effects, self.inbox.clock())

    def run(self) -> None:
        """Until the queue is closed."""
        wait = 0.0
        while not self.inbox.closed:
            try:
                wait = self.turn(wait)
            except Exception:
                # The flow is pure, so the table stands as it did before the event, and can go on.
                log.exception("A fault in dicetray; please report it. The game goes on.")
                wait = LONGEST_WAIT

    def turn(self, wait: float) -> float:
        """Handles the next event, waiting so long for one. Returns how long the next turn may wait."""
        stamped = self.inbox.take(wait)
        now = self.inbox.clock()
        for poll in self._pollers:
            poll(now)
        if stamped is not None:
            self._act(self.session.handle(*stamped), stamped[1])
        elif now >= self._tick_at:
            self._act(self.session.handle(Tick(), now), now)
        now = self.inbox.clock()
        console_due = self.console.advance(now) if self.console else math.inf
        return min(self._tick_at, console_due, now + LONGEST_WAIT) - now

    def settle(self) -> float:
        """Handles all that is due, for a caller that keeps the clock. Returns the seconds until more is."""
        while (wait := self.turn(0)) <= 0 or not self.inbox.empty:
            pass
        return wait

    def _act(self, effects: list[Effect], now: float) -> None:
        step = self.session.step
        self._tick_at = now + step.tick_after
        if self.console:
            self.console.show(step.view)
        self.scenes.lit = step.view.light
        for effect in effects:
            if isinstance(effect, Cue) and self.console:
                self.console.play(effect)
            else:
                self._runner.run(effect)
        for watcher in self._watchers:
            watcher(step)
