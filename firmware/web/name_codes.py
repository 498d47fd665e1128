"""The short-lived code that lets a phone at the table name the seats of the game there, and nothing else."""

import secrets
import threading
import time
from collections.abc import Callable

from firmware.stats.game_report import GameReport
from firmware.store.model import Status

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8
SHOWN_FOR = 5 * 60  # seconds
GOOD_FOR = 10 * 60  # so whoever scans a code has at least five minutes to type
AFTER_THE_GAME = 5 * 60  # the winner may still put their name up, but not whoever comes by later


class CodeRefused(Exception):
    pass


class NameCodes:
    """May be used from several threads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._report: GameReport | None = None
        self._issued: list[tuple[str, float]] = []
        self._closes = 0.0

    def follow(self, report: GameReport | None) -> None:
        with self._lock:
            before, self._report = self._report, report
            same_game = before is not None and report is not None and before.uid == report.uid
            if not same_game:
                self._issued = []
            if report is not None and report.status is Status.PLAYING:
                self._closes = float("inf")
            elif same_game and report is not None and report.status is Status.OVER:
                self._closes = min(self._closes, self._clock() + AFTER_THE_GAME)
            else:
                self._closes = 0.0

    def code(self) -> str | None:
        """The code to show now, if there are seats to name."""
        with self._lock:
            now = self._clock()
            if now >= self._closes:
                return None
            if not self._issued or now - self._issued[-1][1] >= SHOWN_FOR:
                code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
                self._issued = [*self._issued[-1:], (code, now)]
            return self._issued[-1][0]

    def game_for(self, code: str) -> GameReport:
        """Raises `CodeRefused`."""
        with self._lock:
            now, report = self._clock(), self._report
            if report is None or now >= self._closes:
                raise CodeRefused("That game's seats can no longer be named from a phone.")
            good = [issued for issued, when in self._issued if now - when < GOOD_FOR]
        if not code.isascii() or not any(secrets.compare_digest(code, each) for each in good):
            raise CodeRefused(
                "That code has run out. For a new one, hold END TURN on the tray and choose Phones."
            )
        return report
