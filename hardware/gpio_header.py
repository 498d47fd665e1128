"""gpiozero's pins for a Pi's header. It needs lgpio, so `pins.pi_pins` imports it only there."""

from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin


class _HeldPin(LGPIOPin):
    def close(self) -> None:
        """gpiozero would let an output float, and a display's own pull-up would light its backlight."""
        if self.factory._handle is None or self.function != "output":
            super().close()


class HeaderPins(LGPIOFactory):
    def __init__(self, chip: int) -> None:
        super().__init__(chip=chip)
        self.pin_class = _HeldPin
