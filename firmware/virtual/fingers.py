"""The pages' presses. They are made by the hands that move the dice, so they cannot overtake them."""

import threading
from collections import defaultdict
from dataclasses import dataclass

from firmware.table.gestures import LONG
from firmware.virtual.simulation import Doing, Simulation
from firmware.virtual.wires import Wires
from hardware.panel import BUTTONS


@dataclass
class _Waiting:
    page: object
    button: str
    asked_at: float
    lasted: float | None = None  # once it has been let go
    down_at: float | None = None  # once its turn has come


class Fingers:
    """A button is down while any page holds it. Safe from any thread.

    A press made while dice are being moved waits until the display has followed them. One made during a
    throw is dropped, as nobody can know yet what it would do.
    """

    def __init__(self, wires: Wires) -> None:
        self._wires = wires
        self._lock = threading.Lock()
        self._holding: dict[str, set[object]] = defaultdict(set)
        self._waiting: _Waiting | None = None

    def press(self, page: object, button: str, hands: Simulation | None, now: float) -> None:
        with self._lock:
            doing = hands.doing(now) if hands else Doing.NOTHING
            if self._waiting is not None or doing is Doing.THROWING:
                return
            if hands and doing is Doing.MOVING_DICE:
                self._waiting = _Waiting(page, button, now)
                hands.set_pressing(True)
            else:
                self._hold(page, button, True)

    def release(self, page: object, button: str, now: float) -> None:
        with self._lock:
            waiting = self._waiting
            if waiting is None or (waiting.page, waiting.button) != (page, button):
                self._hold(page, button, False)
            elif waiting.lasted is None:
                waiting.lasted = now - waiting.asked_at

    def leave(self, page: object, now: float) -> None:
        for button in BUTTONS:
            self.release(page, button, now)

    def advance(self, hands: Simulation, now: float) -> None:
        """Call it with each frame."""
        with self._lock:
            if (waiting := self._waiting) is None:
                return
            if waiting.down_at is None and hands.doing(now) is Doing.NOTHING:
                waiting.down_at = now
                self._hold(waiting.page, waiting.button, True)
            if waiting.down_at is None or waiting.lasted is None:
                return
            # A short press is let go at once, so that a slow frame cannot make it a long one.
            if waiting.lasted < LONG or now - waiting.down_at >= waiting.lasted:
                self._hold(waiting.page, waiting.button, False)
                self._waiting = None
                hands.set_pressing(False)

    def _hold(self, page: object, button: str, down: bool) -> None:
        pages = self._holding[button]
        pages.add(page) if down else pages.discard(page)
        self._wires.press(button, bool(pages))
