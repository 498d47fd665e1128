"""The tray's end of pub night: starts its process, hands it each move, and answers its requests.

Phones, ratings and the broker run in a process of their own at low priority, so that they never hold the
table's interpreter, slow its start or bring it down. All that it can send to the table is in `_deliver`.
"""

import contextlib
import itertools
import logging
import socket
import subprocess
import threading
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from firmware.errors import ShutOut, UserError
from firmware.pubnight.handover import start_module
from firmware.pubnight.mqtt.joining import OutdatedCode, broker_address
from firmware.pubnight.ports import Ports
from firmware.pubnight.wire import NamesRequest, Numbered, OwnerRequest, TrayState
from firmware.store.certificate import Certificate
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow, NamesJudged
from firmware.table.events import HouseNews, Invitation, NamesOffered, SeatsNamed, Trouble
from firmware.table.flow import Step
from firmware.table.play.seating import judge_names
from hardware.settings import Settings

log = logging.getLogger(__name__)

FIRST_RESTART, LAST_RESTART = 0.5, 60.0  # seconds
HEAD_START = 0.03  # seconds in which the table draws a move before this spends any time on it
THROWS_SHOWN = 8
PATIENCE = 4.0  # seconds that the process gets to finish

News = Invitation | SeatsNamed | NamesOffered | HouseNews | Trouble


def _no_owner(request: OwnerRequest) -> Any:
    raise ShutOut("This tray has no owner's page.")


class PubNight:
    """`on_owner` answers the owner's page, on a thread of its own. `on_address` follows a change of `url`."""

    def __init__(self, settings: Settings, data: Path, post: Callable[[News], None]) -> None:
        self.on_owner: Callable[[OwnerRequest], Any] = _no_owner
        self.on_address: Callable[[], None] = lambda: None
        self.process: subprocess.Popen[bytes] | None = None
        self._settings, self._data, self._post = settings, data, post
        self._ports: Ports | None = None
        self._follows = False
        self._troubles: dict[str, str] = {}
        self._changed = threading.Condition()  # guards all below
        self._state = TrayState()
        self._restart = False
        self._tickets = itertools.count()
        self._unanswered: dict[int, int] = {}  # the process's number for each ticket
        self._answers: list[Numbered] = []
        self._thread = threading.Thread(target=self._supervise, name="pub night", daemon=True)

    @property
    def url(self) -> str | None:
        """The scoreboard's address, if it is on and the tray is on a network."""
        return ports.url(self._settings.scoreboard.address) if (ports := self._ports) else None

    @property
    def owner_url(self) -> str | None:
        return ports.owner_url(self._settings.scoreboard.address) if (ports := self._ports) else None

    @property
    def certificate(self) -> Certificate | None:
        """That of the owner's page, while it is being served."""
        return ports.certificate if (ports := self._ports) else None

    @property
    def port(self) -> int | None:
        """The one that the scoreboard was set to, while it is being served."""
        return ports.wanted[1] if (ports := self._ports) else None

    def start(self, *, strict: bool = True) -> None:
        """Returns at once. A port in use or a broker's address that is none raises `UserError` if `strict`.

        Otherwise the display warns of it, and the rest runs.
        """
        self._prepare(strict=strict)
        self._thread.start()

    def restart(self, settings: Settings) -> None:
        """Once every request has its answer. Phones wait meanwhile at the open port, and notice little."""
        with self._changed:
            self._settings, self._restart = settings, True
            self._changed.notify_all()

    def show(self, game: StoredGame | None) -> None:
        """Never blocks: a process that falls behind gets only the newest."""
        self._update(game=game, throws=())

    def follow(self, step: Step) -> None:
        """Passes on the table's answers, and throws made outside a game, which stand until the next move."""
        self._follows = True
        for effect in step.effects:
            if isinstance(effect, FreeThrow):
                earlier = (each for each in self._state.throws if each.number != effect.number)
                self._update(throws=(effect, *earlier)[:THROWS_SHOWN])
            elif isinstance(effect, NamesJudged):
                self._answer(effect.number, effect)
        if step.table.asleep != self._state.idle:
            self._update(idle=step.table.asleep)

    def close(self) -> None:
        self._update(closing=True)
        if self._thread.is_alive():
            self._thread.join(PATIENCE)
        if self.process:
            self.process.kill()
            self.process.wait()
        if self._ports:
            self._ports.close()

    def _update(self, **changes: Any) -> None:
        with self._changed:
            self._state = replace(self._state, **changes)
            self._changed.notify_all()

    def _prepare(self, *, strict: bool) -> None:
        self._attempt("mqtt", "Mistake in the MQTT settings", self._check_broker, strict=strict)
        self._attempt("pub night", "The scoreboard could not start", self._listen, strict=strict)
        self._attempt("owner's page", "The owner's page could not start", self._listen_for_owner)

    def _attempt(self, key: str, warning: str, attempt: Callable[[], None], *, strict: bool = False) -> None:
        try:
            attempt()
        except UserError as error:
            if isinstance(error, OutdatedCode):  # an upgrade must not stop the tray
                warning = "Venue board: join with its new code"
            elif strict:
                raise
            if self._troubles.get(key) != str(error):
                log.warning("%s. %s", warning, error)
                self._post(Trouble(key, warning))
            self._troubles[key] = str(error)
        else:
            if self._troubles.pop(key, None):
                self._post(Trouble(key))

    def _check_broker(self) -> None:
        broker_address(self._settings, self._data)

    def _listen(self) -> None:
        board = self._settings.scoreboard
        wanted = (board.host, board.port) if board.enabled else None
        if self._ports and self._ports.wanted != wanted:
            ports, self._ports = self._ports, None
            ports.close()
            self._post(Invitation(None))
        if wanted and not self._ports:
            self._ports = Ports(*wanted)

    def _listen_for_owner(self) -> None:
        if self._ports:
            self._ports.open_for_owner(self._data)

    def _supervise(self) -> None:
        pause = FIRST_RESTART
        while True:
            wait = None
            if self._settings.pub_night:
                cause = self._run_process()
                if not (self._restart or self._state.closing):
                    log.warning("The scoreboard and records stopped (%s), and will start again.", cause)
                    self._post(Invitation(None))
                    wait, pause = pause, min(2 * pause, LAST_RESTART)
            else:
                self._post(HouseNews())
            with self._changed:
                self._changed.wait_for(lambda: self._restart or self._state.closing, wait)
                if self._state.closing:
                    return
                self._restart = False
            self._prepare(strict=False)
            self.on_address()

    def _run_process(self) -> str:
        """Returns why it ended."""
        near, far = socket.socketpair()
        listeners = self._ports.listeners if self._ports else []
        with Connection(near.detach()) as ours:
            try:
                with far:
                    process = start_module("firmware.pubnight.host", [far, *listeners])
            except OSError as error:
                return str(error)
            self.process = process
            sender = threading.Thread(target=self._send, args=(ours, process), name="sender", daemon=True)
            sender.start()
            with contextlib.suppress(EOFError, OSError):
                while True:
                    self._deliver(*ours.recv())
            process.wait()
            with self._changed:
                self._unanswered.clear()
                self._answers.clear()
                self._changed.notify_all()
            sender.join()
        return f"exit status {process.returncode}"

    def _send(self, pipe: Connection, process: subprocess.Popen[bytes]) -> None:
        sent: TrayState | None = None

        def due() -> TrayState:
            restarting = self._restart and not self._unanswered
            return replace(self._state, closing=True) if restarting else self._state

        def has_news() -> bool:
            return due() is not sent or bool(self._answers) or process.returncode is not None

        with contextlib.suppress(OSError):  # the process has gone
            pipe.send((self._settings, self._data))
            while process.returncode is None and not (sent and sent.closing):
                with self._changed:
                    self._changed.wait_for(has_news)
                    self._changed.wait_for(lambda: self._state.closing, HEAD_START)
                    state, answers, self._answers = due(), self._answers, []
                for message in answers if state is sent else [*answers, state]:
                    pipe.send(message)
                sent = state

    def _deliver(self, message: object, uid: str | None) -> None:
        game = self._state.game
        match message:
            case Invitation() | HouseNews():
                self._post(message)
            case SeatsNamed() if game and game.uid == uid:
                self._post(message)
            case Numbered(number, NamesRequest() as names):
                self._offer(self._ticket(number), names, game if game and game.uid == names.uid else None)
            case Numbered(number, OwnerRequest() as request):
                work = (self._ticket(number), request)
                threading.Thread(target=self._ask_owner, args=work, name="owner", daemon=True).start()

    def _offer(self, ticket: int, names: NamesRequest, game: StoredGame | None) -> None:
        """The table judges names. One that is not followed cannot answer, so it is only told the result."""
        offer = NamesOffered(ticket, game and game.played.extra.get("id"), names.typed, names.seen)
        if self._follows or game is None:
            self._post(offer)
            return
        judged = judge_names(offer, game.played.players, game.played.house)
        if judged.refusal is None:
            self._post(SeatsNamed(judged.names, game.played.players))
        self._answer(ticket, judged)

    def _ticket(self, number: int) -> int:
        """Each process counts from 0, and a late answer to the last one's request must not pass for new."""
        with self._changed:
            ticket = next(self._tickets)
            self._unanswered[ticket] = number
        return ticket

    def _ask_owner(self, ticket: int, request: OwnerRequest) -> None:
        try:
            answer = self.on_owner(request)
        except UserError as refusal:
            answer = refusal
        except Exception:
            log.exception("A fault in dicetray; please report it. The game goes on.")
            answer = UserError("The tray met a fault. Please send a bug report.")
        self._answer(ticket, answer)

    def _answer(self, ticket: int, content: object) -> None:
        with self._changed:
            if (number := self._unanswered.pop(ticket, None)) is not None:
                self._answers.append(Numbered(number, content))
                self._changed.notify_all()
