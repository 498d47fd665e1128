"""The far ends of the mock pins: where a finger presses, an eye sees a lamp and an ear the piezo."""

from hardware.panel import button_pins, lamp_pins
from hardware.pins import mock_pins
from hardware.settings import Pins
from hardware.virtual_lcd import VirtualLcd


class Wires:
    def __init__(self, pins: Pins) -> None:
        self.factory = mock_pins()
        self.lcd = VirtualLcd(pins, self.factory)
        self._buttons = {name: self.factory.pin(gpio) for name, gpio in button_pins(pins).items()}
        lamps = lamp_pins(pins) | {"light": pins.light}
        self._lamps = {name: self.factory.pin(gpio) for name, gpio in lamps.items()}
        self._piezo = self.factory.pin(pins.piezo)

    @property
    def lit(self) -> list[str]:
        return [name for name, pin in self._lamps.items() if pin.state]

    @property
    def hertz(self) -> float | None:
        return self._piezo.frequency if self._piezo.state else None

    def press(self, button: str, down: bool) -> None:
        pin = self._buttons[button]
        pin.drive_low() if down else pin.drive_high()
