"""The short-lived codes on the display, with which a phone at the table can name seats or ask for a game."""

import hmac
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from firmware.stats.game_report import GameReport
from firmware.store.model import Status
from firmware.store.pairings import ALPHABET, CODE_LENGTH

SHOWN_FOR = 5 * 60  # seconds; it is good for as long again, so whoever scans it has that long to type
AFTER_THE_GAME = 5 * 60  # the winner may still put their name up, but not whoever comes by later


class CodeRefused(Exception):
    pass


@dataclass(frozen=True)
class Codes:
    """Time-based, so a new process with the same secret has the same codes. Each is for one purpose."""

    secret: bytes = field(repr=False)
    clock: Callable[[], float] = time.monotonic

    def code(self, purpose: str, age: int = 0) -> str:
        step = int(self.clock() // SHOWN_FOR) - age
        digest = hmac.digest(self.secret, f"{step} {purpose}".encode(), "sha256")
        return "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:CODE_LENGTH])

    def is_good(self, code: str, purpose: str) -> bool:
        return code.isascii() and any(hmac.compare_digest(code, self.code(purpose, age)) for age in (0, 1))


class NameCodes:
    """For the seats of the game at the table. May be used from several threads."""

    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self._game: tuple[GameReport | None, float] = None, -math.inf  # with when its naming closes

    def follow(self, report: GameReport | None, ended_at: float | None = None) -> None:
        if report is not None and report.status is Status.PLAYING:
            self._game = report, math.inf
        else:
            self._game = report, -math.inf if ended_at is None else ended_at + AFTER_THE_GAME

    def code(self) -> str | None:
        """The code to show now, if there are seats to name."""
        report = self._open_game()
        return self._codes.code(f"name {report.uid}") if report else None

    def game_for(self, code: str) -> GameReport:
        """Raises `CodeRefused`."""
        if (report := self._open_game()) is None:
            raise CodeRefused("That game's seats can no longer be named from a phone.")
        if not self._codes.is_good(code, f"name {report.uid}"):
            raise CodeRefused(
                "That code has run out. For a new one, hold END TURN on the tray and choose Phones."
            )
        return report

    def _open_game(self) -> GameReport | None:
        report, closes = self._game
        return report if self._codes.clock() < closes else None
