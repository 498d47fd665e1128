"""All that differs between a real tray, a virtual one, headless play and the tests."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from gpiozero import Factory

from firmware.log import MOVES
from firmware.table.view import View
from hardware.camera import Picture
from hardware.display import Bus
from hardware.settings import Settings
from vision.layout import Layout
from vision.scene import Scene


def _log_move(text: str) -> None:
    logging.getLogger(MOVES).info("%s", text)


@dataclass(frozen=True)
class Parts:
    settings: Settings
    pins: Factory | None  # None if there is no console
    bus: Bus | None  # None is the Pi's own SPI
    camera: str | None  # the name of the live camera; None if there are only videos
    shut_down: Callable[[], None]
    layout: Layout = field(default_factory=Layout)  # until that camera is calibrated
    die_size: float | None = None  # in pixels, where the layout does not know it
    say: Callable[[str], None] = _log_move  # is given each move
    # For a page that shows mock hardware:
    on_pins: Callable[[], None] = lambda: None
    on_picture: Callable[[], None] = lambda: None
    on_view: Callable[[View], None] = lambda view: None  # on the display's thread, which alone may draw
    on_frame: Callable[[Picture, Scene | None], None] = lambda picture, scene: None
