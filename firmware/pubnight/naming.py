"""The short-lived code that lets a phone at the table name the seats of the game there, and nothing else."""

import secrets
import threading
import time
import unicodedata
from collections.abc import Callable

from firmware.pubnight.report import GameReport
from firmware.store.model import Status
from firmware.table.names import LONGEST_NAME, free_guest_name
from games import GameError
from games.engine.names import tidy_names

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8
SHOWN_FOR = 5 * 60  # seconds
GOOD_FOR = 10 * 60  # so whoever scans a code has at least five minutes to type
AFTER_THE_GAME = 5 * 60  # the winner may still put their name up, but not whoever comes by later
# These would turn round the text that follows a name.
DIRECTION_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


class CodeRefused(Exception):
    pass


class Naming:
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

    def check(self, code: str, names: list[str | None]) -> tuple[str, tuple[str, ...]]:
        """The game's id and its seats' names, unchanged where None. Raises `CodeRefused` or `GameError`."""
        with self._lock:
            now, report = self._clock(), self._report
            good = [issued for issued, when in self._issued if now - when < GOOD_FOR and now < self._closes]
        if (
            report is None
            or not code.isascii()
            or not any(secrets.compare_digest(code, each) for each in good)
        ):
            raise CodeRefused("That code has run out. Scan the one on the tray again.")
        seated = report.state.players
        if len(names) != len(seated):
            raise GameError(f"this game has {len(seated)} seats")
        named = [
            old if seat in report.house or new is None else _typed_name(new)
            for seat, (old, new) in enumerate(zip(seated, names, strict=True))
        ]
        for seat, name in enumerate(named):
            named[seat] = name or free_guest_name(named, seat)
        return report.uid, tidy_names(named)


def _typed_name(text: str) -> str:
    name = unicodedata.normalize(
        "NFC", " ".join("".join(c for c in text if c not in DIRECTION_CONTROLS).split())
    )
    if len(name) > LONGEST_NAME:
        raise GameError(f"a name can have at most {LONGEST_NAME} characters")
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""
