"""Who may use the owner's page: a phone that scanned the display's key, once, and then gave the PIN."""

import hashlib
import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from firmware.admin.pin import Pin
from firmware.errors import Refusal, ShutOut

KEY_LIFE = 2 * 60.0  # seconds
AT_THE_DOOR = 5 * 60.0  # to give the PIN
VISIT = 60 * 60.0
MOST_VISITS = 8

SCAN_AGAIN = "On the tray, hold HOLD and PASS together, choose Owner's page, and scan its code."


class Visit(NamedTuple):
    ends: float
    salt: str | None = None  # of the PIN that it gave: a new PIN ends the visit

    @property
    def admitted(self) -> bool:
        return self.salt is not None


class Gate:
    """A key is traded for a token, which the phone sends with each request. Nothing here is stored."""

    def __init__(self, pin: Pin, clock: Callable[[], float] = time.monotonic) -> None:
        self._pin, self._clock = pin, clock
        self._lock = threading.Lock()
        self._key: tuple[str, float] | None = None
        self._visits: dict[bytes, Visit] = {}  # by digest, so that a look-up's time gives nothing away

    @property
    def key(self) -> str | None:
        """None once it has been used, or has run out."""
        key = self._key
        return key[0] if key and self._clock() < key[1] else None

    def new_key(self) -> None:
        self._key = secrets.token_urlsafe(12), self._clock() + KEY_LIFE

    def enter(self, key: str) -> str:
        with self._lock:
            if (shown := self.key) is None or not secrets.compare_digest(_digest(key), _digest(shown)):
                raise ShutOut(f"That code has been used, or has run out. {SCAN_AGAIN}")
            self._key, token = None, secrets.token_urlsafe(24)
            self._visits = dict(list(self._visits.items())[1 - MOST_VISITS :])
            self._visits[_digest(token)] = Visit(self._clock() + AT_THE_DOOR)
        return token

    def admit(self, token: str, pin: str) -> None:
        """Where none is set, which only a computer that is not a Pi allows, this PIN becomes the tray's."""
        with self._lock:
            self._visit(token)
            if self._pin.digits:
                self._pin.check(pin)
            else:
                self._pin.set(pin)
            self._visits[_digest(token)] = Visit(self._clock() + VISIT, self._pin.salt)

    def is_admitted(self, token: str) -> bool:
        """False while the PIN is still to come. Raises `ShutOut` for any other stranger."""
        return self._visit(token).admitted

    def change_pin(self, token: str, old: str, new: str) -> None:
        """Every other phone is then shut out."""
        with self._lock:
            visit = self._visit(token)
            try:
                self._pin.check(old)
            except Refusal as refusal:
                raise Refusal(str(refusal), "old") from None
            self._pin.set(new)
            self._visits = {_digest(token): visit._replace(salt=self._pin.salt)}

    def leave(self, token: str) -> None:
        with self._lock:
            self._visits.pop(_digest(token), None)

    def _visit(self, token: str) -> Visit:
        visit = self._visits.get(_digest(token))
        if visit is None or self._clock() >= visit.ends or visit.salt not in (None, self._pin.salt):
            raise ShutOut(f"This page is locked. {SCAN_AGAIN}")
        return visit


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
