"""The one web server behind every page: static files, live updates, limits, and the checks on a request."""

import asyncio
import contextlib
import json
import logging
import socket
import ssl
import threading
from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from firmware.errors import NotAuthorised, UserError
from firmware.network import RateLimiter, host_of

PAGES = Path(__file__).parent / "pages"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

LARGEST_REQUEST = 4096  # bytes
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 2000, 100  # from one address; a guest network may be only one
MOST_STREAMS, STREAMS_AN_ADDRESS = 400, 150
SEND_BUFFER = 32_768  # bytes; the kernel would hoard megabytes of old scores for each stalled phone
HEARTBEAT = 10.0  # seconds
LAST_ANSWERS = 1.0  # seconds that closing waits for them
STALLED = 10.0  # seconds that a phone may leave its stream unread, or a connection idle

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
PRIVATE = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}
TOO_MANY_REQUESTS = "Too many requests. Try again in a moment."
TOO_MANY_TRIES = "Too many tries. Wait a minute."
_WRONG_SITE = "Open this page by the address or the code that the tray shows."

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
UNREADABLE = (web.RequestPayloadError, HttpProcessingError, ConnectionError, TimeoutError)
MOST_SOCKETS = 16
LONGEST_MESSAGE = 1024  # bytes


class Refusal(Exception):
    """Raised by a route, and sent as JSON with this status."""

    def __init__(self, status: int, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.status, self.body = status, {"error": reason, **details}


class Topics:
    """Each page gets only the newest value of every topic, so a slow one delays nobody."""

    def __init__(self) -> None:
        self.on_change: list[Callable[[], None]] = []
        self._values: dict[str, Any] = {}

    def publish(self, topic: str, value: object) -> None:
        """From any thread. The value is JSON, or for a socket a function that makes a binary message."""
        encoded = value if callable(value) else compact_json(value)
        if self._values.get(topic) != encoded:
            self._values[topic] = encoded
            for wake in self.on_change:
                wake()

    def changes(self, sent: dict[str, Any]) -> dict[str, Any]:
        """Since `sent`, which is brought up to date."""
        changes = {topic: value for topic, value in self._values.copy().items() if sent.get(topic) != value}
        sent |= changes
        return changes

    def events(self, sent: dict[str, Any]) -> str:
        """The same, as server-sent events."""
        return "".join(sse_event(topic, value) for topic, value in self.changes(sent).items())


class Server:
    """Runs on its own thread, and answers only its own pages, under its `own_names` or its IP address."""

    _headers = HEADERS | PRIVATE

    def __init__(
        self,
        listener: socket.socket,
        pages: Mapping[str, str],
        own_names: Collection[str],
        *,
        folder: Path = PAGES,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        """`pages` has the file for each path."""
        self.app = web.Application(client_max_size=LARGEST_REQUEST, middlewares=[self._guard])
        self.app.on_response_prepare.append(self._add_headers)
        self.routes = self.app.router
        self.add_pages(folder, pages)
        self.port: int = listener.getsockname()[1]
        self._listener, self._tls, self._own_names = listener, tls, own_names
        self._requests = RateLimiter(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        self._topics = Topics()
        self._topics.on_change.append(self.wake)
        self.publish = self._topics.publish
        self._followers: dict[asyncio.Event, str] = {}  # each with its address
        self._heard: set[object] = set()
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def add_pages(self, folder: Path, pages: Mapping[str, str]) -> None:
        """With the folder's scripts, styles and pictures."""
        assets = {f"/static/{file.name}": file.name for file in folder.iterdir() if file.suffix != ".html"}
        for path, name in {**assets, **pages}.items():
            self.routes.add_get(path, partial(_file, folder / name))

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def wake(self) -> None:
        """From any thread: has every stream look for something to send."""
        with contextlib.suppress(RuntimeError):  # closed
            self._loop.call_soon_threadsafe(self._wake)

    def add_socket(self, path: str, on_message: Callable[[object, Any], None]) -> None:
        """`on_message` gets a page's identity with each thing that it sends, and with None as it closes."""
        self.routes.add_get(path, partial(self._socket, on_message))

    def _wake(self) -> None:
        for changed in self._followers:
            changed.set()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        errors = logging.getLogger(__name__)
        errors.addFilter(_is_our_fault)
        runner = web.AppRunner(
            self.app,
            access_log=None,
            logger=errors,
            handler_cancellation=True,
            keepalive_timeout=STALLED,
            shutdown_timeout=LAST_ANSWERS,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server is not None
        await web.SockSite(runner, self._listener, backlog=256, ssl_context=self._tls).start()
        silent: set[web.RequestHandler] = set()
        while not self._closing.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), STALLED)
            # aiohttp would keep for ever a connection that never sends a request.
            connections = set(runner.server.connections)
            self._heard &= connections
            for connection in (silent & connections) - self._heard:
                connection.force_close()
            silent = connections - self._heard
        self._wake()
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._heard.add(request.protocol)
        try:
            throttle(self._requests, request, TOO_MANY_REQUESTS)
            self._admit(request)
            return await handler(request)
        except Refusal as refusal:
            return web.json_response(refusal.body, status=refusal.status)
        except UserError as error:
            fault = {"error": str(error), "field": getattr(error, "field", None)}
            return web.json_response(fault, status=401 if isinstance(error, NotAuthorised) else 422)
        except TimeoutError:
            return web.json_response({"error": "The tray gave no answer. Try again."}, status=503)

    def _admit(self, request: web.Request) -> None:
        refuse_other_sites(request, self._own_names)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self._headers)

    async def _follow(self, request: web.Request, send: Callable[[], Awaitable[None]]) -> None:
        """Sends at each change, and as a heartbeat, until the page takes no more or `send` raises."""
        changed = asyncio.Event()
        self._followers[changed] = request.remote or ""
        try:
            while not self._closing.is_set():
                changed.clear()
                async with asyncio.timeout(STALLED):
                    await send()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await changed.wait()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            del self._followers[changed]

    async def stream(
        self, request: web.Request, events: Callable[[], str], headers: Mapping[str, str] | None = None
    ) -> web.StreamResponse:
        """Server-sent events. `events` gives any that are new, or raises `ConnectionError` to end it."""
        addresses = list(self._followers.values())
        if len(addresses) >= MOST_STREAMS or addresses.count(request.remote or "") >= STREAMS_AN_ADDRESS:
            raise Refusal(503, "The board is full. Try again in a moment.")
        if connection := request.get_extra_info("socket"):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no", **(headers or {})}
        )

        async def send() -> None:
            await response.prepare(request)
            await response.write((events() or sse_event("beat", "0")).encode())

        await self._follow(request, send)
        return response

    async def _socket(
        self, on_message: Callable[[object, Any], None], request: web.Request
    ) -> web.StreamResponse:
        if len(self._followers) >= MOST_SOCKETS:
            raise Refusal(503, f"{MOST_SOCKETS} pages are open already. Close one.")
        link = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, compress=False, heartbeat=30)
        sent: dict[str, Any] = {}

        async def send() -> None:
            for topic, value in self._topics.changes(sent).items():
                await (
                    link.send_bytes(value()) if callable(value) else link.send_str(f'{{"{topic}":{value}}}')
                )

        await link.prepare(request)
        sender = asyncio.create_task(self._follow(request, send))
        try:
            async for message in link:
                with contextlib.suppress(TypeError, ValueError, RecursionError):
                    if isinstance(said := json.loads(message.data), dict):
                        on_message(id(link), said)
        finally:
            sender.cancel()
            on_message(id(link), None)
        return link


class PublicServer(Server):
    """A board, whose topics are at `/api/live`. Another site may frame it, and a route may let one read."""

    _headers = HEADERS

    def __init__(self, listener: socket.socket, pages: Mapping[str, str], own_names: Collection[str]) -> None:
        super().__init__(listener, pages, own_names)
        self.routes.add_get("/api/live", self._stream_topics, allow_head=False)

    def _admit(self, request: web.Request) -> None:
        _refuse_other_hosts(request, self._own_names)

    async def _stream_topics(self, request: web.Request) -> web.StreamResponse:
        return await self.stream(request, partial(self._topics.events, {}))


def throttle(limit: RateLimiter, request: web.Request, reason: str) -> None:
    """Each address has a limit of its own."""
    if not limit.take(request.remote or ""):
        raise Refusal(429, reason)


def download(name: str, body: bytes, kind: str = "text/csv; charset=utf-8") -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, headers=headers)


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def sse_event(name: str, data: str) -> str:
    return f"event: {name}\ndata: {data}\n\n"


async def _file(path: Path, _: web.Request) -> web.Response:
    return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")


def names_of_this_host(address: str) -> set[str]:
    """`address` is the one that the settings give, if any."""
    own = socket.gethostname().lower()
    return {"localhost", own, f"{own}.local", host_of(address.strip()) or own}


def refuse_other_sites(
    request: web.Request, own_names: Collection[str], allowed_origins: Collection[str] = ()
) -> None:
    """Any site that a browser has open can reach the tray, directly or by pointing its own name at it.

    Only the `allowed_origins` are let in.
    """
    _refuse_other_hosts(request, own_names)
    origin = f"{request.scheme}://{request.host}"
    if request.headers.get("Origin", origin) not in (origin, *allowed_origins):
        raise Refusal(403, _WRONG_SITE)


def _refuse_other_hosts(request: web.Request, own_names: Collection[str]) -> None:
    address, *_ = request.get_extra_info("sockname") or ("",)
    if host_of(request.host) not in (*own_names, address):
        raise Refusal(403, _WRONG_SITE)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that tries HTTPS here, or sends rubbish, gets its 400 without a traceback in the journal."""
    return not (
        record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError)
    )


async def read_form(request: web.Request) -> dict[str, Any]:
    if request.content_type != "application/json":  # which another site's page cannot send unasked
        raise Refusal(415, "Send JSON.")
    try:
        async with asyncio.timeout(STALLED):
            form = json.loads(await request.read())
    except (*UNREADABLE, ValueError, RecursionError):
        form = None
    if not isinstance(form, dict):
        raise Refusal(400, "Send a JSON object, not compressed.")
    return form
