"""Stands in for spidev in service.sh's machine. It also notes the selected menu item, for pi.py to read."""

import os
import sys
from pathlib import Path

from firmware.table.view import MenuScreen


class SpiDev:
    def open(self, port: int, device: int) -> None:
        if console := sys.modules.get("firmware.runtime.console"):
            console.draw = _noting(console.draw)

    def writebytes(self, data: object) -> None:
        pass

    def close(self) -> None:
        pass


def _noting(draw):
    def noted(view):
        screen = view.display.screen
        label = screen.items[screen.selected].label if isinstance(screen, MenuScreen) else ""
        (Path(os.environ["STAND_IN_PI"]) / "selected").write_text(label)
        return draw(view)

    return noted
