"""The owner's PIN: kept hashed, with a count of wrong tries that outlasts a power cut."""

import contextlib
import hashlib
import json
import logging
import math
import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from firmware.errors import Refusal
from firmware.store.files import write_whole
from games.engine.dice import counted

log = logging.getLogger(__name__)

FILE_NAME = "owner.json"
VERSION = 1
SHORTEST, LONGEST = 4, 8
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 30.0, 15 * 60.0  # seconds
BOOT = Path("/boot/firmware")  # the part of a Pi's card that any computer can write
RESET_FILE = "reset-pin"


@dataclass(frozen=True)
class StoredPin:
    digits: int = 0  # none is set
    salt: str = ""
    scrypt: str = ""
    wrong_tries: int = 0
    reset_by: str = ""  # the reset file that has been obeyed: the tray has no right to delete it


class Pin:
    """May be used from several threads."""

    def __init__(self, data: Path, boot: Path = BOOT, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock = data / FILE_NAME, clock
        self._lock = threading.Lock()
        self._stored = _read(self._path)
        self._tried_at = clock()
        if (stamp := _reset_file(boot)) and stamp != self._stored.reset_by:
            log.warning("The PIN is reset, as %s is on the card.", RESET_FILE)
            self._note(StoredPin(reset_by=stamp))

    @property
    def digits(self) -> int:
        """0 until a PIN is set."""
        return self._stored.digits

    def set(self, pin: str) -> None:
        if not re.fullmatch(rf"[0-9]{{{SHORTEST},{LONGEST}}}", pin):
            raise Refusal(f"A PIN has {SHORTEST} to {LONGEST} digits, and nothing else.", "pin")
        salt = secrets.token_hex(16)
        with self._lock:
            stored = StoredPin(len(pin), salt, _hashed(pin, salt), 0, self._stored.reset_by)
            try:
                self._write(stored)
            except OSError as error:
                raise Refusal(f"The PIN cannot be saved: {error.strerror}.", "pin") from error
            self._stored = stored

    def check(self, pin: str) -> None:
        """Raises `Refusal` unless it is right."""
        with self._lock:
            stored = self._stored
            if (wait := self._wait()) > 0:
                raise Refusal(f"Too many wrong tries. Wait {_in_words(wait)}.", "pin")
            # Counted first, so that pulling the plug does not take a wrong try back.
            self._note(replace(stored, wrong_tries=stored.wrong_tries + 1))
            self._tried_at = self._clock()
            if not secrets.compare_digest(_hashed(pin, stored.salt).encode(), stored.scrypt.encode()):
                wait = self._wait()
                raise Refusal(f"That is not the PIN.{f' Wait {_in_words(wait)}.' * (wait > 0)}", "pin")
            self._note(replace(stored, wrong_tries=0))

    def _wait(self) -> float:
        if (past := self._stored.wrong_tries - FREE_TRIES) < 0:
            return 0.0
        return min(FIRST_WAIT * 2 ** min(past, 10), LONGEST_WAIT) - (self._clock() - self._tried_at)

    def _note(self, stored: StoredPin) -> None:
        """A full disk must not shut the owner out."""
        self._stored = stored
        with contextlib.suppress(OSError):
            self._write(stored)

    def _write(self, stored: StoredPin) -> None:
        write_whole(self._path, json.dumps({"version": VERSION, **asdict(stored)}).encode())


def _hashed(pin: str, salt: str) -> str:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1).hex()


def _in_words(seconds: float) -> str:
    if seconds <= 60:
        return counted(math.ceil(seconds), "second", "seconds")
    return counted(math.ceil(seconds / 60), "minute", "minutes")


def _read(path: Path) -> StoredPin:
    try:
        found = json.loads(path.read_bytes())
        values = {name: found[name] for name in asdict(StoredPin())}
        if found["version"] != VERSION or any(
            type(value) is not type(getattr(StoredPin, name)) for name, value in values.items()
        ):
            raise ValueError("it is not a PIN of this release")
        return StoredPin(**values)
    except (FileNotFoundError, NotADirectoryError):
        return StoredPin()
    except (OSError, ValueError, LookupError, TypeError) as error:
        log.warning("%s cannot be read (%r), so no PIN opens the tray until it is reset.", path, error)
        return StoredPin(digits=SHORTEST)


def _reset_file(boot: Path) -> str:
    """What tells this reset file from any earlier one. Windows adds a .txt that it does not show."""
    with contextlib.suppress(OSError):
        found = [file for file in boot.iterdir() if file.name.lower().startswith(RESET_FILE)]
        return max((str(int(file.stat().st_mtime)) for file in found), default="")
    return ""
