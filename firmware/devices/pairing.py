"""The HTTPS server for paired devices. A code buys a cookie, which every later request must carry."""

import asyncio
import socket
from functools import partial
from pathlib import Path

from aiohttp import web

from firmware.devices.console import PAGE
from firmware.errors import UserError
from firmware.messages import text_in
from firmware.network import RateLimiter
from firmware.store.certificate import load_certificate
from firmware.store.pairings import Pairings, Role
from firmware.web.server import TOO_MANY_TRIES, Refusal, Server, names_of_this_host, read_form, throttle

TRIES_A_MINUTE = 10  # from one address
_COOKIE_LIFE = 400 * 24 * 3600  # seconds: the most that browsers allow. Each visit renews it.


class PairingRoutes:
    def __init__(self, listener: socket.socket, data: Path, address: str, pairings: Pairings) -> None:
        self._pairings = pairings
        self._tries = RateLimiter(TRIES_A_MINUTE, TRIES_A_MINUTE / 60)
        tls = load_certificate(data).server_context()
        self.server = Server(listener, {}, tls=tls, own_names=names_of_this_host(address))
        self.server.add_pages(PAGE, {"/camera": "camera.html"})
        for role in Role:
            self.server.routes.add_get(f"/api/pair/{role}", partial(self._check, role))
            self.server.routes.add_post(f"/api/pair/{role}", partial(self._pair, role))

    def admit(self, role: Role, request: web.Request) -> None:
        if not self._pairings.admits(role, request.cookies.get(self._cookie(role), "")):
            raise Refusal(401, f"This {role.device} is not paired with the tray.")

    def _cookie(self, role: Role) -> str:
        """Browsers share cookies among a host's ports, and two trays may run on one computer."""
        return f"__Host-{role}-{self.server.port}"

    def _welcome(self, role: Role, token: str) -> web.Response:
        response = web.json_response({})
        response.set_cookie(
            self._cookie(role), token, max_age=_COOKIE_LIFE, secure=True, httponly=True, samesite="Strict"
        )
        return response

    async def _check(self, role: Role, request: web.Request) -> web.Response:
        self.admit(role, request)
        return self._welcome(role, request.cookies[self._cookie(role)])

    async def _pair(self, role: Role, request: web.Request) -> web.Response:
        throttle(self._tries, request, TOO_MANY_TRIES)
        try:
            code = text_in(await read_form(request), "code")
            return self._welcome(role, await asyncio.to_thread(self._pairings.pair, role, code))
        except UserError as error:
            raise Refusal(403, str(error)) from None
