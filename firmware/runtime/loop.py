"""The event loop: one queue, and one thread that owns the game."""

import logging
from collections.abc import Callable

from firmware.runtime.console import Front
from firmware.runtime.effects import EffectRunner
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.session import Session
from firmware.table.effects import Cue, Effect
from firmware.table.events import Event, Tick
from firmware.table.flow import Step

log = logging.getLogger(__name__)

LONGEST_WAIT = 0.25  # seconds; how late a hung camera can be noticed


class EventLoop:
    """Passes each event to the session, and what comes back to the parts.

    `watchers` are called with each step once it is committed. `chores` are called with the time,
    at least every `LONGEST_WAIT`.
    """

    def __init__(
        self, mailbox: Mailbox, session: Session, console: Front, scenes: SceneReporter, runner: EffectRunner
    ) -> None:
        self.watchers: list[Callable[[Step], None]] = []
        self.chores: list[Callable[[float], None]] = []
        self.mailbox = mailbox
        self.session = session
        self.console = console
        self.scenes = scenes
        self._runner = runner
        self._tick_at = 0.0

    def open(self) -> None:
        self._act(self.session.opening_effects, self.mailbox.clock())

    def run(self) -> None:
        """Until the mailbox is closed."""
        wait = 0.0
        while not self.mailbox.closed:
            try:
                wait = self.turn(wait)
            except Exception:
                # The flow is pure, so the table stands as it did before the event, and can go on.
                log.exception("A fault in dicetray; please report it. The game goes on.")
                wait = LONGEST_WAIT

    def turn(self, wait: float) -> float:
        """Handles the next event, waiting so long for one. Returns how long the next turn may wait."""
        letter = self.mailbox.take(wait)
        now = self.mailbox.clock()
        for chore in self.chores:
            chore(now)
        if letter is not None:
            self._handle(*letter)
        elif now >= self._tick_at:
            self._handle(Tick(), now)
        now = self.mailbox.clock()
        return min(self._tick_at, self.console.advance(now), now + LONGEST_WAIT) - now

    def settle(self) -> float:
        """Handles all that is due, for a caller that keeps the clock. Returns the seconds until more is."""
        while (wait := self.turn(0)) <= 0 or not self.mailbox.empty:
            pass
        return wait

    def _handle(self, event: Event, now: float) -> None:
        self._act(self.session.handle(event, now), now)

    def _act(self, effects: list[Effect], now: float) -> None:
        step = self.session.step
        self._tick_at = now + step.tick_after
        self.console.show(step.view)
        self.scenes.lit = step.view.light
        for effect in effects:
            if isinstance(effect, Cue):
                self.console.play(effect)
            else:
                self._runner.run(effect)
        for watcher in self.watchers:
            watcher(step)
