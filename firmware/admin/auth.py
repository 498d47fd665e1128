"""Who may use the owner's page: a phone that scanned the display's key, once, and then gave the PIN."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from firmware.admin.pin import Pin
from firmware.errors import FormError, NotAuthorised
from firmware.store.pairings import digest

KEY_LIFE = 2 * 60.0  # seconds
PIN_TIMEOUT = 5 * 60.0  # to give the PIN
SESSION_LIFE = 60 * 60.0
MOST_SESSIONS = 8

SCAN_AGAIN = "On the tray, hold HOLD and PASS together, choose Owner's page, and scan its code."


class OwnerSession(NamedTuple):
    ends: float
    salt: str | None = None  # of the PIN that it gave: a new PIN ends the session

    @property
    def admitted(self) -> bool:
        return self.salt is not None


class Auth:
    """A key is traded for a token, which the phone sends with each request. Nothing here is stored."""

    def __init__(self, pin: Pin, clock: Callable[[], float] = time.monotonic) -> None:
        self._pin, self._clock = pin, clock
        self._lock = threading.Lock()
        self._key: tuple[str, float] | None = None
        self._sessions: dict[str, OwnerSession] = {}  # by digest, against timing attacks

    @property
    def key(self) -> str | None:
        """None once it has been used, or has run out."""
        key = self._key
        return key[0] if key and self._clock() < key[1] else None

    def new_key(self) -> None:
        self._key = secrets.token_urlsafe(12), self._clock() + KEY_LIFE

    def enter(self, key: str) -> str:
        with self._lock:
            if (shown := self.key) is None or not secrets.compare_digest(digest(key), digest(shown)):
                raise NotAuthorised(f"That code has been used, or has run out. {SCAN_AGAIN}")
            self._key, token = None, secrets.token_urlsafe(24)
            self._sessions = dict(list(self._sessions.items())[1 - MOST_SESSIONS :])
            self._sessions[digest(token)] = OwnerSession(self._clock() + PIN_TIMEOUT)
        return token

    def admit(self, token: str, pin: str) -> None:
        """Where none is set, which only a computer that is not a Pi allows, this PIN becomes the tray's."""
        with self._lock:
            self._session(token)
            if self._pin.digits:
                self._pin.check(pin)
            else:
                self._pin.set(pin)
            self._sessions[digest(token)] = OwnerSession(self._clock() + SESSION_LIFE, self._pin.salt)

    def is_admitted(self, token: str) -> bool:
        """False while the PIN is still to come. Raises `NotAuthorised` for any other stranger."""
        return self._session(token).admitted

    def change_pin(self, token: str, old: str, new: str) -> None:
        """Every other phone is then shut out."""
        with self._lock:
            session = self._session(token)
            try:
                self._pin.check(old)
            except FormError as refusal:
                raise FormError(str(refusal), "old") from None
            self._pin.set(new)
            self._sessions = {digest(token): session._replace(salt=self._pin.salt)}

    def renew(self, token: str) -> None:
        with self._lock:
            self._sessions[digest(token)] = self._session(token)._replace(ends=self._clock() + SESSION_LIFE)

    def leave(self, token: str) -> None:
        with self._lock:
            self._sessions.pop(digest(token), None)

    def _session(self, token: str) -> OwnerSession:
        session = self._sessions.get(digest(token))
        if session is None or self._clock() >= session.ends or session.salt not in (None, self._pin.salt):
            raise NotAuthorised(f"This page is locked. {SCAN_AGAIN}")
        return session
