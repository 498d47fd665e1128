"""A tray's own pages: the live game, the records, the test of the dice, and naming the seats."""

import asyncio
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
from firmware.pubnight.web.disputes import DisputeRoutes
from firmware.pubnight.web.forms import read_form
from firmware.pubnight.web.records import RecordsRoutes
from firmware.pubnight.web.server import STALLED, Server, refusal
from firmware.pubnight.wire import Ask, NamesRequest
from firmware.store.database import StoreError
from firmware.store.reading import open_games
from firmware.table.effects import FreeThrow, NamesJudged
from firmware.table.events import Invitation, NamesOffered, SeatsNamed
from firmware.table.play.seating import judge_names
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
        ask: Ask | None = None,
    ) -> None:
        """`post` takes an event for the table, and the id of the game that it is meant for.

        The table judges names. With no way to `ask` it, they are judged by the game last shown, and posted.
        """
        self._ask = ask
        self._data, self._listener, self._post = data, listener, post
        self._table, self._address = table_title(settings.table.name), settings.scoreboard.address
        self.server = Server(listener, PAGES)
        self._records = RecordsRoutes(self.server)
        self.disputes = DisputeRoutes(self.server, data, settings.scoreboard.pictures)
        self._naming = Naming()
        self._namings = Buckets(NAMINGS_A_MINUTE, NAMINGS_A_MINUTE / 60)
        self._invitation: Invitation | None = None
        self._reviewer = Reviewer(data, lambda review: self.server.publish("review", review))
        self._counting = threading.Lock()
        self._fairness: dict[str, Any] = {}
        self._recount_at = 0.0
        self.server.app.router.add_get("/api/fairness", self._judge_dice)
        self.server.app.router.add_post("/api/names", self._name_seats)

    def start(self) -> None:
        self.server.start()
        self.show_throws(())

    def close(self) -> None:
        self.server.close()

    def show(self, report: GameReport | None, seconds_left: float | None = None, idle: bool = False) -> None:
        self._naming.follow(report)
        game = report and {**whole_board(report), "seconds_left": seconds_left}
        self.server.publish("table", {"name": self._table, "game": game, "idle": idle})
        self._reviewer.follow(report)

    def show_throws(self, throws: Sequence[FreeThrow]) -> None:
        """Those made outside a game, the latest first."""
        self.server.publish("throws", [free_throw(throw) for throw in throws])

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
        match await read_form(request):
            case {"code": str(code), "names": list(names), **rest} if _are_names(names, rest.get("seen", [])):
                seen = rest.get("seen", [])
            case _:
                return refusal(400, 'Send {"code": "…", "names": ["…"]}.')
        try:
            judged = await self._offer(code, names, seen)
        except CodeRefused as error:
            return refusal(403, str(error))
        except TimeoutError:
            return refusal(503, "The tray gave no answer. Try again.")
        if (reason := judged.refusal) is None:
            return web.json_response({"names": judged.names})
        fault = {"error": f"{reason[0].upper()}{reason[1:]}.", "seat": judged.seat, "names": judged.names}
        return web.json_response(fault, status=422)

    async def _offer(self, code: str, names: list[str | None], seen: list[str | None]) -> NamesJudged:
        report = self._naming.game_for(code)
        if self._ask:
            asked = self._ask(NamesRequest(report.uid, tuple(names), tuple(seen)))
            return await asyncio.wait_for(asyncio.wrap_future(asked), STALLED)
        players = report.state.players
        judged = judge_names(NamesOffered(0, None, tuple(names), tuple(seen)), players, report.house)
        if judged.refusal is None:
            self._post(SeatsNamed(judged.names, players), report.uid)
        return judged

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


def _are_names(*lists: object) -> bool:
    return all(
        isinstance(each, list) and all(isinstance(name, str | None) for name in each) for each in lists
    )
