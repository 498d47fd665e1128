"""Dice, singly and in rows. A mark on a thrown die is a shape as well as a colour."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from firmware.screens import shapes, text
from firmware.screens.canvas import Canvas
from firmware.screens.theme import AMBER, FELT_LINE, GOLD, ICE, NIGHT, WHITE, Box, Colour

SPENT: Colour = (52, 70, 70)
DEEP_ICE: Colour = (16, 62, 110)


class DieLook(Enum):
    PLAIN = auto()
    CHOSEN = auto()  # gold, and underlined
    HELD = auto()  # gold, with a broken line under it: it stays on the felt
    GOLDEN = auto()  # gold alone, for a die with no room for a line
    DOUBTED = auto()  # amber, with a question mark
    CURSOR = auto()  # framed: the die that the buttons change
    SPENT = auto()  # light pips on dark: it no longer counts
    FROZEN = auto()  # for a row that is labelled so
    EMPTY = auto()  # an outline where a die will go, with the pips that it needs


class DrawnDie(NamedTuple):
    value: int  # 0: no pips
    look: DieLook = DieLook.PLAIN


BODY_AND_PIPS = {
    DieLook.PLAIN: (WHITE, NIGHT),
    DieLook.CHOSEN: (GOLD, NIGHT),
    DieLook.HELD: (GOLD, NIGHT),
    DieLook.GOLDEN: (GOLD, NIGHT),
    DieLook.DOUBTED: (AMBER, NIGHT),
    DieLook.CURSOR: (GOLD, NIGHT),
    DieLook.SPENT: (SPENT, (205, 215, 215)),
    DieLook.FROZEN: (ICE, DEEP_ICE),
    DieLook.EMPTY: (FELT_LINE, FELT_LINE),
}
ROW_GAP = 5  # leaves room for the line under a chosen die
BORDER = 9  # round a sprite, for its badge or frame


def faces(values: Sequence[int], look: DieLook = DieLook.PLAIN) -> list[DrawnDie]:
    return [DrawnDie(value, look) for value in values]


def draw_die(canvas: Canvas, face: DrawnDie, x: int, y: int, size: int) -> None:
    """`x`, `y` is its top left corner."""
    sprite = _sprite(face, size)
    canvas.image.paste(sprite, (x - BORDER, y - BORDER), sprite)


def draw_dice(canvas: Canvas, dice: Sequence[DrawnDie], box: Box, largest: int = 46) -> list[Box]:
    """Centres the dice in `box`, in as many rows as makes them largest. Returns where each went."""
    if not dice:
        return []
    rows = max(range(1, 5), key=lambda rows: _size(ceil(len(dice) / rows), rows, box, largest) * 0.95**rows)
    across = ceil(len(dice) / rows)
    size = max(6, _size(across, rows, box, largest))
    gap = _gap(size)
    top = box.middle - (rows * (size + ROW_GAP) - ROW_GAP) // 2
    places = []
    for row in range(rows):
        count = len(dice[row * across : (row + 1) * across])
        left = box.centre - (count * (size + gap) - gap) // 2
        places += [
            Box(left + i * (size + gap), top + row * (size + ROW_GAP), size, size) for i in range(count)
        ]
    for face, place in zip(dice, places, strict=True):
        draw_die(canvas, face, place.x, place.y, size)
    return places


def _gap(size: int) -> int:
    return max(2, size // 8)


def _size(across: int, rows: int, box: Box, largest: int) -> int:
    size = min(largest, box.width // across, box.height // rows)
    while size > 6 and (
        across * (size + _gap(size)) - _gap(size) > box.width
        or rows * (size + ROW_GAP) - ROW_GAP > box.height
    ):
        size -= 1
    return size


@lru_cache(maxsize=512)
def _sprite(face: DrawnDie, size: int) -> Image.Image:
    body, pip = BODY_AND_PIPS[face.look]
    whole = size + 2 * BORDER
    # Colour and cover are built apart: pasting through a mask onto clear pixels would darken the edges.
    colours, cover = Image.new("RGB", (whole, whole), body), Image.new("L", (whole, whole))

    def stamp(mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        colours.paste(colour, (x, y), mask)
        cover.paste(255, (x, y), mask)

    radius = max(2, size // 5)
    outline = max(1, size // 16) if face.look is DieLook.EMPTY else 0
    stamp(shapes.rounded(size, size, radius, outline), BORDER, BORDER, body)
    if face.value:
        stamp(shapes.pips(face.value, size), BORDER, BORDER, pip)
    if face.look is DieLook.CURSOR:
        stamp(shapes.rounded(size + 8, size + 8, radius + 4, 2), BORDER - 4, BORDER - 4, WHITE)
    elif face.look in (DieLook.CHOSEN, DieLook.HELD):
        length, thick = size - radius, 3 if size > 30 else 2
        x, y = BORDER + radius // 2, BORDER + size + thick - 1
        dash = length // 5
        for start, wide in (
            [(0, length)]
            if face.look is DieLook.CHOSEN
            else [(i * (length - dash) // 2, dash) for i in range(3)]
        ):
            stamp(shapes.rounded(wide, thick, 1), x + start, y, body)
    elif face.look is DieLook.DOUBTED:
        # Light, and between the columns of pips, so that it neither hides one nor looks like one.
        badge = max(11, min(17, size // 2))
        x, y = (whole - badge) // 2, max(0, BORDER - badge // 2)
        stamp(shapes.rounded(badge, badge, 3), x, y, WHITE)
        mark = text.mask("?", badge)
        stamp(mark, x + (badge - mark.width + 1) // 2, y + badge // 2 - badge, NIGHT)
    colours.putalpha(cover)
    return colours
