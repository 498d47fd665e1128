"""The far ends of the mock pins, and the pages' presses on them, which never overtake the simulated hand."""

import threading
from collections import defaultdict, deque
from dataclasses import dataclass

from firmware.table.buttons import LONG, SETTLE
from firmware.virtual.simulation import HandState, Simulation
from hardware.panel import BUTTONS, button_pins, lamp_pins
from hardware.pins import mock_pins
from hardware.settings import Pins
from hardware.virtual_lcd import VirtualLcd

MOST_WAITING = 20  # presses


class Wires:
    """Where a finger presses, an eye sees a lamp and an ear the piezo."""

    def __init__(self, pins: Pins) -> None:
        self.factory = mock_pins()
        self.lcd = VirtualLcd(pins, self.factory)
        self._buttons = {name: self.factory.pin(gpio) for name, gpio in button_pins(pins).items()}
        lamps = lamp_pins(pins) | {"light": pins.light}
        self._lamps = {name: self.factory.pin(gpio) for name, gpio in lamps.items()}
        self._piezo = self.factory.pin(pins.piezo)

    @property
    def lit(self) -> list[str]:
        return [name for name, pin in self._lamps.items() if pin.state]

    @property
    def hertz(self) -> float | None:
        return self._piezo.frequency if self._piezo.state else None

    def press(self, button: str, down: bool) -> None:
        pin = self._buttons[button]
        pin.drive_low() if down else pin.drive_high()


@dataclass
class _Waiting:
    page: object
    button: str
    asked_at: float
    lasted: float | None = None  # once it has been let go
    down_at: float | None = None  # once its turn has come
    due_at: float = 0.0  # it goes down no sooner


class PageButtons:
    """A button is down while any page holds it. Safe from any thread.

    Presses made while dice are being moved wait until the display has followed them. One made during a
    throw is dropped, as nobody can know yet what it would do.
    """

    def __init__(self, wires: Wires) -> None:
        self._wires = wires
        self._lock = threading.Lock()
        self._holding: dict[str, set[object]] = defaultdict(set)
        self._waiting: deque[_Waiting] = deque()

    def press(self, page: object, button: str, hands: Simulation | None, now: float) -> None:
        with self._lock:
            doing = hands.doing(now) if hands else HandState.NOTHING
            if doing is HandState.THROWING or (hands and self._waiting and hands.throw_is_asked_for):
                return
            if hands and (self._waiting or doing is HandState.MOVING_DICE):
                if len(self._waiting) < MOST_WAITING:
                    self._waiting.append(_Waiting(page, button, now))
                hands.set_pressing(True)
            else:
                self._hold(page, button, True)

    def release(self, page: object, button: str, now: float) -> None:
        with self._lock:
            own = [each for each in self._waiting if (each.page, each.button) == (page, button)]
            if not own:
                self._hold(page, button, False)
            elif own[-1].lasted is None:
                own[-1].lasted = now - own[-1].asked_at

    def leave(self, page: object, now: float) -> None:
        for button in BUTTONS:
            self.release(page, button, now)

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def advance(self, hands: Simulation, now: float) -> None:
        """Call it with each frame."""
        with self._lock:
            if not self._waiting:
                return
            first = self._waiting[0]
            if first.down_at is None and now >= first.due_at and hands.doing(now) is HandState.NOTHING:
                first.down_at = now
                self._hold(first.page, first.button, True)
            if first.down_at is None or first.lasted is None:
                return
            # A short press is let go at once, so that a slow frame cannot make it a long one.
            if first.lasted < LONG or now - first.down_at >= first.lasted:
                self._hold(first.page, first.button, False)
                self._waiting.popleft()
                if self._waiting:  # as far apart as they were made, so that a hasty one is still hasty
                    pause = self._waiting[0].asked_at - first.asked_at - first.lasted
                    self._waiting[0].due_at = now + max(pause, 3 * SETTLE)
                else:
                    hands.set_pressing(False)

    def _hold(self, page: object, button: str, down: bool) -> None:
        pages = self._holding[button]
        pages.add(page) if down else pages.discard(page)
        self._wires.press(button, bool(pages))
