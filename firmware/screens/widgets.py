"""Parts that several screens share."""

from functools import lru_cache

from PIL import Image

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.theme import GOLD, NIGHT, PANEL, SOFT, WHITE, Box, Colour
from firmware.table.seat_names import is_guest

TITLE_HEIGHT = 28
QUIET_ZONE = 3  # modules of white round a QR code


def short_name(name: str, width: int, size: int) -> str:
    """A seat's own name differs from the others only in its digit, which cutting it short would lose."""
    return name[0] + name[-1] if is_guest(name) and text.measure(name, size) > width else name


def draw_title(
    canvas: Canvas, title: str, body: Box, aside: str = "", ground: Colour = PANEL, size: int = 20
) -> Box:
    """A bar across the top, with a few words on its right. Returns what is left of `body`."""
    bar, rest = body.split_top(TITLE_HEIGHT)
    canvas.fill(bar, ground)
    strong, quiet = (WHITE, SOFT) if ground == PANEL else (NIGHT, NIGHT)
    line = bar.inset(7)
    taken = canvas.label(aside, line.split_left(line.width // 2)[1], 15, quiet, "right")
    canvas.label(title, line._replace(width=line.width - taken - 8 * bool(taken)), size, strong, smallest=15)
    return rest


def draw_pair(
    canvas: Canvas, left: str, right: str, box: Box, size: int, colours: tuple[Colour, Colour] = (WHITE, GOLD)
) -> None:
    """A label and its value on one line. Whichever is shorter is kept whole."""
    room = max(box.width // 2, box.width - text.measure(left, size) - 8) if left else box.width
    taken = canvas.label(right, box.split_left(box.width - room)[1], size, colours[1], "right")
    canvas.label(left, box._replace(width=box.width - taken - 8 * bool(taken)), size, colours[0])


def draw_qr(canvas: Canvas, url: str, box: Box) -> Box:
    """As large as fits `box` with whole pixels to a module. Returns where it went."""
    code = _qr(url, min(box.width, box.height))
    place = Box(box.centre - code.width // 2, box.middle - code.height // 2, code.width, code.height)
    canvas.paste(code.resize(canvas.scaled(*code.size), Image.Resampling.NEAREST), place.x, place.y)
    return place


@lru_cache(maxsize=8)
def _qr(url: str, room: int) -> Image.Image:
    import segno  # only a tray with its scoreboard on needs it

    # Trying all eight masks would take longer than the whole picture may, and readers take any.
    code = segno.make_qr(url, error="l", mask=2)
    rows = [bytes(0 if dark else 255 for dark in row) for row in code.matrix_iter(border=QUIET_ZONE)]
    side = len(rows) * max(1, room // len(rows))
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows))
    return modules.resize((side, side), Image.Resampling.NEAREST).convert("RGB")
