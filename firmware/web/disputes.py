"""The game's throws, to settle a dispute: which were typed or fixed, and the camera's pictures if allowed."""

import contextlib
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware.store.model import Played
from firmware.store.throw_pictures import picture_of, real_throws
from firmware.table.history import Match, corrected_throws, replayed
from firmware.web.server import Refusal, Server
from games import Kind

MOST_THROWS = 300  # the latest


class DisputeRoutes:
    def __init__(self, server: Server, data: Path, allows_pictures: bool) -> None:
        self._server, self._data, self._allows_pictures = server, data, allows_pictures
        self._played: Played | None = None
        self._listed: tuple[Played | None, list[dict[str, Any]]] = None, []
        server.routes.add_get("/api/throws", self._list)
        server.routes.add_get(r"/api/throws/{index:[0-9]{1,9}}.jpg", self._picture)

    def show(self, played: Played | None) -> None:
        """A mark is a seat, its round or box, how the throw was corrected, and its dice."""
        self._played, marks = played, []
        if played and played.typed:
            match = replayed(played)
            marks = [(*turn, match.source(at), match.move(at).values) for at, turn in corrected_throws(match)]
        self._server.publish("corrected", marks[-MOST_THROWS:])

    async def _list(self, _: web.Request) -> web.Response:
        played = self._played
        if self._listed[0] is not played:
            self._listed = played, _throws(replayed(played)) if played else []
        return web.json_response({"throws": self._listed[1], "pictures": self._allows_pictures})

    async def _picture(self, request: web.Request) -> web.Response:
        if not self._allows_pictures:
            raise Refusal(403, "The owner has not allowed pictures on phones.")
        if (played := self._played) and (
            file := picture_of(self._data, played, int(request.match_info["index"]))
        ):
            with contextlib.suppress(OSError):  # an undo has just dropped it
                return web.Response(body=file.read_bytes(), content_type="image/jpeg")
        raise Refusal(404, "There is no picture of that throw.")


def _throws(match: Match) -> list[dict[str, Any]]:
    return [
        {
            "index": index,
            "seat": None if match.kind(index) is Kind.SHOW else match.states[index].seat,
            "round": match.states[index].round,
            "dice": match.move(index).values,
            "source": match.source(index),
        }
        for index in real_throws(match.played)[-MOST_THROWS:]
    ]
