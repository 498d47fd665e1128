"""`/api/v1/events`, for other programs. Unlike a page, one gets every event, even those that it missed."""

import contextlib
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from aiohttp import web

from firmware.stats.game_report import GameReport
from firmware.store.model import Played
from firmware.table.effects import FreeThrow
from firmware.web.game_events import Game, free_throw_events, game_events, snapshot
from firmware.web.server import Server, compact_json, names_of_this_host, refuse_other_sites, sse_event
from hardware.settings import ScoreboardSettings

PATH = "/api/v1/events"
MOST_KEPT = 256  # events


class _Log(NamedTuple):
    """Replaced whole, so that the server's thread needs no lock."""

    total: int = 0
    latest: tuple[str, ...] = ()
    state: str | None = None  # until the tray has said


class EventStream:
    def __init__(self, server: Server, settings: ScoreboardSettings) -> None:
        self._server, self._names = server, names_of_this_host(settings.address)
        self._origins = [origin.lower().rstrip("/") for origin in settings.origins.replace(",", " ").split()]
        self._run = secrets.token_hex(4)  # an id from before a restart means nothing
        self._log = _Log()
        self._game: Game | None = None
        self._throws: Sequence[FreeThrow] = ()
        server.routes.add_get(PATH, self._stream, allow_head=False)
        server.routes.add_route("OPTIONS", PATH, self._preflight)

    def show(self, report: GameReport | None, played: Played | None, throws: Sequence[FreeThrow]) -> None:
        """From one thread. What the first call finds had happened already, and makes no events."""
        game = Game(report, played) if report and played else None
        total, latest, state = self._log
        events = [*game_events(self._game, game), *free_throw_events(self._throws, throws)] if state else []
        self._game, self._throws = game or self._game, throws
        latest += tuple(
            self._numbered(number, name, data) for number, (name, data) in enumerate(events, total + 1)
        )
        total += len(events)
        self._log = _Log(total, latest[-MOST_KEPT:], self._numbered(total, "state", snapshot(game)))
        self._server.wake()

    def _numbered(self, number: int, name: str, data: object) -> str:
        return f"id: {self._run}-{number}\n{sse_event(name, compact_json(data))}"

    def _cross_origin_headers(self, request: web.Request) -> dict[str, str]:
        refuse_other_sites(request, self._names, self._origins)
        origin = request.headers.get("Origin")
        return {"Vary": "Origin"} | ({"Access-Control-Allow-Origin": origin} if origin else {})

    async def _preflight(self, request: web.Request) -> web.Response:
        allowed = {"Access-Control-Allow-Headers": "Last-Event-ID"}
        return web.Response(status=204, headers=self._cross_origin_headers(request) | allowed)

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        headers, sent = self._cross_origin_headers(request), None
        with contextlib.suppress(ValueError):
            run, number = request.headers.get("Last-Event-ID", "").split("-")
            sent = int(number) if run == self._run else None

        def events() -> str:
            nonlocal sent
            total, latest, state = self._log
            if state is None:
                return ""
            missed, sent = -1 if sent is None else total - sent, total
            return "".join(latest[len(latest) - missed :]) if 0 <= missed <= len(latest) else state

        return await self._server.stream(request, events, headers)
