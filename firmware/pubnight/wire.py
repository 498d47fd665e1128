"""What passes between the tray and pub night's process, beside events for the table."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from typing import Any

from firmware.errors import Refusal
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow

REPORT_FILE = "bug-report.zip"  # in the data folder, from when the tray writes it until it is sent


@dataclass(frozen=True)
class TrayState:
    """The tray sends the newest, whenever it changes."""

    game: StoredGame | None = None
    throws: tuple[FreeThrow, ...] = ()
    idle: bool = False  # the last game's players have gone
    closing: bool = False


@dataclass(frozen=True)
class NamesRequest:
    """Answered with the table's `NamesJudged`."""

    uid: str
    typed: tuple[str | None, ...]
    seen: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class OwnerRequest:
    """The tray checks the token itself, and has a fixed list of actions."""

    action: str
    token: str = field(repr=False)
    form: Mapping[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Numbered:
    """A request, or its answer, which is an exception if it was refused."""

    number: int
    content: Any


Ask = Callable[[NamesRequest | OwnerRequest], "Future[Any]"]


class Asker:
    """The process's end. May be used from several threads."""

    def __init__(self, send: Callable[[Numbered], None]) -> None:
        self._send = send
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._waiting: dict[int, Future[Any]] = {}

    def ask(self, request: NamesRequest | OwnerRequest) -> Future[Any]:
        with self._lock:
            number = next(self._numbers)
            future = self._waiting[number] = Future()
        self._send(Numbered(number, request))
        return future

    def take(self, answer: Numbered) -> None:
        if future := self._waiting.pop(answer.number, None):
            with contextlib.suppress(InvalidStateError):  # the phone has stopped waiting
                refused = isinstance(answer.content, Exception)
                (future.set_exception if refused else future.set_result)(answer.content)


def text_in(form: Mapping[str, Any], name: str) -> str:
    if not isinstance(text := form.get(name, ""), str):
        raise Refusal(f"The {name} must be text.", name)
    return text
