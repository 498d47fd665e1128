"""Looks after paired devices while the tray runs. It opens no port until one is wanted."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.devices.aiming import advice_on, marks_of
from firmware.errors import UserError
from firmware.network import listen
from firmware.runtime.parts import Parts
from firmware.store.pairings import Pairings, Role
from firmware.table.events import Fault, Post
from hardware.camera import Camera, Picture, is_phone, open_camera
from hardware.camera.phone import FrameSlot, PhoneCamera
from hardware.settings import CameraSettings, Settings
from vision.scene import Scene

if TYPE_CHECKING:
    from firmware.devices.console import ConsoleRoutes

log = logging.getLogger(__name__)

NO_TABLET = (
    'This tray uses its wired console. For a tablet, set kind = "screen" under [console], and restart.'
)
_NOTHING_READ: dict[str, object] = {"marks": [], "advice": ""}


class Devices:
    """With no `console`, no tablet is served."""

    def __init__(
        self,
        data: Path,
        settings: Settings,
        console: "ConsoleRoutes | None" = None,
        post: Post = lambda _: None,
    ) -> None:
        self.data, self.settings, self.pairings, self.frames = data, settings, Pairings(data), FrameSlot()
        self._console, self._post = console, post
        self._reading: dict[str, object] | None = None  # while the phone is the camera
        self._upside_down = False
        self._opening, self._stack = threading.Lock(), ExitStack()
        self._wake: Callable[[], None] | None = None  # once the server runs
        self._fault: str | None = None
        self._check_at, self._tablets = -math.inf, 0

    def close(self) -> None:
        self._stack.close()

    def open_camera(self, source: str, settings: CameraSettings) -> Camera:
        """Any source, or the phone."""
        if not is_phone(source):
            self._reading = None
            return open_camera(source, settings)
        self._reading, self._upside_down = _NOTHING_READ, settings.upside_down
        self.listen()
        return PhoneCamera(self.frames, settings)

    def parts(self, parts: Parts) -> Parts:
        def on_frame(picture: Picture, scene: Scene | None) -> None:
            parts.on_frame(picture, scene)
            self.show_frame(picture, scene)

        return replace(parts, on_frame=on_frame)

    def show_frame(self, picture: Picture, scene: Scene | None) -> None:
        if scene is not None and self._reading is not None:
            marks = [] if scene.blind else marks_of(scene, picture)
            self._reading = {"marks": marks, "advice": advice_on(scene, picture), "turned": self._upside_down}

    def listen(self) -> None:
        """From any thread, and as often as you like. Raises `UserError`."""
        # aiohttp is 20 MB that the wired kit can spare.
        from firmware.devices.camera import CameraRoutes
        from firmware.devices.pairing import PairingRoutes

        board, port = self.settings.scoreboard, self.settings.console.port
        with self._opening, ExitStack() as stack:
            if self._wake:
                return
            listener = stack.enter_context(
                listen(board.host, port, "change port under [console] in the settings")
            )
            pairing = PairingRoutes(listener, self.data, board.address, self.pairings)
            CameraRoutes(
                pairing.server, partial(pairing.admit, Role.CAMERA), self.frames, lambda: self._reading
            )
            if self._console:
                self._console.serve(pairing.server, partial(pairing.admit, Role.CONSOLE))
            stack.enter_context(closing(pairing.server)).start()
            self._stack, self._wake = stack.pop_all(), pairing.server.wake

    def check(self, now: float) -> None:
        """Call this often. `dicetray pair` runs in another process, and is noticed here."""
        if self._console is None:
            return
        self._console.check(now)
        if now < self._check_at:
            return
        self._check_at, before, self._tablets = now + 1, self._tablets, self.pairings.count(Role.CONSOLE)
        if self._wake is None and (self._tablets or self.pairings.code(Role.CONSOLE)):
            self._listen_or_warn()
        elif self._wake and self._tablets < before:
            self._wake()  # which ends the streams of those that were unpaired

    def _listen_or_warn(self) -> None:
        before, self._fault = self._fault, None
        try:
            self.listen()
        except UserError as error:
            self._fault = str(error)
        if self._fault != before:
            self._post(Fault("tablet", self._fault and "The tablet's page could not start"))
            if self._fault:
                log.warning("The tablet's page could not start. %s", self._fault)
