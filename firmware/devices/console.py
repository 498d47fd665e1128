"""The full-screen console's routes: the display and the lamps go out as events, and presses come in."""

import base64
import io
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from aiohttp import web

from firmware.screens import draw
from firmware.screens.render import BUTTONS as BUTTON_TABS
from firmware.screens.theme import WIDTH
from firmware.table.view import View
from firmware.web.server import Refusal, Server, Topics, read_form
from hardware.panel import BUTTONS

PAGE = Path(__file__).with_name("page")
# Seconds. A page repeats what it holds, so one that drops off the Wi-Fi does not leave a button stuck.
LEASE = 1.5

Admit = Callable[[web.Request], None]  # raises `Refusal` for a stranger


class ConsoleRoutes:
    """One console for several servers. `on_button` gets a page's identity, a name, and True for down."""

    def __init__(self, on_button: Callable[[object, str, bool], None]) -> None:
        self._on_button = on_button
        self._topics = Topics()  # not a server's own, which may hold the camera's picture
        self.publish = self._topics.publish
        self._holding = threading.Lock()
        self._held: dict[str, tuple[set[str], float]] = {}  # by page, with when it last said so

    def serve(self, server: Server, admit: Admit) -> None:
        server.add_pages(PAGE, {"/console": "console.html"})
        server.routes.add_get("/api/live", partial(self._stream, server, admit), allow_head=False)
        server.routes.add_post("/api/buttons", partial(self._buttons, admit))
        self._topics.on_change.append(server.wake)

    def show(self, view: View, words: str) -> None:
        """On the display's thread. The page has buttons of its own, so the display's tabs are cut off."""
        picture, file = draw(view, scale=3), io.BytesIO()
        above_tabs = (0, 0, picture.width, BUTTON_TABS.y * picture.width // WIDTH)
        picture.crop(above_tabs).save(file, "JPEG", quality=90, subsampling=0)  # PNG takes far longer
        labels = [{"press": label.press, "hold": label.hold} for label in view.display.buttons]
        jpeg = base64.b64encode(file.getvalue()).decode()
        self.publish("screen", {"jpeg": jpeg, "words": words, "buttons": labels, "lit": view.backlight})

    def check(self, now: float) -> None:
        """Call this often."""
        for page, (_, heard) in self._held.copy().items():
            if now - heard > LEASE:
                self._hold(page, set())

    async def _stream(self, server: Server, admit: Admit, request: web.Request) -> web.StreamResponse:
        admit(request)
        news = partial(self._topics.events, {})

        def events() -> str:
            try:
                admit(request)
            except Refusal:
                raise ConnectionError("unpaired") from None
            return news()

        return await server.stream(request, events)

    async def _buttons(self, admit: Admit, request: web.Request) -> web.Response:
        admit(request)
        match {"tapped": []} | await read_form(request):
            case {"page": str(page), "held": list(held), "tapped": list(tapped)} if all(
                name in BUTTONS for name in (*held, *tapped)
            ):
                self._hold(page, {*held, *tapped})
                self._hold(page, set(held))
                return web.json_response({})
        names = ", ".join(BUTTONS)
        raise Refusal(400, f'Send {{"page": "…", "held": […], "tapped": […]}}, with any of {names}.')

    def _hold(self, page: str, names: set[str]) -> None:
        with self._holding:
            before, _ = self._held.pop(page, (set(), 0.0))
            if names:
                self._held[page] = names, time.monotonic()
            for name in sorted(before ^ names):
                self._on_button(page, name, name in names)
