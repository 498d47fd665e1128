"""Everything that passes between the tray's process and its sidecar. None of it throws, presses or undoes."""

import contextlib
import itertools
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from firmware.errors import FormError
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow
from firmware.table.events import GameRequested, HouseRecords, ScoreboardUrl, SeatsNamed, TableDrawn

REPORT_FILE = "bug-report.zip"  # in the data folder, from when the tray writes it until it is sent


@dataclass(frozen=True)
class TrayState:
    """The tray sends the newest, whenever it changes."""

    game: StoredGame | None = None
    throws: tuple[FreeThrow, ...] = ()  # made outside a game, the latest first
    idle: bool = False  # the last game's players have gone
    closing: bool = False
    ended_at: float | None = None  # by the monotonic clock, if the game has ended since the tray started


@dataclass(frozen=True)
class PlayersRenamed:
    """A command has changed the names in a stored game."""

    uid: str
    change: SeatsNamed


@dataclass(frozen=True)
class NamesRequest:
    """Answered with the table's `NamesJudged`."""

    uid: str
    typed: tuple[str | None, ...]
    seen: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class OwnerRequest:
    """Answered by `admin.api`, which checks the token."""

    action: str
    token: str = field(repr=False)
    form: Mapping[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Call:
    number: int
    request: NamesRequest | OwnerRequest


@dataclass(frozen=True)
class Reply:
    number: int
    answer: Any  # a `UserError` if the request was refused


ToSidecar = TrayState | Reply
ToTray = ScoreboardUrl | HouseRecords | TableDrawn | GameRequested | PlayersRenamed | Call


class Channel:
    """One end of the pipe. Any thread may send; one receives."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock, self._numbers = pipe, threading.Lock(), itertools.count()
        self._waiting: dict[int, Future[Any]] = {}

    def send(self, message: ToSidecar | ToTray) -> None:
        with self._lock, contextlib.suppress(OSError):  # the other end has gone, which `receive` reports
            self._pipe.send(message)

    def ask(self, request: NamesRequest | OwnerRequest) -> Future[Any]:
        number = next(self._numbers)
        future = self._waiting[number] = Future()
        self.send(Call(number, request))
        return future

    def receive(self, timeout: float | None = None) -> Iterator[TrayState | ToTray]:
        """All that is waiting or comes in time. Replies go to whoever asked. Raises `EOFError` at the end."""
        while self._pipe.poll(timeout):
            message, timeout = self._pipe.recv(), 0
            if not isinstance(message, Reply):
                yield message
            elif (future := self._waiting.pop(message.number)).set_running_or_notify_cancel():
                refused = isinstance(message.answer, Exception)
                (future.set_exception if refused else future.set_result)(message.answer)


def text_in(form: Mapping[str, Any], name: str) -> str:
    if not isinstance(text := form.get(name, ""), str):
        raise FormError(f"The {name} must be text.", name)
    return text
