"""Asking for a game from a phone. The tray only shows what was asked: a press at the table starts it."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware.errors import FormError
from firmware.network import RateLimiter
from firmware.stats.league.forms import Form, read_game
from firmware.store.database import StoreError
from firmware.store.repair import open_games
from firmware.table.events import GameOffer, GameRequested
from firmware.table.lineup import by_recency
from firmware.table.preferences import PREFERENCES, Preferences, read_preferences
from firmware.table.seat_names import guest_name, with_typed_names
from firmware.web.access_codes import Codes
from firmware.web.server import TOO_MANY_TRIES, Refusal, Server, read_form, throttle
from games import GameError

PURPOSE = "play"
REQUESTS_A_MINUTE = 10  # from one address, right or wrong


class RequestRoutes:
    def __init__(
        self,
        server: Server,
        data: Path,
        codes: Codes,
        send: Callable[[GameRequested], None],
        is_reserved: Callable[[], bool],
    ) -> None:
        """`is_reserved` says whether the tray is waiting for a table of a dice night."""
        self.playing = False
        self._data, self._codes, self._send, self._is_reserved = data, codes, send, is_reserved
        self._limit = RateLimiter(REQUESTS_A_MINUTE, REQUESTS_A_MINUTE / 60)
        server.routes.add_get("/api/games", self._games)
        server.routes.add_post("/api/play", self._request)

    @property
    def code(self) -> str:
        return self._codes.code(PURPOSE)

    async def _games(self, _: web.Request) -> web.Response:
        return web.json_response({"games": await asyncio.to_thread(game_choices, self._data)})

    async def _request(self, request: web.Request) -> web.Response:
        throttle(self._limit, request, TOO_MANY_TRIES)
        form = await read_form(request)
        if not self._codes.is_good(str(form.get("code")), PURPOSE):
            raise Refusal(403, "That code has run out. Scan the one on the tray again.")
        offer = _offer(form)
        if self.playing:
            raise Refusal(409, "A game is on. Finish it or quit it on the tray first.")
        if self._is_reserved():
            raise Refusal(409, "This tray is waiting for its table in the dice night.")
        self._send(GameRequested(offer))
        return web.json_response({"players": offer.players})


def game_choices(data: Path) -> list[dict[str, Any]]:
    """Every game, the latest played first, with its house rules as they were last set on the tray."""
    recent, preferences = list[str](), Preferences()
    with contextlib.suppress(StoreError), open_games(data) as store:
        recent, preferences = store.recently_played(), read_preferences(store.note(PREFERENCES))
    return [
        {
            "id": game.id,
            "name": game.full_name,
            "summary": game.summary,
            "fewest": game.min_players,
            "most": game.max_players,
            "rules": [
                {
                    "name": rule.name,
                    "label": rule.label,
                    "help": rule.help,
                    "values": rule.values,
                    "value": preferences.rules.get(game.id, {}).get(rule.name, rule.default),
                }
                for rule in game.house_rules
            ],
        }
        for game in by_recency(recent)
    ]


def _offer(form: Form) -> GameOffer:
    """An empty name is a guest's seat."""
    (game, rules), typed = read_game(form), form.get("players")
    if not isinstance(typed, list) or not all(isinstance(name, str) for name in typed):
        raise FormError("The players must be a list of names.", "players")
    try:
        game.check_players(len(typed))
        players = with_typed_names([guest_name(seat) for seat in range(len(typed))], (), typed)
    except GameError as error:
        raise FormError.of(error, "players") from None
    return GameOffer("From a phone", game.id, players, rules)
