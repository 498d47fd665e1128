"""The house records on the web: as a live event, as JSON and as CSV."""

from aiohttp import web

from firmware.stats.league.model import MOST_PLAYERS
from firmware.stats.spreadsheet import records_csv
from firmware.stats.summary import PERIODS, Summary
from firmware.web.server import Refusal, Server, download

LEADERS = MOST_PLAYERS  # on the page; the CSV has everyone


class RecordsRoutes:
    """Answers from what `show` was last given, so no number of games or of phones makes it slow."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._shown: Summary | None = None
        self._csv = b""
        server.routes.add_get("/api/records", self._json)
        server.routes.add_get("/records.csv", self._spreadsheet)

    def show(self, summary: Summary) -> None:
        self._csv = records_csv(summary)
        leaders = {
            period: [{**game, "players": game["players"][:LEADERS]} for game in summary[period]]
            for period in PERIODS
        }
        self._shown = {**summary, **leaders}
        self._server.publish("records", self._shown)

    async def _json(self, _: web.Request) -> web.Response:
        self._check_ready()
        return web.json_response(self._shown)

    async def _spreadsheet(self, _: web.Request) -> web.Response:
        self._check_ready()
        return download("house-records.csv", self._csv)

    def _check_ready(self) -> None:
        if not self._shown:
            raise Refusal(503, "The records are being worked out. Try again in a moment.")
