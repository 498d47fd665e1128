"""Which phone may send frames and which tablets may press, and the one-time codes that pair them.

They are in a file so that `dicetray pair` works beside a running tray. No backup or report has it.
"""

import contextlib
import hashlib
import secrets
import time
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock

from firmware.errors import FormError, UserError
from firmware.store.files import file_version, write_atomic

PAIRINGS_FILE = "pairings.json"
CODE_LIFE = 10 * 60.0  # seconds
CODE_LENGTH = 8
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none is like another
_LONGEST_WAIT = 5.0  # seconds


class Role(StrEnum):
    CAMERA = "camera"
    CONSOLE = "console"

    @property
    def device(self) -> str:
        return "phone" if self is Role.CAMERA else "tablet"


ROLES = {role.device: role for role in Role}
MOST_DEVICES = {Role.CAMERA: 1, Role.CONSOLE: 4}  # one more takes the place of the oldest


class _Code(msgspec.Struct):
    text: str
    made: float  # Unix time


class _File(msgspec.Struct):
    version: Literal[1] = 1
    devices: dict[Role, list[str]] = {}  # the SHA-256 of each one's token
    codes: dict[Role, _Code] = {}


class Pairings:
    """Safe from any thread or process. Changes raise `UserError` if they cannot be saved."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = data / PAIRINGS_FILE, clock
        self._cached: tuple[object, _File] = None, _File()

    def count(self, role: Role) -> int:
        return len(self._stored().devices.get(role, ()))

    def admits(self, role: Role, token: str) -> bool:
        return digest(token) in self._stored().devices.get(role, ())

    def code(self, role: Role) -> str | None:
        """None once it has been used, or has run out."""
        return self._good_code(self._stored(), role)

    def new_code(self, role: Role) -> str:
        text = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        with self._changing() as stored:
            stored.codes[role] = _Code(text, self._clock())
        return text

    def pair(self, role: Role, typed: str) -> str:
        """Trades the code for the device's token. Raises `FormError`."""
        token, tried = secrets.token_urlsafe(24), "".join(typed.replace("-", " ").upper().split())
        with self._changing() as stored:
            code = self._good_code(stored, role)
            if code is None or not secrets.compare_digest(digest(code), digest(tried)):
                raise FormError("That code is wrong, has been used, or has run out.", "code")
            del stored.codes[role]
            stored.devices[role] = [*stored.devices.get(role, ()), digest(token)][-MOST_DEVICES[role] :]
        return token

    def unpair(self, role: Role) -> None:
        with self._changing() as stored:
            stored.devices.pop(role, None)
            stored.codes.pop(role, None)

    def _good_code(self, stored: _File, role: Role) -> str | None:
        code = stored.codes.get(role)
        return code.text if code and 0 <= self._clock() - code.made < CODE_LIFE else None

    def _stored(self) -> _File:
        if (version := file_version(self._path)) != self._cached[0]:
            self._cached = version, self._read()
        return self._cached[1]

    def _read(self) -> _File:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=_File)
        except (OSError, ValueError):  # then nobody is paired, which is safe, and soon put right
            return _File()

    @contextlib.contextmanager
    def _changing(self) -> Iterator[_File]:
        try:
            with FileLock(self._path.with_suffix(".lock"), _LONGEST_WAIT):
                yield (stored := self._read())
                write_atomic(self._path, msgspec.json.encode(stored), private=True)
        except OSError as error:
            raise UserError(f"Cannot write {self._path}: {error.strerror or 'it is locked'}.") from error


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
