"""The buttons, lamps, light, piezo and display, or a screen in their place."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from PIL import Image, ImageDraw

from firmware.doctor.finding import Finding, Operator, Verdict, failure, ok, skipped
from hardware.display import SIZE, Display
from hardware.panel import BUTTONS, LAMPS, Panel, button_pins, lamp_pins
from hardware.pins import describe_pin
from hardware.settings import Pins, Settings

TIMEOUT = 15.0  # seconds to wait for a press
BROWSER_AT_BOOT = "etc/systemd/system/multi-user.target.wants/dicetray-screen.service"
DRIVER_CHANNELS = {name: channel for channel, name in enumerate((*LAMPS, "light", "piezo"), start=1)}
_LAMP_HINT = "an LED lights only one way round. With no lamps, set `has_lamps = false` under [console]"
_PIEZO_HINT = "it needs its 1 kΩ resistor. With no piezo, set `has_piezo = false` under [console]"

Edges = SimpleQueue[tuple[str, bool]]


def _label(name: str) -> str:
    return name.replace("_", " ").upper() if name in BUTTONS else name


def check_buttons(panel: Panel, pins: Pins, edges: Edges, operator: Operator | None) -> Iterator[Finding]:
    for name, gpio in button_pins(pins).items():
        part, wire = f"{_label(name)} button", f"{describe_pin(gpio)}, or `{name}` under [pins]"
        if panel.is_pressed(name):
            yield failure(part, f"is stuck down: use its NO tab, not NC, and check {wire}")
        elif operator is None:
            yield skipped(part, "is not stuck; pressing it needs a person")
        else:
            while not edges.empty():
                edges.get()
            operator.tell(f"Press {_label(name)}.")
            pressed = _next_press(edges)
            if pressed == name:
                yield ok(part)
            elif pressed is None:
                yield failure(part, f"no press arrived: check its ground wire, and {wire}")
            else:
                yield failure(part, f"arrived as {_label(pressed)}: its wire belongs on {wire}")


def _next_press(edges: Edges) -> str | None:
    """A press counts once the button is let go, so that the next one is not found stuck."""
    deadline, down = time.monotonic() + TIMEOUT, None
    with suppress(Empty):
        while True:
            name, pressed = edges.get(timeout=max(0.0, deadline - time.monotonic()))
            if pressed:
                down = name
            elif name == down:
                break
    return down


def check_outputs(panel: Panel, settings: Settings, operator: Operator | None) -> Iterator[Finding]:
    """Of the lamps and the piezo, only those that the settings say were fitted."""
    pins, fitted = settings.pins, settings.console
    if operator is None:
        yield skipped(
            "lamps and piezo" if fitted.has_lamps or fitted.has_piezo else "light", "checking needs a person"
        )
        return
    if fitted.has_lamps and not operator.confirms("Are all five lamps and the light off?"):
        advice = "its minus lead must go to an OUT pin of the driver, not to ground"
        yield failure("lamps", f"one is always on: {advice}")

    def judge(part: str, name: str, gpio: int, question: str, hint: str) -> Finding:
        if operator.confirms(question):
            return ok(part)
        channel, setting = DRIVER_CHANNELS[name], f"{name}_lamp" if name in LAMPS else name
        wires = f"{describe_pin(gpio)} to IN{channel} of the driver, and OUT{channel} to it"
        return failure(part, f"check {wires}, or `{setting}` under [pins]; {hint}")

    for name, gpio in lamp_pins(pins).items() if fitted.has_lamps else ():
        panel.set_lamps({name})
        part = f"{_label(name)} lamp"
        yield judge(part, name, gpio, f"Is the {part} lit, and no other?", _LAMP_HINT)
    panel.set_lamps(())
    panel.set_light(True)
    yield judge("light", "light", pins.light, "Is the light over the tray on?", "its plus lead goes to 5 V")
    if not fitted.has_piezo:
        return
    panel.tone(880)
    finding = judge("piezo", "piezo", pins.piezo, "Do you hear a steady note?", _PIEZO_HINT)
    panel.tone(1320)
    if finding.verdict is Verdict.OK and not operator.confirms("Is the note higher now?"):
        finding = failure("piezo", "it is an active buzzer, with one note: fit a passive piezo")
    panel.tone(None)
    yield finding


def draw_test_card() -> Image.Image:
    """Red, green and blue bars on black, under a white triangle that points up."""
    card = Image.new("RGB", SIZE)
    draw = ImageDraw.Draw(card)
    for index, colour in enumerate(("#f00", "#0f0", "#00f")):
        draw.rectangle((25 + 95 * index, 120, 105 + 95 * index, 220), fill=colour)
    draw.polygon([(160, 20), (210, 100), (110, 100)], fill="white")
    return card


def check_display(display: Display, settings: Settings, operator: Operator | None) -> Finding:
    display.show(draw_test_card())
    if operator is None:
        return skipped("display", "its bus works; seeing the picture needs a person")
    pins = settings.pins
    wires = {"MOSI": 10, "SCK": 11, "CS": 8, "DC": pins.display_dc, "RESET": pins.display_reset}
    questions = {
        "Is the display lit?": f"check VCC to 3.3 V, GND, and LED to {describe_pin(pins.display_backlight)}; "
        "or change `backlight_active_low` under [display]",
        "Does it show a triangle and three bars?": "check `driver` under [display], and "
        + ", ".join(f"{name} to {describe_pin(gpio)}" for name, gpio in wires.items()),
        "Are they clean, with no specks or streaks?": "lower `speed_mhz` under [display]",
        "Is the background black?": "change `invert` under [display]",
        "Does the triangle point up?": "change `upside_down` under [display]",
        "Is the bar on the left red?": "change `swap_red_blue` under [display]",
    }
    for question, advice in questions.items():
        if not operator.confirms(question):
            return failure("display", advice)
    return ok("display", f"{settings.display.driver} at {settings.display.speed_mhz} MHz")


def check_screen(tablets: int, root: Path) -> Finding:
    outputs = root.glob("sys/class/drm/card*-*/status")
    plugged_in = any(status.read_text().strip() == "connected" for status in outputs)
    if plugged_in and (root / BROWSER_AT_BOOT).is_symlink():
        return ok("console", "a screen is plugged in, and its browser starts at boot")
    if tablets:
        return ok("console", f"paired tablets: {tablets}")
    if plugged_in:
        return failure("console", "no browser is set to start on the screen: run the installer with --screen")
    return failure("console", "there is none: plug an HDMI screen in, or run `dicetray pair tablet`")
