"""The league on the web: as a live event, as JSON and as CSV, with a QR code for the TV to show."""

import asyncio
import io
from collections.abc import Callable
from typing import Any

import segno
from aiohttp import web

from firmware.stats.league.export import results_csv
from firmware.stats.league.organiser import Organiser
from firmware.web.server import Refusal, Server, download


class LeagueRoutes:
    """With no `organiser`, the page says that the night is run elsewhere."""

    def __init__(self, server: Server, url: Callable[[], str | None], organiser: Organiser | None) -> None:
        self._server, self._url, self._organiser = server, url, organiser
        self._shown: dict[str, Any] = {"here": organiser is not None, "night": None, "season": None}
        self._csv: tuple[object, bytes] = None, b""
        self._exporting = asyncio.Lock()
        server.routes.add_get("/api/league", self._json)
        server.routes.add_get("/league.csv", self._spreadsheet)
        server.routes.add_get("/league.svg", self._qr_code)
        if organiser:
            organiser.watch(self._show)
        else:
            self._show(None)

    def _show(self, league: dict[str, Any] | None) -> None:
        self._shown = {**self._shown, **(league or {"night": None, "season": None})}
        self._server.publish("league", self._shown)

    async def _json(self, _: web.Request) -> web.Response:
        return web.json_response(self._shown)

    async def _spreadsheet(self, _: web.Request) -> web.Response:
        """Made once for each state of the league, however many ask."""
        if self._organiser is None or (league := self._organiser.league) is None:
            raise Refusal(404, "No dice night is run here.")
        async with self._exporting:
            if self._csv[0] is not league:
                self._csv = league, await asyncio.to_thread(results_csv, league, league.nights)
        return download("league.csv", self._csv[1])

    async def _qr_code(self, _: web.Request) -> web.Response:
        if (url := self._url()) is None:
            raise Refusal(404, "The tray is on no network.")
        picture = io.BytesIO()
        segno.make_qr(f"{url}league").save(picture, kind="svg", light="white", border=3, omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")
