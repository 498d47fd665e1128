"""Serves the virtual tray's page, to this computer only."""

import asyncio
import contextlib
import errno
import json
import socket
import threading
from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any

from aiohttp import WSMsgType, web

from firmware.errors import UserError

LOOPBACK = "127.0.0.1"
MOST_PAGES = 16
LONGEST_MESSAGE = 1024  # bytes

_CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Message = dict[str, Any]


def listen(port: int) -> socket.socket:
    """Claims the port at once, so that a busy one is reported before anything else starts."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise UserError(
            f"Port {port} {cause}. Choose another with --port, or any free one with --port 0."
        ) from error


class _Page:
    """One open page, and the topics that have changed since it was last sent them."""

    def __init__(self, topics: list[str]) -> None:
        self.behind = dict.fromkeys(topics)
        self.wake = asyncio.Event()
        self.wake.set()


class PageServer:
    """Sends each page the newest value of every topic, so a slow page skips pictures and delays nobody.

    `on_message` gets what a page sends, and may raise ValueError to refuse it. `on_leave` is
    called when a page closes. Both run on the server's thread, where `speaker` tells one page from another.
    """

    def __init__(
        self, listener: socket.socket, on_message: Callable[[Message], None], on_leave: Callable[[], None]
    ) -> None:
        port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        # Browsers leave out the usual port.
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in (LOOPBACK, "localhost")}
        self.speaker: object = None
        self._listener = listener
        self._on_message = on_message
        self._on_leave = on_leave
        self._values: dict[str, object] = {}
        self._pages: dict[web.WebSocketResponse, _Page] = {}
        self._files = {file.name: file for file in (files("firmware.virtual") / "page").iterdir()}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(timeout=3)

    def publish(self, topic: str, value: object) -> None:
        """From any thread. The value is JSON, or a function that makes a binary message when one is due."""
        with contextlib.suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._update, topic, value)

    def _update(self, topic: str, value: object) -> None:
        if topic not in self._values or self._values[topic] != value:
            self._values[topic] = value
            for page in self._pages.values():
                page.behind[topic] = None
                page.wake.set()

    def _run(self) -> None:
        with contextlib.closing(self._loop):
            self._loop.run_until_complete(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._refuse_strangers])
        app.add_routes([web.get("/live", self._live), web.get("/{name:[^/]*}", self._file)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stopping.wait()
        await runner.cleanup()

    @web.middleware
    async def _refuse_strangers(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        # Any site that the player has open can reach loopback, directly or by pointing its name at it.
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text=f"The virtual tray answers only its own page, at {self.url}")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        kind = _CONTENT_TYPES[name.rpartition(".")[2]]
        return web.Response(body=self._files[name].read_bytes(), content_type=kind, headers=_HEADERS)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MOST_PAGES} pages are open already. Close one.")
        link = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, compress=False, heartbeat=30)
        await link.prepare(request)
        self._pages[link] = _Page(list(self._values))
        sender = asyncio.create_task(self._send(link, self._pages[link]))
        try:
            async for message in link:
                if message.type is WSMsgType.TEXT:
                    self.speaker = id(link)
                    self._receive(message.data)
        finally:
            del self._pages[link]
            sender.cancel()
            self.speaker = id(link)
            self._on_leave()
        return link

    def _receive(self, text: str) -> None:
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(text), dict):
                self._on_message(message)

    async def _send(self, link: web.WebSocketResponse, page: _Page) -> None:
        with contextlib.suppress(ConnectionError):
            while await page.wake.wait():
                page.wake.clear()
                topics, page.behind = page.behind, {}
                for topic in topics:
                    value = self._values[topic]
                    await (link.send_bytes(value()) if callable(value) else link.send_json({topic: value}))
