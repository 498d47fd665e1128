"""One throw on its own: outside any game with its total, or from earlier in a game with its picture."""

import io
from functools import lru_cache

from PIL import Image, ImageOps

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice, faces
from firmware.screens.headlines import LARGE
from firmware.screens.theme import AMBER, FELT, GOLD, NIGHT, PANEL, WHITE, Box
from firmware.screens.widgets import draw_title
from firmware.table.view import PastThrowScreen, ThrowScreen

EARLIER_WIDTH = 96
MOST_EARLIER = 5
CLOSE_UP, COUNTED = 50, 32  # the heights of those rows


def draw_throw(canvas: Canvas, screen: ThrowScreen, body: Box) -> None:
    throw, earlier = body.split_left(body.width - EARLIER_WIDTH * bool(screen.earlier))
    throw = throw._replace(width=throw.width - 2 * bool(screen.earlier))
    canvas.fill(throw, FELT, 6)
    dice, total = throw.split_top(throw.height - 84)
    draw_dice(canvas, screen.dice, dice.inset(6, 6), largest=64)
    if screen.problem:
        canvas.fill(total, AMBER, 6)
        canvas.paragraph(screen.problem, total.inset(4), LARGE, NIGHT)
    else:
        canvas.label(str(sum(die.value or 0 for die in screen.dice)), total, 88, GOLD, "centre")
    for values, row in zip(screen.earlier, earlier.rows(MOST_EARLIER, gap=2), strict=False):
        canvas.fill(row, PANEL, 4)
        small, figure = row.inset(2, 2).split_left(row.width - 44)
        draw_dice(canvas, faces(values), small, largest=20)
        canvas.label(str(sum(values)), figure, LARGE, WHITE, "right", smallest=16)


def draw_past_throw(canvas: Canvas, screen: PastThrowScreen, body: Box) -> None:
    """The whole tray, a close-up of each die, and under those the dice as they count."""
    rest = draw_title(canvas, screen.title, body, screen.place).inset(4, 2)
    rest, counted = rest.split_top(rest.height - COUNTED)
    tray, close_ups = (_opened(jpeg) for jpeg in (screen.pictures or (b"", b""))[:2])
    dice = screen.dice
    if close_ups is not None:
        rest, row = rest.split_top(rest.height - CLOSE_UP)
        place = _draw_photo(canvas, close_ups, row)
        if len(dice) == round(close_ups.width / close_ups.height):
            for die, column in zip(
                dice, counted._replace(x=place.x, width=place.width).columns(len(dice)), strict=True
            ):
                draw_dice(canvas, [die], column.inset(1, 2))
            dice = ()
    draw_dice(canvas, dice, counted.inset(0, 2))
    if tray is not None:
        picture, rest = rest.split_left(rest.width * 3 // 5)
        _draw_photo(canvas, tray, picture.inset(0, 2))
    canvas.paragraph(screen.text, rest.inset(4), 19, AMBER if screen.corrected else WHITE)


def _draw_photo(canvas: Canvas, photo: Image.Image, box: Box) -> Box:
    """Returns where it went."""
    fitted = ImageOps.contain(photo, (box.width, box.height))
    place = Box(box.centre - fitted.width // 2, box.middle - fitted.height // 2, *fitted.size)
    canvas.paste(photo.resize(canvas.scaled(*fitted.size)), place.x, place.y)
    return place


@lru_cache(maxsize=2)
def _opened(jpeg: bytes) -> Image.Image | None:
    """None for a file that a power cut has spoilt."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as photo:
            return photo.convert("RGB")
    except OSError:
        return None
