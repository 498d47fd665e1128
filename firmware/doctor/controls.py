"""The buttons, lamps, light and piezo."""

import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from firmware.doctor.finding import Finding, Helper, Verdict
from hardware.panel import BUTTONS, LAMPS, Panel, button_pins, lamp_pins
from hardware.pins import describe_pin
from hardware.settings import Pins

PATIENCE = 15.0  # seconds to wait for a press
DRIVER_CHANNELS = {name: channel for channel, name in enumerate((*LAMPS, "light", "piezo"), start=1)}

Edges = SimpleQueue[tuple[str, bool]]


def _label(name: str) -> str:
    return name.replace("_", " ").upper() if name in BUTTONS else name


def check_buttons(panel: Panel, pins: Pins, edges: Edges, helper: Helper | None) -> Iterator[Finding]:
    for name, gpio in button_pins(pins).items():
        part, wire = f"{_label(name)} button", f"{describe_pin(gpio)}, or `{name}` under [pins]"
        if panel.is_pressed(name):
            yield Finding(part, Verdict.FAIL, f"is stuck down: use its NO tab, not NC, and check {wire}")
        elif helper is None:
            yield Finding(part, Verdict.SKIP, "is not stuck; pressing it needs a person")
        else:
            while not edges.empty():
                edges.get()
            helper.tell(f"Press {_label(name)}.")
            pressed = _next_press(edges)
            if pressed == name:
                yield Finding(part, Verdict.OK)
            elif pressed is None:
                yield Finding(part, Verdict.FAIL, f"no press arrived: check its ground wire, and {wire}")
            else:
                yield Finding(part, Verdict.FAIL, f"arrived as {_label(pressed)}: its wire belongs on {wire}")


def _next_press(edges: Edges) -> str | None:
    """A press counts once the button is let go, so that the next one is not found stuck."""
    deadline, down = time.monotonic() + PATIENCE, None
    with suppress(Empty):
        while True:
            name, pressed = edges.get(timeout=max(0.0, deadline - time.monotonic()))
            if pressed:
                down = name
            elif name == down:
                break
    return down


def check_outputs(panel: Panel, pins: Pins, helper: Helper | None) -> Iterator[Finding]:
    if helper is None:
        yield Finding("lamps and piezo", Verdict.SKIP, "seeing and hearing them needs a person")
        return
    if not helper.confirms("Are all five lamps and the light off?"):
        cure = "its minus lead must go to an OUT pin of the driver, not to ground"
        yield Finding("lamps", Verdict.FAIL, f"one is always on: {cure}")

    def judge(part: str, name: str, gpio: int, question: str, hint: str) -> Finding:
        if helper.confirms(question):
            return Finding(part, Verdict.OK)
        channel, setting = DRIVER_CHANNELS[name], f"{name}_lamp" if name in LAMPS else name
        wires = f"{describe_pin(gpio)} to IN{channel} of the driver, and OUT{channel} to it"
        return Finding(part, Verdict.FAIL, f"check {wires}, or `{setting}` under [pins]; {hint}")

    for name, gpio in lamp_pins(pins).items():
        panel.set_lamps({name})
        part = f"{_label(name)} lamp"
        yield judge(part, name, gpio, f"Is the {part} lit, and no other?", "an LED lights only one way round")
    panel.set_lamps(())
    panel.set_light(True)
    yield judge("light", "light", pins.light, "Is the light over the tray on?", "its plus lead goes to 5 V")
    panel.tone(880)
    finding = judge("piezo", "piezo", pins.piezo, "Do you hear a steady note?", "it needs its 1 kΩ resistor")
    panel.tone(1320)
    if finding.verdict is Verdict.OK and not helper.confirms("Is the note higher now?"):
        finding = Finding("piezo", Verdict.FAIL, "it is an active buzzer, with one note: fit a passive piezo")
    panel.tone(None)
    yield finding
