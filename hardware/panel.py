"""The three buttons, their lamps, the green and amber lamps, the light and the piezo."""

import logging
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import Any

from gpiozero import DigitalInputDevice, DigitalOutputDevice, Factory, TonalBuzzer
from gpiozero.tones import Tone

from hardware.pins import claim_failed
from hardware.settings import Pins

BUTTONS = ("hold", "pass", "end_turn")
LAMPS = (*BUTTONS, "green", "amber")
# lgpio waits this long for a steady level: more would delay presses and drop quick ones.
_DEBOUNCE_SECONDS = 0.02

log = logging.getLogger(__name__)


def button_pins(pins: Pins) -> dict[str, int]:
    return dict(zip(BUTTONS, (pins.hold, pins.pass_, pins.end_turn), strict=True))


def lamp_pins(pins: Pins) -> dict[str, int]:
    return {lamp: getattr(pins, f"{lamp}_lamp") for lamp in LAMPS}


class Panel:
    """`on_button(name, pressed)` is called on the pin library's thread, so it should only enqueue."""

    def __init__(self, pins: Pins, factory: Factory, on_button: Callable[[str, bool], object]) -> None:
        self._on_button = on_button
        with ExitStack() as devices:

            def claim(kind: type, gpio: int, **options: object) -> Any:
                try:
                    return devices.enter_context(kind(gpio, pin_factory=factory, **options))
                except Exception as error:  # lgpio's errors share no base with gpiozero's
                    raise claim_failed(gpio, error) from error

            self._lamps = {name: claim(DigitalOutputDevice, gpio) for name, gpio in lamp_pins(pins).items()}
            self._light = claim(DigitalOutputDevice, pins.light)
            self._piezo = claim(TonalBuzzer, pins.piezo, mid_tone="A5", octaves=3)
            # Not gpiozero's Button, whose thread for long presses wakes ten times a second.
            self._buttons = {
                name: claim(DigitalInputDevice, gpio, pull_up=True, bounce_time=_DEBOUNCE_SECONDS)
                for name, gpio in button_pins(pins).items()
            }
            self._devices = devices.pop_all()
        for name, button in self._buttons.items():
            button.when_activated = self._reporter(name, pressed=True)
            button.when_deactivated = self._reporter(name, pressed=False)

    def _reporter(self, name: str, *, pressed: bool) -> Callable[[], None]:
        def report() -> None:
            try:
                self._on_button(name, pressed)
            except Exception:  # it would end the one thread that serves all the buttons
                log.exception("a press of %s was lost", name)

        return report

    def is_pressed(self, button: str) -> bool:
        return bool(self._buttons[button].is_active)

    def set_lamps(self, lit: Collection[str]) -> None:
        """Lights those of LAMPS that are named, and puts out the rest."""
        for name, lamp in self._lamps.items():
            lamp.value = name in lit

    def set_light(self, on: bool) -> None:
        self._light.value = on

    def tone(self, hertz: float | None) -> None:
        """Sounds until the next call; None is silence. The pitch is kept within 110 to 7,040 Hz."""
        if hertz is None:
            self._piezo.stop()
            self._piezo.pwm_device.off()  # lgpio stops wherever in the wave it was
        else:
            low, high = self._piezo.min_tone.frequency, self._piezo.max_tone.frequency
            self._piezo.play(Tone.from_frequency(min(max(hertz, low), high)))

    def close(self) -> None:
        if not self._light.closed:
            self.set_lamps(())
            self.set_light(False)
            self.tone(None)
        self._devices.close()
