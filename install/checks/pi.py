"""The outside of chip.c's stand-in Pi: makes its folder, presses its buttons and reads its lamps."""

import os
import struct
import time
from pathlib import Path

LINES = 54
_CHIPS = {0: "gpio-brcmstb@107d508500", 10: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
_PI_5 = 0xC04170  # its revision code
_RISING, _FALLING = 1, 2


class StandInPi:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def make(self) -> None:
        self.folder.mkdir(exist_ok=True)
        (self.folder / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
        (self.folder / "linux,revision").write_bytes(_PI_5.to_bytes(4))
        (self.folder / "levels").write_bytes(bytes(LINES))
        for number, label in _CHIPS.items():
            (self.folder / f"gpiochip{number}").write_text(label)
        for line in range(LINES):
            os.mkfifo(self.folder / f"edges-{line}")

    def level(self, line: int) -> int:
        """0, 1, or 2 if it floats."""
        return (self.folder / "levels").read_bytes()[line]

    def push(self, line: int, down: bool) -> None:
        with (self.folder / "levels").open("r+b") as levels:
            levels.seek(line)
            levels.write(bytes([not down]))
        edge = struct.pack("QIIII24x", time.monotonic_ns(), _FALLING if down else _RISING, line, 0, 0)
        with (self.folder / f"edges-{line}").open("r+b", buffering=0) as edges:
            edges.write(edge)

    def press(self, *lines: int, seconds: float = 0.15) -> None:
        for down, pause in ((True, seconds), (False, 1.5)):  # past the input lockout
            for line in lines:
                self.push(line, down)
            time.sleep(pause)

    def choose(self, label: str, next_line: int, choose_line: int) -> None:
        """Steps through the menu that spidev.py says is on the display."""
        for _ in range(20):
            if (selected := self._selected()) == label:
                return self._press_and_see(choose_line, selected)
            self._press_and_see(next_line, selected)
        raise SystemExit(f"the menu has no {label}")

    def _selected(self) -> str:
        return (self.folder / "selected").read_text()

    def _press_and_see(self, line: int, before: str) -> None:
        """An emulated machine can take seconds to draw."""
        self.press(line)
        deadline = time.monotonic() + 15
        while self._selected() == before and time.monotonic() < deadline:
            time.sleep(0.5)
