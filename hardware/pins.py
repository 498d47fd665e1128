"""Pin factories for gpiozero: the Pi's own header, or pins that exist only in memory."""

import struct
from contextlib import suppress
from pathlib import Path

from gpiozero import Factory, GPIOZeroError
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.errors import HardwareError

# By label, since the number of the header's chip changes with the model and the kernel.
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIP_INFO, _CHIP_INFO_LAYOUT = 0x8044B401, struct.Struct("32s32sI")  # linux/gpio.h: name, label, lines
# fmt: off
HEADER_PLACES = {
    2: 3, 3: 5, 4: 7, 14: 8, 15: 10, 17: 11, 18: 12, 27: 13, 22: 15, 23: 16, 24: 18, 10: 19, 9: 21,
    25: 22, 11: 23, 8: 24, 7: 26, 5: 29, 6: 31, 12: 32, 13: 33, 19: 35, 16: 36, 26: 37, 20: 38, 21: 40,
}
# fmt: on


def describe_pin(gpio: int) -> str:
    return f"GPIO {gpio} (header pin {HEADER_PLACES[gpio]})"


def pi_model(root: Path = Path("/")) -> str | None:
    """Such as "Raspberry Pi 5 Model B Rev 1.0", or None on any other computer."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def pi_pins(devices: Path = Path("/dev")) -> Factory:
    """The real header. Importing lgpio makes a pipe in the working directory, which must be writable."""
    try:
        import lgpio

        from hardware.gpio_header import HeaderPins
    except ImportError as error:
        raise HardwareError("lgpio is not installed: run `sudo apt install python3-lgpio`") from error
    except OSError as error:
        raise HardwareError("lgpio cannot write in the current folder: change to one that you own") from error

    for chip in sorted(int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip[0-9]*")):
        with suppress(OSError, lgpio.error, GPIOZeroError):
            if _label(devices / f"gpiochip{chip}") in _HEADER_CHIPS:
                return HeaderPins(chip)
    raise HardwareError("cannot open the Pi's GPIO pins: run as a user in the `gpio` group, on a Pi 4 or 5")


def _label(chip: Path) -> str:
    """Asked of the kernel. Once lgpio has closed a chip, it may never hear a button on the next."""
    import fcntl  # Windows has none

    with chip.open("rb", buffering=0) as device:
        answer = fcntl.ioctl(device, _CHIP_INFO, bytes(_CHIP_INFO_LAYOUT.size))
    return str(_CHIP_INFO_LAYOUT.unpack(answer)[1].partition(b"\0")[0].decode(errors="replace"))


class _ForgetfulPin(MockPWMPin):
    """gpiozero's mock pins keep every change of state, which would fill the memory over a night."""

    def _change_state(self, value: float) -> bool:
        del self.states[:-1]
        return bool(super()._change_state(value))


def mock_pins() -> MockFactory:
    """Pins with no wires: `.pin(n).drive_low()` presses a button, and `.pin(n).state` shows a lamp."""
    return MockFactory(pin_class=_ForgetfulPin)


def claim_failed(gpio: int, error: Exception) -> HardwareError:
    return HardwareError(
        f"cannot use {describe_pin(gpio)}: {error}; if the tray is running, "
        "stop it with `sudo systemctl stop dicetray`"
    )
