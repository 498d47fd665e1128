"""The tray's end of pub night: starts its process, hands it each move, and takes back three kinds of event.

Phones, ratings and the broker run in a process of their own at low priority, so that they never hold the
table's interpreter, slow its start or bring it down.
"""

import contextlib
import logging
import socket
import subprocess
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from firmware.pubnight.handover import start_module
from firmware.pubnight.mqtt.address import read_address
from firmware.pubnight.network import listen, page_url
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow
from firmware.table.events import HouseNews, Invitation, SeatsNamed
from firmware.table.flow import Step
from hardware.settings import Settings

log = logging.getLogger(__name__)

FIRST_RESTART, LAST_RESTART = 0.5, 60.0  # seconds
HEAD_START = 0.03  # seconds in which the table draws a move before this spends any time on it
THROWS_SHOWN = 8
PATIENCE = 4.0  # seconds that the process gets to finish


class PubNight:
    def __init__(
        self, settings: Settings, data: Path, post: Callable[[Invitation | SeatsNamed | HouseNews], None]
    ) -> None:
        self._settings, self._data, self._post = settings, data, post
        self._listener: socket.socket | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._game: StoredGame | None = None
        self._throws: tuple[FreeThrow, ...] = ()
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="pub night", daemon=True)

    @property
    def url(self) -> str | None:
        """The scoreboard's address, if it is on and the tray is on a network."""
        return page_url(self._listener, self._settings.scoreboard.address) if self._listener else None

    def start(self) -> None:
        """Returns at once. Raises `UserError` for a port in use or a broker's address that is none."""
        board = self._settings.scoreboard
        if self._settings.mqtt.broker:
            read_address(self._settings.mqtt)
        if board.enabled:
            self._listener = listen(board.host, board.port, "change [scoreboard] in the settings")
        self._thread.start()

    def show(self, game: StoredGame | None) -> None:
        """Never blocks: a process that falls behind gets only the newest."""
        self._game, self._throws = game, ()
        self._changed.set()

    def follow(self, step: Step) -> None:
        """Passes on throws made outside a game. They stand until the next move."""
        for throw in (effect for effect in step.effects if isinstance(effect, FreeThrow)):
            earlier = (each for each in self._throws if each.number != throw.number)
            self._throws = (throw, *earlier)[:THROWS_SHOWN]
            self._changed.set()

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(PATIENCE)
        if self.process:
            self.process.kill()
            self.process.wait()
        if self._listener:
            self._listener.close()

    def _supervise(self) -> None:
        pause = FIRST_RESTART
        while True:
            try:
                cause = f"exit status {self._run_process()}"
            except OSError as error:
                cause = str(error)
            if self._closing.is_set():
                return
            log.warning("The scoreboard and records stopped (%s), and will start again.", cause)
            self._post(Invitation(None))
            if self._closing.wait(pause):
                return
            pause = min(2 * pause, LAST_RESTART)

    def _run_process(self) -> int:
        near, far = socket.socketpair()
        with Connection(near.detach()) as ours:
            with far:
                self.process = start_module("firmware.pubnight.host", [*filter(None, (far, self._listener))])
            sender = threading.Thread(target=self._send, args=(ours,), name="pub night sender", daemon=True)
            sender.start()
            with contextlib.suppress(EOFError, OSError):
                while True:
                    self._deliver(*ours.recv())
            status = self.process.wait()
            self._changed.set()
            sender.join()
        return status

    def _send(self, pipe: Connection) -> None:
        with contextlib.suppress(OSError):  # the process has gone
            pipe.send((self._settings, self._data))
            while True:
                self._changed.clear()
                closing = self._closing.is_set()
                pipe.send((self._game, self._throws, closing))
                if closing:
                    return
                self._changed.wait()
                self._closing.wait(HEAD_START)

    def _deliver(self, event: object, uid: str | None) -> None:
        game = self._game
        if isinstance(event, Invitation | HouseNews) or (
            isinstance(event, SeatsNamed) and game and game.uid == uid
        ):
            self._post(event)
