"""Joins the page to the mock pins, the decoded display and the camera's picture."""

import io
import socket
import time
from functools import partial

import cv2
from PIL import Image

from firmware.runtime.loop import EventLoop
from firmware.table.flow import Step
from firmware.virtual import hands
from firmware.virtual.fingers import Fingers
from firmware.virtual.server import Message, PageServer
from firmware.virtual.simulation import Simulation
from firmware.virtual.wires import Wires
from firmware.virtual.words import in_words
from hardware.camera import Picture
from hardware.panel import BUTTONS
from hardware.settings import Pins
from vision.render.tray import TrueDie
from vision.scene import Arrival, Die, Place, Scene, Zone

# The first byte of a binary message, which picks the page's canvas.
CAMERA, DISPLAY = b"\0", b"\1"
WIDEST = 1280  # pixels sent to the page


class PageBridge:
    """Without a `simulation`, the page shows a real camera and has no hands."""

    def __init__(self, listener: socket.socket, pins: Pins) -> None:
        self.wires = Wires(pins)
        self.server = PageServer(listener, self._obey, self._leave)
        self._fingers = Fingers(self.wires)
        self.simulation: Simulation | None = None
        self._was_moving = True
        self._marked: list[TrueDie] = []

    def attach(self, tray: EventLoop) -> None:
        tray.console.on_pins = self._show_pins
        tray.console.on_picture = self._show_display
        tray.scenes.on_frame = self._show_frame
        tray.watchers.append(self._speak)
        if self.simulation is not None:
            hands.lay_out(self.simulation.tray, tray.session.step)
            tray.watchers.append(self.simulation.follow)

    def _obey(self, message: Message) -> None:
        match message, self.simulation:
            case {"do": "button", "name": str(name), "down": True}, _ if name in BUTTONS:
                self._fingers.press(self.server.speaker, name, self.simulation, time.monotonic())
            case {"do": "button", "name": str(name), "down": False}, _ if name in BUTTONS:
                self._fingers.release(self.server.speaker, name, time.monotonic())
            case {"do": "throw"}, Simulation() as simulation:
                simulation.throw()
            case {"do": "clear"}, Simulation() as simulation:
                simulation.clear()
            case {"do": "bump"}, Simulation() as simulation:
                simulation.bump()
            case {"do": "touch", "x": float(x), "y": float(y)}, Simulation() as simulation:
                simulation.touch(x, y)
            case {"do": "move", "value": int(value), "back": bool(back)}, Simulation() as simulation:
                simulation.move(value, Zone.RAIL if back else Zone.FELT)

    def _leave(self) -> None:
        self._fingers.leave(self.server.speaker, time.monotonic())

    def _show_pins(self) -> None:
        self.server.publish("lamps", self.wires.lit)
        self.server.publish("tone", self.wires.hertz)

    def _show_display(self) -> None:
        self.server.publish("display", partial(_png, self.wires.lcd.picture()))

    def _show_frame(self, picture: Picture, scene: Scene | None) -> None:
        moving = self.simulation is None or self.simulation.tray.busy
        if moving or self._was_moving:
            self.server.publish("camera", partial(_jpeg, picture))
        self._was_moving = moving
        if scene is not None:
            self.server.publish("marks", marks_of(scene, picture))
        if self.simulation is not None:
            if scene is not None:
                self.simulation.was_read(scene, time.monotonic())
            self._fingers.advance(self.simulation, time.monotonic())
            lying = self.simulation.tray.dice
            self._marked = lying if scene is not None else self._marked
            # A slight bump brings no new scene, and the old marks are then good again.
            self.server.publish("stale", lying != self._marked and self.simulation.lively)

    def _speak(self, step: Step) -> None:
        display = step.view.display
        self.server.publish(
            "words", {"screen": in_words(display), "buttons": [label.press for label in display.buttons]}
        )


def marks_of(scene: Scene, picture: Picture) -> list[dict[str, object]]:
    """The dice as they were read, and the places that may be dice, in fractions of the picture."""
    height, width = picture.shape[:2]

    def mark(at: Die | Place, value: int, kind: str) -> dict[str, object]:
        x, y, size = float(at.x / width), float(at.y / height), float(at.size / width)
        return {"value": int(value), "x": x, "y": y, "size": size, "kind": kind}

    return [
        mark(die, die.value, "doubt" if die.doubt else "thrown" if die.arrival is Arrival.THROWN else "lying")
        for die in scene.dice
    ] + [mark(place, 0, "doubt") for place in scene.unexplained]


def _jpeg(picture: Picture) -> bytes:
    if (scale := WIDEST / max(picture.shape[:2])) < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale)
    return CAMERA + cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return DISPLAY + file.getvalue()
