"""A press counts for the screen that the player saw, so a button whose meaning changes is locked briefly."""

from dataclasses import dataclass, replace

from firmware.table.events import Button
from firmware.table.gestures import Gesture

LOCKOUT = 0.4  # seconds


@dataclass(frozen=True)
class Lockout:
    meanings: tuple[object, ...] | None = None  # of each button, as last shown; None before the first view
    until: tuple[float, ...] = (float("-inf"),) * len(Button)

    def showing(self, meanings: tuple[object, ...], now: float) -> "Lockout":
        if meanings == self.meanings:
            return self
        lockout = replace(self, meanings=meanings)
        for button, before, after in zip(Button, self.meanings or meanings, meanings, strict=True):
            lockout = lockout if before == after else lockout.locking(button, now)
        return lockout

    def allows(self, press: Gesture) -> bool:
        """It goes by when the finger came down: that is when the player had made up their mind."""
        return press.began >= self.until[press.button]

    def locking(self, button: Button, now: float) -> "Lockout":
        """It ignores presses for `LOCKOUT` from now."""
        return replace(self, until=(*self.until[:button], now + LOCKOUT, *self.until[button + 1 :]))
