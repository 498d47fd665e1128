"""The front of the tray: presses in; pictures, lamps and tunes out."""

import logging
import math
from collections import deque
from collections.abc import Callable
from functools import partial

from firmware.runtime.parts import Parts
from firmware.screens import draw, warm_up
from firmware.table.effects import Cue
from firmware.table.events import Button, ButtonDown, ButtonUp, Post
from firmware.table.view import View
from firmware.workers import Job
from hardware.display import Display
from hardware.errors import HardwareError
from hardware.panel import BUTTONS, Panel
from hardware.settings import DisplaySettings

log = logging.getLogger(__name__)

DISPLAY_RETRY = 2.0  # seconds
# Nothing can be read from the panel, so one that was unplugged is brought back on the off chance.
DISPLAY_REFRESH = 10.0
Note = tuple[float | None, float]  # hertz, or None for a rest; and seconds

# A piezo disc is faint below 500 Hz.
TUNES: dict[Cue, tuple[Note, ...]] = {
    Cue.THROW: ((1568, 0.05), (2093, 0.07)),
    Cue.DOUBT: ((880, 0.09), (None, 0.07), (880, 0.09)),
    Cue.BUST: ((784, 0.14), (659, 0.14), (523, 0.32)),
    Cue.WIN: ((1047, 0.11), (1319, 0.11), (1568, 0.11), (2093, 0.22), (1568, 0.11), (2093, 0.4)),
}


class Piezo:
    """Plays by the event loop's clock, so it needs no thread."""

    def __init__(self, tone: Callable[[float | None], None]) -> None:
        self._tone = tone
        self._notes: deque[Note] = deque()
        self._due = math.inf

    def play(self, cue: Cue) -> None:
        """Cuts short any tune that is playing."""
        self._notes = deque((*TUNES[cue], (None, math.inf)))
        self._due = -math.inf

    def advance(self, now: float) -> float:
        """Starts the next note if it is due, and returns when the one after is."""
        if now >= self._due:
            hertz, seconds = self._notes.popleft()
            self._tone(hertz)
            self._due = now + seconds
        return self._due


class Console:
    """Runs on the table's thread, but for the display: that is drawn and sent through `later`."""

    def __init__(self, parts: Parts, post: Post, later: Callable[[Job], object]) -> None:
        settings, pins, bus = parts.settings, parts.pins, parts.bus
        self._on_pins, self._on_picture, self._on_view = parts.on_pins, parts.on_picture, parts.on_view
        self._post = post
        self._later = later
        self._wanted = self._opened_with = settings.display
        self._open_display = lambda: Display(self._opened_with, settings.pins, pins, bus)
        self._display: Display | None = None
        self._display_fault: str | None = None
        self._retry_at = -math.inf
        self._refresh_at: float | None = None
        self._stale = False
        self._view: View | None = None
        self._piezo = Piezo(self._sound)
        self._panel = Panel(settings.pins, pins, self._report)
        for name in filter(self._panel.is_pressed, BUTTONS):  # one that is stuck gives no edge
            self._report(name, True)
        later(warm_up)

    def show(self, view: View) -> None:
        before, self._view = self._view, view
        if before is None or (view.display, view.backlight) != (before.display, before.backlight):
            self._later(partial(self._paint, view))
        if before is None or (_lit(view), view.light) != (_lit(before), before.light):
            self._panel.set_lamps(_lit(view))
            self._panel.set_light(view.light)
            self._on_pins()

    def play(self, cue: Cue) -> None:
        self._piezo.play(cue)

    def advance(self, now: float) -> float:
        """Does what is due, and returns when more will be."""
        if self._display_fault and self._view is not None and now >= self._retry_at:
            self._retry_at = now + DISPLAY_RETRY
            self._later(partial(self._paint, self._view))
        if self._refresh_at is None or now >= self._refresh_at:
            self._stale, self._refresh_at = self._refresh_at is not None, now + DISPLAY_REFRESH
            if self._stale and self._view is not None and self._view.backlight:
                self._later(partial(self._paint, self._view))
        return self._piezo.advance(now)

    def use_display(self, settings: DisplaySettings) -> None:
        """From any thread."""
        self._wanted = settings
        if self._view is not None:
            self._later(partial(self._paint, self._view))

    def close(self) -> None:
        self._close_display()
        self._panel.close()

    def _report(self, name: str, pressed: bool) -> None:
        button = Button(BUTTONS.index(name))
        self._post(ButtonDown(button) if pressed else ButtonUp(button))

    def _sound(self, hertz: float | None) -> None:
        self._panel.tone(hertz)
        self._on_pins()

    def _paint(self, view: View) -> None:
        if self._opened_with != self._wanted:
            self._opened_with = self._wanted
            self._close_display()
        try:
            self._display = self._display or self._open_display()
            self._display.show(draw(view))
            if self._stale:
                self._stale = False
                self._display.refresh()
            self._display.set_backlight(view.backlight)
        except HardwareError as error:
            self._close_display()  # one that lost its power needs starting afresh
            if self._display_fault is None:
                log.warning("Playing on without the display: %s", error)
            self._display_fault = str(error)
        else:
            self._display_fault = None
            self._on_picture()
            self._on_view(view)

    def _close_display(self) -> None:
        display, self._display = self._display, None
        if display is not None:
            display.close()


def _lit(view: View) -> set[str]:
    lamps = {name: label.lit for name, label in zip(BUTTONS, view.display.buttons, strict=True)}
    return {name for name, on in (lamps | {"green": view.green, "amber": view.amber}).items() if on}
