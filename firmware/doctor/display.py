"""The display, which cannot be read back: it shows a test card, and a person says what they see."""

from PIL import Image, ImageDraw

from firmware.doctor.finding import Finding, Helper, Verdict
from hardware.display import SIZE, Display
from hardware.pins import describe_pin
from hardware.settings import Settings


def draw_test_card() -> Image.Image:
    """Red, green and blue bars on black, under a white triangle that points up."""
    card = Image.new("RGB", SIZE)
    draw = ImageDraw.Draw(card)
    for index, colour in enumerate(("#f00", "#0f0", "#00f")):
        draw.rectangle((25 + 95 * index, 120, 105 + 95 * index, 220), fill=colour)
    draw.polygon([(160, 20), (210, 100), (110, 100)], fill="white")
    return card


def check_display(display: Display, settings: Settings, helper: Helper | None) -> Finding:
    display.show(draw_test_card())
    if helper is None:
        return Finding("display", Verdict.SKIP, "its bus works; seeing the picture needs a person")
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
    for question, cure in questions.items():
        if not helper.confirms(question):
            return Finding("display", Verdict.FAIL, cure)
    return Finding("display", Verdict.OK, f"{settings.display.driver} at {settings.display.speed_mhz} MHz")
