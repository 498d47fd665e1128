"""The owner's PIN: kept hashed, with a count of wrong tries that outlasts a power cut."""

import contextlib
import hashlib
import logging
import math
import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from firmware.errors import FormError
from firmware.store.files import file_version, write_atomic
from games import GameError, counted
from games.records.text import decode_text

log = logging.getLogger(__name__)

FILE_NAME = "owner.json"
SHORTEST, LONGEST = 4, 8
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 30.0, 15 * 60.0  # seconds
BOOT = Path("/boot/firmware")  # the part of a Pi's card that any computer can write
RESET_FILE = "reset-pin"


@dataclass(frozen=True)
class StoredPin:
    version: Literal[1]
    digits: int
    salt: str
    scrypt: str
    wrong_tries: int
    reset_by: str  # the reset file that has been obeyed: the tray has no right to delete it


NO_PIN = StoredPin(1, 0, "", "", 0, "")


class Pin:
    """May be used from several threads."""

    def __init__(self, data: Path, boot: Path = BOOT, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = data / FILE_NAME, clock
        self._lock = threading.Lock()
        self._known, self._read_at = _read(self._path), file_version(self._path)
        self._tried_at = clock()
        self._obey_reset_file(boot)

    def _obey_reset_file(self, boot: Path) -> None:
        """It holds the new PIN, so that there is no moment at which the tray has none."""
        with contextlib.suppress(OSError):
            # Windows adds a .txt that it does not show.
            files = (file for file in boot.iterdir() if file.name.lower().startswith(RESET_FILE))
            stamp, file = max(((int(file.stat().st_mtime), file) for file in files), default=(0, None))
            if file and str(stamp) != self._stored.reset_by:
                try:
                    self._note(_stored_form(decode_text(file.read_bytes()).strip(), str(stamp)))
                    log.warning("The PIN is now the one in %s on the card.", RESET_FILE)
                except (FormError, GameError):
                    log.warning("%s is ignored: write the new PIN in it, 4 to 8 digits.", RESET_FILE)

    @property
    def _stored(self) -> StoredPin:
        """`dicetray pin` may change the file under a running tray."""
        if (version := file_version(self._path)) != self._read_at:
            self._known, self._read_at = _read(self._path), version
        return self._known

    @property
    def salt(self) -> str:
        """Differs each time that a PIN is set."""
        return self._stored.salt

    @property
    def digits(self) -> int:
        """0 until a PIN is set."""
        return self._stored.digits

    def set(self, pin: str) -> None:
        with self._lock:
            stored = _stored_form(pin, self._stored.reset_by)
            try:
                self._write(stored)
            except OSError as error:
                raise FormError(f"The PIN cannot be saved: {error.strerror}.", "pin") from error

    def check(self, pin: str) -> None:
        """Raises `FormError` unless it is right."""
        with self._lock:
            stored = self._stored
            if (wait := self._wait()) > 0:
                raise FormError(f"Too many wrong tries. Wait {_in_words(wait)}.", "pin")
            # Counted first, so that pulling the plug does not take a wrong try back.
            self._note(replace(stored, wrong_tries=stored.wrong_tries + 1))
            self._tried_at = self._clock()
            if not secrets.compare_digest(_hashed(pin, stored.salt).encode(), stored.scrypt.encode()):
                wait = self._wait()
                raise FormError(f"That is not the PIN.{f' Wait {_in_words(wait)}.' * (wait > 0)}", "pin")
            self._note(replace(stored, wrong_tries=0))

    def _wait(self) -> float:
        if (past := self._stored.wrong_tries - FREE_TRIES) < 0:
            return 0.0
        return min(FIRST_WAIT * 2 ** min(past, 10), LONGEST_WAIT) - (self._clock() - self._tried_at)

    def _note(self, stored: StoredPin) -> None:
        """A full disk must not shut the owner out."""
        self._known = stored
        with contextlib.suppress(OSError):
            self._write(stored)

    def _write(self, stored: StoredPin) -> None:
        write_atomic(self._path, msgspec.json.encode(stored))
        self._known, self._read_at = stored, file_version(self._path)


def check_form(pin: str) -> None:
    if not re.fullmatch(rf"[0-9]{{{SHORTEST},{LONGEST}}}", pin):
        raise FormError(f"A PIN has {SHORTEST} to {LONGEST} digits, and nothing else.", "pin")


def _stored_form(pin: str, reset_by: str) -> StoredPin:
    check_form(pin)
    salt = secrets.token_hex(16)
    return StoredPin(1, len(pin), salt, _hashed(pin, salt), 0, reset_by)


def _hashed(pin: str, salt: str) -> str:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1).hex()


def _in_words(seconds: float) -> str:
    if seconds <= 60:
        return counted(math.ceil(seconds), "second")
    return counted(math.ceil(seconds / 60), "minute")


def _read(path: Path) -> StoredPin:
    try:
        return msgspec.json.decode(path.read_bytes(), type=StoredPin)
    except (FileNotFoundError, NotADirectoryError):
        return NO_PIN
    except (OSError, ValueError) as error:
        log.warning("%s cannot be read (%r), so no PIN opens the tray until it is reset.", path, error)
        return replace(NO_PIN, digits=SHORTEST)
