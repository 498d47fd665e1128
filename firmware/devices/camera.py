"""The routes of the phone's page. Each frame is one request, whose answer says what the tray has read.

Not a WebSocket: an iPhone refuses one to a self-signed host, even after its owner has accepted the page.
"""

import asyncio
import math
import time
from collections.abc import Callable
from functools import partial

from aiohttp import web

from firmware.devices.console import Admit
from firmware.network import RateLimiter
from firmware.web.server import STALLED, UNREADABLE, Refusal, Server
from hardware.camera.phone import LONGEST_SIDE, FrameSlot, SentFrame, jpeg_size

LARGEST_FRAME = 1_000_000  # bytes
FRAMES_A_SECOND = 30


class CameraRoutes:
    """`reading` is None while the camera is another."""

    def __init__(self, server: Server, admit: Admit, slot: FrameSlot, reading: Callable[[], object]) -> None:
        self._slot, self._reading = slot, reading
        self._rate = RateLimiter(FRAMES_A_SECOND, FRAMES_A_SECOND)
        server.routes.add_post("/api/frames", partial(self._take, admit))

    async def _take(self, admit: Admit, request: web.Request) -> web.Response:
        admit(request)
        if (size := request.content_length) is None or size > LARGEST_FRAME:
            raise Refusal(413, f"A frame must state its length, of at most {LARGEST_FRAME:,} bytes.")
        if not self._rate.take("phone"):
            raise Refusal(429, f"Send at most {FRAMES_A_SECOND} frames a second.")
        if self._reading() is None:
            raise Refusal(409, "The tray is using another camera.")
        try:
            run, taken = request.query["run"], float(request.query["taken"]) / 1000
            async with asyncio.timeout(STALLED):
                jpeg = await request.content.readexactly(size)
        except (KeyError, ValueError, EOFError, *UNREADABLE):
            raise Refusal(400, "Send a whole JPEG, with `run` and `taken` in the address.") from None
        if not math.isfinite(taken) or (sides := jpeg_size(jpeg)) is None:
            raise Refusal(400, "Send a JPEG, and the time at which it was taken in milliseconds.")
        if max(sides) > LONGEST_SIDE:
            raise Refusal(413, f"A frame may be at most {LONGEST_SIDE} pixels a side.")
        self._slot.put(SentFrame(jpeg, run, taken, time.monotonic()))
        return web.json_response(self._reading())
