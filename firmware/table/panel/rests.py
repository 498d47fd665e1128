"""A press counts for the screen that the player saw, so a button whose meaning has changed rests."""

from dataclasses import dataclass, replace

from firmware.table.events import Button
from firmware.table.panel.gestures import Gesture

REST = 0.4  # seconds


@dataclass(frozen=True)
class Rests:
    meanings: tuple[object, ...] | None = None  # of each button, as last shown; None before the first view
    until: tuple[float, ...] = (float("-inf"),) * len(Button)

    def showing(self, meanings: tuple[object, ...], now: float) -> "Rests":
        if meanings == self.meanings:
            return self
        rests = replace(self, meanings=meanings)
        for button, before, after in zip(Button, self.meanings or meanings, meanings, strict=True):
            rests = rests if before == after else rests.resting(button, now)
        return rests

    def allows(self, press: Gesture) -> bool:
        """It goes by when the finger came down: that is when the player had made up their mind."""
        return press.began >= self.until[press.button]

    def resting(self, button: Button, now: float) -> "Rests":
        """Until it has been let alone for long enough."""
        return replace(self, until=(*self.until[:button], now + REST, *self.until[button + 1 :]))
