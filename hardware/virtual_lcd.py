"""A display in memory: it decodes the bytes that the real driver sends back into a picture."""

import struct
import threading
from collections.abc import Sequence

from gpiozero import Factory
from PIL import Image

from hardware.display import SIZE
from hardware.settings import Pins

_SET_COLUMNS, _SET_ROWS, _WRITE_PIXELS = 0x2A, 0x2B, 0x2C
_DISPLAY_OFF, _DISPLAY_ON = 0x28, 0x29
_LONGEST_WRITE = 4096  # spidev's limit


class VirtualLcd:
    """Stands in for spidev as `Display`'s bus, on mock pins. `picture` may be called from any thread."""

    def __init__(self, pins: Pins, factory: Factory) -> None:
        self.bytes_received = 0
        self.max_speed_hz = 0
        self.is_on = False
        self._data_pin = factory.pin(pins.display_dc)
        self._lock = threading.Lock()
        self._glass = Image.new("RGB", SIZE)
        self._command = 0
        self._data = bytearray()
        self._window = {_SET_COLUMNS: (0, SIZE[0] - 1), _SET_ROWS: (0, SIZE[1] - 1)}

    def picture(self) -> Image.Image:
        with self._lock:
            return self._glass.copy()

    def lose_power(self) -> None:
        """As a panel is when it has been unplugged and plugged in again."""
        with self._lock:
            self.is_on, self._glass = False, Image.new("RGB", SIZE, "white")

    def open(self, port: int, device: int) -> None:
        if (port, device) != (0, 0):
            raise FileNotFoundError(2, "the display is wired to SPI0, CE0")

    def close(self) -> None:
        self._command = 0

    def writebytes(self, data: Sequence[int]) -> None:
        if len(data) > _LONGEST_WRITE:
            raise OverflowError(f"spidev takes at most {_LONGEST_WRITE} bytes at a time")
        self.bytes_received += len(data)
        if self._data_pin.state:
            self._data.extend(data)
            self._take_data()
        else:
            self._command = data[-1]
            self._data.clear()
            if self._command in (_DISPLAY_OFF, _DISPLAY_ON):
                self.is_on = self._command == _DISPLAY_ON

    def _take_data(self) -> None:
        if self._command in self._window and len(self._data) == 4:
            self._window[self._command] = struct.unpack(">HH", self._data)
        elif self._command == _WRITE_PIXELS:
            (left, right), (top, bottom) = self._window[_SET_COLUMNS], self._window[_SET_ROWS]
            size = (right - left + 1, bottom - top + 1)
            if len(self._data) == 3 * size[0] * size[1]:
                with self._lock:
                    self._glass.paste(Image.frombytes("RGB", size, bytes(self._data)), (left, top))
