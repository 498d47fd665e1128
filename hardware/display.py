"""An ILI9341 or ST7789 display on the SPI bus, through luma.lcd."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

from gpiozero import DigitalOutputDevice, Factory
from luma.core.error import DeviceNotFoundError
from luma.core.framebuffer import diff_to_previous
from luma.core.interface.serial import spi
from luma.lcd.device import ili9341, st7789
from PIL import Image

from hardware.errors import HardwareError
from hardware.pins import claim_failed
from hardware.settings import DisplaySettings, Pins

SIZE = (320, 240)
_SEGMENTS = 25  # changes are looked for in a grid of 5 x 5
_INVERSION_OFF, _INVERSION_ON = 0x20, 0x21
_SLEEP_OUT, _DRAWING = 0x11, (0x2A, 0x2B, 0x2C)
_WAKING = 0.005  # seconds after a sleep out in which a chip takes no command


class Bus(Protocol):
    """What luma uses of spidev's SpiDev."""

    def open(self, port: int, device: int) -> None: ...
    def writebytes(self, data: Any) -> None: ...
    def close(self) -> None: ...


class _Gpio:
    """The part of RPi.GPIO that luma calls, over gpiozero: RPi.GPIO itself fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, factory: Factory) -> None:
        self._factory = factory
        self._outputs: dict[int, DigitalOutputDevice] = {}

    def setup(self, pin: int, _mode: int) -> None:
        try:
            self._outputs[pin] = DigitalOutputDevice(pin, pin_factory=self._factory)
        except Exception as error:  # lgpio's errors share no base with gpiozero's
            raise claim_failed(pin, error) from error

    def output(self, pin: int, value: int) -> None:
        self._outputs[pin].value = value

    def cleanup(self, pin: int) -> None:
        self._outputs.pop(pin).close()

    def close(self) -> None:
        for pin in list(self._outputs):
            self.cleanup(pin)


class _Spi(spi):
    """Keeps the commands that set the panel up, so that they can be sent again without a reset's flash."""

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self.recording = True
        self._set_up: list[tuple[int, list[int]]] = []

    def command(self, *codes: int) -> None:
        if self.recording:
            self._set_up += [(code, []) for code in codes]
        super().command(*codes)

    def data(self, values: Sequence[int]) -> None:
        if self.recording and self._set_up[-1][0] not in _DRAWING:
            self._set_up[-1][1].extend(values)
        super().data(values)

    def set_up_again(self, waking: float) -> None:
        for code, values in self._set_up:
            if code not in _DRAWING:
                self.command(code)
                self.data(values)
                time.sleep(waking * (code == _SLEEP_OUT))


class _St7789(st7789):
    """luma's own sends the whole picture every time."""

    def __init__(self, serial: spi, framebuffer: diff_to_previous, **options: object) -> None:
        self.framebuffer = framebuffer
        super().__init__(serial, **options)

    def display(self, image: Image.Image) -> None:
        for patch, box in self.framebuffer.redraw(self.preprocess(image)):
            self.set_window(*box)
            self.data(patch.tobytes())


class Display:
    """Nothing can be read back from the panel, so a missing one raises no error."""

    def __init__(
        self, settings: DisplaySettings, pins: Pins, factory: Factory, bus: Bus | None = None
    ) -> None:
        self._settings = settings
        self._waking = 0 if bus else _WAKING
        self._picture = Image.new("RGB", SIZE)
        self._gpio = _Gpio(factory)
        self._changes = diff_to_previous(num_segments=_SEGMENTS)
        try:
            self._device = self._start(pins, bus)
        except (ImportError, DeviceNotFoundError, OSError, HardwareError) as error:
            self._gpio.close()
            raise _explain(error) from error

    def _start(self, pins: Pins, bus: Bus | None) -> Any:
        settings = self._settings
        self._serial = _Spi(
            spi=bus,
            gpio=self._gpio,
            bus_speed_hz=settings.speed_mhz * 1_000_000,
            gpio_DC=pins.display_dc,
            gpio_RST=pins.display_reset,
            # A real chip needs these pauses to reset; a bus in memory does not.
            reset_hold_time=0 if bus else 0.1,
            reset_release_time=0 if bus else 0.15,
        )
        is_st7789 = settings.driver == "st7789"
        device = (_St7789 if is_st7789 else ili9341)(
            self._serial,
            width=SIZE[0],
            height=SIZE[1],
            rotate=2 if settings.upside_down else 0,
            framebuffer=self._changes,
            gpio=self._gpio,
            gpio_LIGHT=pins.display_backlight,
            active_low=settings.backlight_active_low,
        )
        if settings.invert:  # luma starts an ST7789 inverted, as most of its panels need
            device.command(_INVERSION_OFF if is_st7789 else _INVERSION_ON)
        self._serial.recording = False
        return device

    def show(self, picture: Image.Image) -> None:
        """Sends the parts of a 320 x 240 picture that changed. Blocks for up to 60 ms at 32 MHz."""
        picture = picture.convert("RGB")
        if self._settings.swap_red_blue:
            picture = Image.merge("RGB", picture.split()[::-1])
        self._picture = picture
        self._send()

    def refresh(self) -> None:
        """Sets the panel up and sends all of the picture again, for one that has been unplugged."""
        self._changes.prev_image = None
        self._send(set_up=True)

    def _send(self, *, set_up: bool = False) -> None:
        try:
            if set_up:
                self._serial.set_up_again(self._waking)
            self._device.display(self._picture)
        except OSError as error:
            self._changes.prev_image = None  # half a picture was sent, so send all of the next
            raise _explain(error) from error

    def set_backlight(self, on: bool) -> None:
        self._device.backlight(on)

    def close(self) -> None:
        with suppress(OSError, KeyError):  # a dead bus, or closed already
            self._device.backlight(False)
            self._device.hide()
        self._serial.cleanup()
        self._gpio.close()
        # luma's exit hook cannot be taken back, and would draw on whatever has the bus by then.
        self._device.cleanup = lambda: None


def _explain(error: Exception) -> HardwareError:
    match error:
        case HardwareError():
            return HardwareError(str(error))
        case ImportError():
            return HardwareError("spidev is not installed: run `sudo apt install python3-spidev`")
        case DeviceNotFoundError():
            return HardwareError("SPI is off: put `dtparam=spi=on` in /boot/firmware/config.txt and reboot")
        case PermissionError():
            return HardwareError("not allowed to use the display's SPI bus: run as a user in the `spi` group")
    return HardwareError(f"the display's SPI bus failed ({error}): check its wires, and reboot")
