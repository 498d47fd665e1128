"""When a button is resting, so that a press does nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from firmware.table.events import Button

REST = 0.4  # seconds


@dataclass(frozen=True)
class Rests:
    buttons: frozenset[Button] = frozenset()
    until: float = float("-inf")

    def resting(self, button: Button, now: float) -> bool:
        return button in self.buttons and now < self.until

    def prolonged(self, now: float) -> "Rests":
        return Rests(self.buttons, max(self.until, now + REST))


def rest(buttons: Iterable[Button], until: float) -> Rests:
    return Rests(frozenset(buttons), until)
