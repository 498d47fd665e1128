"""The tray's end: keeps the sidecar running, sends it each move, and answers its requests."""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from firmware.errors import UserError
from firmware.messages import Call, Channel, NamesRequest, OwnerRequest, PlayersRenamed, Reply, TrayState
from firmware.sidecar.ports import Ports
from firmware.store.model import StoredGame
from firmware.table.effects import FreeThrow, NamesJudged
from firmware.table.events import GameRequested, HouseRecords, NamesOffered, Post, ScoreboardUrl, TableDrawn
from firmware.table.flow import Step
from firmware.workers import spawn, start_thread
from hardware.settings import Settings

log = logging.getLogger(__name__)

FIRST_RESTART, LAST_RESTART = 0.5, 60.0  # seconds
HEAD_START = 0.03  # seconds in which the table draws a move before this spends any time on it
THROWS_SHOWN = 8
LAST_WORK = 4.0  # seconds that the process gets to finish


class Outbox:
    """What the tray has for the sidecar. It never blocks: a slow sidecar gets only the newest."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.state = settings, TrayState()
        self.secret = secrets.token_bytes(16)  # of the display's codes, so that they outlast a sidecar
        self.changed, self.stopping = threading.Event(), threading.Event()
        self.verdicts: dict[int, Future[NamesJudged]] = {}  # on the names that the table has been offered

    def show(self, game: StoredGame | None) -> None:
        before, ended_at = self.state.game, None
        if game and game.over and before and before.uid == game.uid:
            ended_at = self.state.ended_at if before.over else time.monotonic()
        self._update(game=game, throws=(), ended_at=ended_at)

    def follow(self, step: Step) -> None:
        for effect in step.effects:
            if isinstance(effect, FreeThrow):
                earlier = (each for each in self.state.throws if each.number != effect.number)
                self._update(throws=(effect, *earlier)[:THROWS_SHOWN])
            elif isinstance(effect, NamesJudged) and effect.number in self.verdicts:
                self.verdicts.pop(effect.number).set_result(effect)
        if step.table.asleep != self.state.idle:
            self._update(idle=step.table.asleep)

    def restart(self, settings: Settings) -> None:
        """From any thread. Phones wait meanwhile at the open port, and notice little."""
        self.settings = settings
        self.stopping.set()
        self.changed.set()

    def _update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        self.changed.set()


class Supervisor:
    """Starts at once. `answer_owner` gets a thread of its own. `on_restart` follows any change of ports."""

    def __init__(
        self,
        data: Path,
        outbox: Outbox,
        ports: Ports,
        post: Post,
        answer_owner: Callable[[OwnerRequest], Any],
        on_restart: Callable[[], None],
    ) -> None:
        self.process: BaseProcess | None = None
        self._data, self._outbox, self._ports, self._post = data, outbox, ports, post
        self._answer_owner, self._on_restart = answer_owner, on_restart
        self._closing = False
        self._drawn = TableDrawn(None)
        self._answering: list[threading.Thread] = []
        self._thread = start_thread("sidecar", self._supervise)

    def close(self) -> None:
        self._closing = True
        self._outbox.restart(self._outbox.settings)
        self._thread.join(LAST_WORK)
        if self.process:
            self.process.kill()

    def _supervise(self) -> None:
        outbox, pause = self._outbox, FIRST_RESTART
        while True:
            if not outbox.settings.needs_sidecar:
                self._post(HouseRecords())
                self._post_table(TableDrawn(None))
                outbox.stopping.wait()
            elif (cause := self._run_process()) and not outbox.stopping.is_set():
                log.warning("The scoreboard and records stopped (%s), and will start again.", cause)
                self._post(ScoreboardUrl(None))
                outbox.stopping.wait(pause)
                pause = min(2 * pause, LAST_RESTART)
            outbox.stopping.clear()
            if self._closing:
                return
            self._ports.open(outbox.settings)
            self._on_restart()

    def _run_process(self) -> str:
        """Returns why it ended."""
        outbox, listeners = self._outbox, self._ports.listeners
        try:
            process, pipe = spawn(
                "firmware.sidecar.main:serve", listeners, outbox.settings, self._data, outbox.secret
            )
        except OSError as error:
            return str(error)
        with pipe:
            self.process, channel, ended = process, Channel(pipe), threading.Event()
            receiver = start_thread("sidecar messages", lambda: self._receive(channel, ended))
            while not (ended.is_set() or outbox.stopping.is_set()):
                channel.send(outbox.state)
                outbox.changed.wait()
                ended.wait(HEAD_START)
                outbox.changed.clear()
            for thread in [] if self._closing else self._answering:  # one of them asked for this restart
                thread.join()
            channel.send(replace(outbox.state, closing=True))
            receiver.join()
        process.join()
        return f"exit status {process.exitcode}"

    def _receive(self, channel: Channel, ended: threading.Event) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                for message in channel.receive():
                    match message, self._outbox.state.game:
                        case ScoreboardUrl() | HouseRecords() | GameRequested() as event, _:
                            self._post(event)
                        case TableDrawn() as drawn, _:
                            self._post_table(drawn)
                        case PlayersRenamed(uid, change), StoredGame() as game if game.uid == uid:
                            self._post(change)
                        case Call() as call, _:
                            thread = start_thread("sidecar request", partial(self._reply, channel, call))
                            self._answering = [*filter(threading.Thread.is_alive, self._answering), thread]
        ended.set()
        self._outbox.changed.set()

    def _post_table(self, drawn: TableDrawn) -> None:
        if drawn != self._drawn:
            self._drawn = drawn
            self._post(drawn)

    def _reply(self, channel: Channel, call: Call) -> None:
        request = call.request
        try:
            answer = (
                self._ask_table(request) if isinstance(request, NamesRequest) else self._answer_owner(request)
            )
        except UserError as refusal:
            answer = refusal
        except Exception:
            log.exception("A fault in dicetray; please report it. The game goes on.")
            answer = UserError("The tray met a fault. Please send a bug report.")
        channel.send(Reply(call.number, answer))

    def _ask_table(self, names: NamesRequest) -> NamesJudged:
        game, verdict = self._outbox.state.game, Future[NamesJudged]()
        self._outbox.verdicts[id(verdict)] = verdict
        game_id = game.played.extra.get("id") if game and game.uid == names.uid else None
        self._post(NamesOffered(id(verdict), game_id, names.typed, names.seen))
        return verdict.result(timeout=30)
