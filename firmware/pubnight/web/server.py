"""The web server that the tray's scoreboard and the venue's board share, with its limits."""

import asyncio
import contextlib
import logging
import socket
import ssl
import threading
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from firmware.pubnight.limits import Buckets
from firmware.pubnight.mqtt.topics import encode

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

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)


class Server:
    """Serves the pages, and streams the latest of each kind of event to all, from its own thread."""

    def __init__(
        self, listener: socket.socket, pages: Mapping[str, str], tls: ssl.SSLContext | None = None
    ) -> None:
        """`pages` has the file for each path."""
        self.app = web.Application(client_max_size=LARGEST_REQUEST, middlewares=[self._limited])
        self.app.on_response_prepare.append(_add_headers)
        self.app.router.add_get("/api/live", self._stream, allow_head=False)
        assets = {f"/static/{file.name}": file.name for file in PAGES.iterdir() if file.suffix != ".html"}
        for path, name in {**assets, **pages}.items():
            self.app.router.add_get(path, page_file(name))
        self.port: int = listener.getsockname()[1]
        self._listener, self._tls = listener, tls
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self._requests = Buckets(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        self._events: dict[str, bytes] = {}
        self._streams: set[asyncio.Event] = set()
        self._streams_from: Counter[str] = Counter()
        self._heard: set[object] = set()
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="scoreboard", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def publish(self, kind: str, message: object) -> None:
        """From any thread. It is encoded once, for all."""
        event = b"event: %b\ndata: %b\n\n" % (kind.encode(), encode(message))
        with contextlib.suppress(RuntimeError):  # closed
            self._loop.call_soon_threadsafe(self._announce, kind, event)

    def _announce(self, kind: str, event: bytes) -> None:
        if self._events.get(kind) != event:
            self._events[kind] = event
            for stream in self._streams:
                stream.set()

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
        for stream in self._streams:
            stream.set()
        await runner.cleanup()

    @web.middleware
    async def _limited(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._heard.add(request.protocol)
        if not self._requests.take(request.remote or ""):
            return refusal(429, "Too many requests. Try again in a moment.")
        return await handler(request)

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        """Each listener takes the latest when it is ready, so a slow one holds up nobody."""
        address = request.remote or ""
        if len(self._streams) >= MOST_STREAMS or self._streams_from[address] >= STREAMS_AN_ADDRESS:
            return refusal(503, "The board is full. Try again in a moment.")
        response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        )
        changed = asyncio.Event()
        self._streams.add(changed)
        self._streams_from[address] += 1
        sent: dict[str, bytes] = {}
        try:
            await response.prepare(request)
            while not self._closing.is_set():
                changed.clear()
                news = b"".join(event for kind, event in self._events.items() if sent.get(kind) is not event)
                sent = dict(self._events)
                async with asyncio.timeout(STALLED):
                    await response.write(news or b"event: beat\ndata: 0\n\n")
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        await changed.wait()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        finally:
            self._streams.remove(changed)
            self._streams_from -= Counter([address])
        return response


def page_file(name: str) -> Handler:
    path = PAGES / name
    body = path.read_bytes()

    async def handler(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=TYPES[path.suffix], charset="utf-8")

    return handler


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A phone that tries HTTPS here, or sends rubbish, gets its 400 without a traceback in the journal."""
    return not (
        record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError)
    )
