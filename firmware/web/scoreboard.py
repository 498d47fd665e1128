"""A tray's own pages: the live game, the records, the test of the dice, naming seats, asking for a game."""

import asyncio
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware.errors import UserError
from firmware.messages import Channel, NamesRequest, TrayState
from firmware.network import RateLimiter, page_url
from firmware.stats.game_report import GameReport
from firmware.store.database import StoreError
from firmware.store.model import Status
from firmware.store.repair import open_games
from firmware.table.events import ScoreboardUrl
from firmware.web.access_codes import CodeRefused, Codes, NameCodes
from firmware.web.disputes import DisputeRoutes
from firmware.web.event_stream import EventStream
from firmware.web.game_json import whole_board
from firmware.web.game_requests import RequestRoutes
from firmware.web.records import RecordsRoutes
from firmware.web.reviewer import Reviewer
from firmware.web.server import (
    STALLED,
    TOO_MANY_TRIES,
    PublicServer,
    Refusal,
    names_of_this_host,
    read_form,
    throttle,
)
from games.fairness import judge
from hardware.settings import Settings

PAGES = {
    "/": "table.html",
    "/records": "records.html",
    "/league": "league.html",
    "/dice": "dice.html",
    "/play": "play.html",
    "/overlay": "overlay.html",
}
NAMINGS_A_MINUTE = 10  # from one address, right or wrong


class Scoreboard:
    def __init__(
        self,
        settings: Settings,
        data: Path,
        listener: socket.socket,
        channel: Channel,
        secret: bytes,
        is_reserved: Callable[[], bool],
    ) -> None:
        self._settings, self._data, self._listener, self._channel = settings, data, listener, channel
        self.server = PublicServer(listener, PAGES, names_of_this_host(settings.scoreboard.address))
        self.records = RecordsRoutes(self.server)
        self._throws = DisputeRoutes(self.server, data, settings.scoreboard.pictures)
        self._events = EventStream(self.server, settings.scoreboard)
        self._codes = NameCodes(Codes(secret))
        self.requests = RequestRoutes(self.server, data, Codes(secret), channel.send, is_reserved)
        self._name_limit = RateLimiter(NAMINGS_A_MINUTE, NAMINGS_A_MINUTE / 60)
        self._invitation: ScoreboardUrl | None = None
        self._reviewer = Reviewer(data, partial(self.server.publish, "review"))
        self._counting = threading.Lock()
        self._fairness: dict[str, Any] = {}
        self._recount_at = 0.0
        self.server.routes.add_get("/api/fairness", self._judge_dice)
        self.server.routes.add_post("/api/names", self._name_seats)

    def show(self, report: GameReport | None, state: TrayState) -> None:
        """`report` is of the game in `state`, unless that cannot be read."""
        played = state.game.played if state.game and report else None
        game = report and played and {**whole_board(report), "seconds_left": played.seconds_left}
        self._codes.follow(report, state.ended_at)
        self.requests.playing = report is not None and report.status is Status.PLAYING
        self._throws.show(played)
        self._events.show(report, played, state.throws)
        self.server.publish("table", {"name": self._settings.table.title, "game": game, "idle": state.idle})
        self.server.publish("throws", [throw.as_json() for throw in state.throws])
        self._reviewer.follow(report)

    def invite(self) -> None:
        """Gives the table a new QR code if the code or the tray's address has changed."""
        url, code = page_url(self._listener, self._settings.scoreboard.address), self._codes.code()
        # In the fragment, so that the code is in no request's address and no proxy's log.
        invitation = ScoreboardUrl(
            f"{url}#{code}" if url and code else url, url and f"{url}play#{self.requests.code}"
        )
        if invitation != self._invitation:
            self._invitation = invitation
            self._channel.send(invitation)

    async def _name_seats(self, request: web.Request) -> web.Response:
        throttle(self._name_limit, request, TOO_MANY_TRIES)
        match await read_form(request):
            case {"code": str(code), "names": list(names), **rest} if _are_names(names, rest.get("seen", [])):
                seen = rest.get("seen", [])
            case _:
                raise Refusal(400, 'Send {"code": "…", "names": ["…"]}.')
        try:
            asked = self._channel.ask(NamesRequest(self._codes.game_for(code).uid, tuple(names), tuple(seen)))
            judged = await asyncio.wait_for(asyncio.wrap_future(asked), STALLED)
        except (CodeRefused, UserError) as error:
            raise Refusal(403 if isinstance(error, CodeRefused) else 503, str(error)) from None
        if reason := judged.refusal:
            raise Refusal(422, f"{reason[0].upper()}{reason[1:]}.", seat=judged.seat, names=judged.names)
        return web.json_response({"names": judged.names})

    async def _judge_dice(self, _: web.Request) -> web.Response:
        try:
            return web.json_response(await asyncio.to_thread(self._fairness_so_far))
        except StoreError as error:
            raise Refusal(503, f"{error.brief}.") from None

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
