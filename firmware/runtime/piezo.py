"""The tunes that mark a throw, a doubt, a bust and a win."""

import math
from collections import deque
from collections.abc import Callable

from firmware.table.effects import Cue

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
