"""A tray's own pages: the live game, the records, the test of the dice, and naming the seats."""

import asyncio
import json
import socket
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware.pubnight.board import free_throw, whole_board
from firmware.pubnight.limits import Buckets
from firmware.pubnight.mqtt.topics import table_title
from firmware.pubnight.naming import CodeRefused, Naming
from firmware.pubnight.network import page_url
from firmware.pubnight.records.summary import Summary
from firmware.pubnight.report import GameReport
from firmware.pubnight.reviewer import Reviewer
from firmware.pubnight.web.records import RecordsRoutes
from firmware.pubnight.web.server import STALLED, Server, refusal
from firmware.store.database import StoreError
from firmware.store.reading import open_games
from firmware.table.effects import FreeThrow
from firmware.table.events import Invitation, SeatsNamed
from games import GameError
from games.fairness import judge
from hardware.settings import Settings

PAGES = {"/": "table.html", "/records": "records.html", "/dice": "dice.html"}
NAMINGS_A_MINUTE = 10  # from one address, right or wrong


class Scoreboard:
    def __init__(
        self,
        settings: Settings,
        data: Path,
        listener: socket.socket,
        post: Callable[[object, str | None], None],
    ) -> None:
        """`post` takes an event for the table, and the id of the game that it is meant for."""
        self._data, self._listener, self._post = data, listener, post
        self._table, self._address = table_title(settings.table.name), settings.scoreboard.address
        self._server = Server(listener, PAGES)
        self._records = RecordsRoutes(self._server)
        self._naming = Naming()
        self._namings = Buckets(NAMINGS_A_MINUTE, NAMINGS_A_MINUTE / 60)
        self._invitation: Invitation | None = None
        self._reviewer = Reviewer(data, lambda review: self._server.publish("review", review))
        self._counting = threading.Lock()
        self._fairness: dict[str, Any] = {}
        self._recount_at = 0.0
        self._server.app.router.add_get("/api/fairness", self._judge_dice)
        self._server.app.router.add_post("/api/names", self._name_seats)

    def start(self) -> None:
        self._server.start()
        self.show_throws(())

    def close(self) -> None:
        self._server.close()

    def show(self, report: GameReport | None, seconds_left: float | None = None) -> None:
        self._naming.follow(report)
        game = report and {**whole_board(report), "seconds_left": seconds_left}
        self._server.publish("table", {"name": self._table, "game": game})
        self._reviewer.follow(report)

    def show_throws(self, throws: Sequence[FreeThrow]) -> None:
        """Those made outside a game, the latest first."""
        self._server.publish("throws", [free_throw(throw) for throw in throws])

    def show_records(self, summary: Summary, regulars: list[str]) -> None:
        self._records.show({**summary, "regulars": regulars})

    def invite(self) -> None:
        """Gives the table a new QR code if the code or the tray's address has changed."""
        url, code = page_url(self._listener, self._address), self._naming.code()
        # In the fragment, so that the code is in no request's address and no proxy's log.
        invitation = Invitation(f"{url}#{code}" if url and code else url)
        if invitation != self._invitation:
            self._invitation = invitation
            self._post(invitation, None)

    async def _name_seats(self, request: web.Request) -> web.Response:
        if not self._namings.take(request.remote or ""):
            return refusal(429, "Too many tries. Wait a minute.")
        if request.content_type != "application/json":  # which another site's page cannot send unasked
            return refusal(415, "Send JSON.")
        try:
            async with asyncio.timeout(STALLED):
                form = json.loads(await request.read())
            code, names = form["code"], form["names"]
            if not (
                isinstance(code, str)
                and isinstance(names, list)
                and all(isinstance(name, str | None) for name in names)
            ):
                raise TypeError
        except (ValueError, KeyError, TypeError, RecursionError, TimeoutError):
            return refusal(400, 'Send {"code": "…", "names": ["…"]}.')
        try:
            uid, seats = self._naming.check(code, names)
        except CodeRefused as error:
            return refusal(403, str(error))
        except GameError as error:
            return refusal(422, f"{str(error)[0].upper()}{str(error)[1:]}.")
        self._post(SeatsNamed(seats), uid)
        return web.json_response({"names": seats})

    async def _judge_dice(self, _: web.Request) -> web.Response:
        try:
            return web.json_response(await asyncio.to_thread(self._fairness_so_far))
        except StoreError as error:
            return refusal(503, f"{error.brief}.")

    def _fairness_so_far(self) -> dict[str, Any]:
        with self._counting:
            began = time.monotonic()
            if began >= self._recount_at:
                with open_games(self._data) as store:
                    self._fairness = judge(store.face_counts()).as_json()
                # Counting reads every stored throw, so however many ask, it gets a twentieth of the time.
                self._recount_at = began + 20 * (time.monotonic() - began)
            return self._fairness
