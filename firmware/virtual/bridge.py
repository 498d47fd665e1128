"""Joins the page to the mock pins, the decoded display and the camera's picture."""

import io
import socket
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import cv2
from PIL import Image

from firmware.devices import console
from firmware.devices.aiming import marks_of
from firmware.network import page_url
from firmware.runtime.parts import Parts
from firmware.table.flow import Step
from firmware.table.view import View
from firmware.virtual import hands
from firmware.virtual.alt_text import in_words
from firmware.virtual.buttons import PageButtons, Wires
from firmware.virtual.simulation import SimulatedCamera, Simulation
from firmware.web.server import PAGES, Server
from hardware.camera import Picture
from hardware.camera.pictures import shrunk, to_jpeg
from hardware.panel import BUTTONS
from hardware.settings import DisplaySettings, Pins
from vision.render.brewery import pub_die
from vision.render.tray import SimulatedTray, TrueDie
from vision.scene import Scene, Zone

# The first byte of a binary message, which picks the page's canvas.
CAMERA, DISPLAY = b"\0", b"\1"
WIDEST = 1280  # pixels sent to the page
PAGE = Path(__file__).with_name("page")


class PageBridge:
    """With no `rendered` tray, the page shows a real camera and has no hands."""

    def __init__(
        self, listener: socket.socket, pins: Pins, rendered: SimulatedTray | None, seed: int | None
    ) -> None:
        self.wires = Wires(pins)
        self.server = Server(listener, {"/": "index.html"}, folder=PAGE, own_names=["localhost"])
        self.server.add_socket("/live", self._obey)
        self.server.add_pages(PAGES, {})
        self.console = console.ConsoleRoutes(self._on_button)
        self.console.serve(self.server, admit=lambda request: None)  # only this computer reaches it
        self.url = page_url(listener)
        self._buttons = PageButtons(self.wires)
        self.simulation = Simulation(rendered, seed, self.server.publish) if rendered else None
        self._was_moving = True
        self._marked: list[TrueDie] = []

    def parts(self, parts: Parts) -> Parts:
        """With the page in place of the physical ones. A real panel's quirks would show on it."""
        if self.simulation is not None:
            parts = replace(parts, camera="virtual", layout=self.simulation.tray.layout)
        parts = replace(parts, settings=replace(parts.settings, display=DisplaySettings()))
        parts = replace(parts, pins=self.wires.factory, bus=self.wires.lcd)
        parts = replace(parts, on_pins=self.show_pins, on_frame=self.show_frame)
        return replace(parts, on_picture=self.show_display, on_view=self.show_console)

    def open_camera(self) -> SimulatedCamera:
        assert self.simulation is not None
        return SimulatedCamera(self.simulation)

    def start(self, first: Step) -> None:
        if self.simulation is not None:
            hands.lay_out(self.simulation.tray, first)
        self.server.start()

    def close(self) -> None:
        self.server.close()

    def _obey(self, page: object, message: dict[str, Any] | None) -> None:
        match message, self.simulation:
            case None, _:
                self._buttons.leave(page, time.monotonic())
            case {"do": "button", "name": str(name), "down": bool(down)}, _ if name in BUTTONS:
                self._on_button(page, name, down)
            case {"do": "throw"}, Simulation() as simulation:
                simulation.throw()
            case {"do": "instead"}, Simulation() as simulation:
                simulation.throw(instead=True)
            case {"do": "clear"}, Simulation() as simulation:
                simulation.clear()
            case {"do": "bump"}, Simulation() as simulation:
                simulation.bump()
            case {"do": "touch", "x": float(x), "y": float(y)}, Simulation() as simulation:
                simulation.touch(x, y)
            case {"do": "move", "value": int(value), "back": bool(back)}, Simulation() as simulation:
                simulation.move(value, Zone.RAIL if back else Zone.FELT)

    def _on_button(self, page: object, name: str, down: bool) -> None:
        if down:
            self._buttons.press(page, name, self.simulation, time.monotonic())
        else:
            self._buttons.release(page, name, time.monotonic())
        if self.simulation is not None:
            self.simulation.table_was_told(time.monotonic())

    def show_pins(self) -> None:
        for pages in (self.server, self.console):
            pages.publish("lamps", self.wires.lit)
            pages.publish("tone", self.wires.hertz)

    def show_console(self, view: View) -> None:
        self.console.show(view, in_words(view.display))

    def show_display(self) -> None:
        self.server.publish("display", partial(_png, self.wires.lcd.picture()))

    def show_frame(self, picture: Picture, scene: Scene | None) -> None:
        moving = self.simulation is None or self.simulation.tray.busy
        if moving or self._was_moving:
            self.server.publish("camera", partial(_jpeg, picture))
        self._was_moving = moving
        if scene is not None:
            self.server.publish("marks", marks_of(scene, picture))
        if self.simulation is not None:
            has_news = moving or scene is not None or self._buttons.are_waiting
            if scene is not None:
                self.simulation.was_read(scene, time.monotonic())
            self._buttons.advance(self.simulation, time.monotonic())
            if has_news:
                self.simulation.table_was_told(time.monotonic())
            lying = self.simulation.tray.dice
            self._marked = lying if scene is not None else self._marked
            # A slight bump brings no new scene, and the old marks are then good again.
            self.server.publish("stale", lying != self._marked and self.simulation.lively)

    def follow(self, step: Step) -> None:
        if self.simulation is not None:
            self.simulation.follow(step)
        display = step.view.display
        self.server.publish(
            "words", {"screen": in_words(display), "buttons": [label.press for label in display.buttons]}
        )


def rendered_tray(seed: int | None, logo_dice: bool) -> SimulatedTray:
    tray = SimulatedTray(seed=seed)
    if logo_dice:
        tray.stage.block = pub_die()
    return tray


def _jpeg(picture: Picture) -> bytes:
    return CAMERA + to_jpeg(shrunk(picture, WIDEST, cv2.INTER_LINEAR), 88)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return DISPLAY + file.getvalue()
