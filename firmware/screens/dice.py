"""Dice, singly and in rows. A mark on a thrown die is a shape as well as a colour."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from firmware.screens import shapes, text
from firmware.screens.canvas import Canvas
from firmware.screens.theme import AMBER, FELT_LINE, GOLD, ICE, NIGHT, WHITE, Box, Colour
from firmware.table.view import Mark, ShownDie

SPENT: Colour = (52, 70, 70)
DEEP_ICE: Colour = (16, 62, 110)


BODY_AND_PIPS = {
    Mark.PLAIN: (WHITE, NIGHT),
    Mark.KEPT: (GOLD, NIGHT),
    Mark.HELD: (GOLD, NIGHT),
    Mark.GOLDEN: (GOLD, NIGHT),
    Mark.DOUBT: (AMBER, NIGHT),
    Mark.CURSOR: (GOLD, NIGHT),
    Mark.OUT: (SPENT, (205, 215, 215)),
    Mark.FROZEN: (ICE, DEEP_ICE),
    Mark.EMPTY: (FELT_LINE, FELT_LINE),
}
ROW_GAP = 5  # leaves room for the line under a chosen die
BORDER = 9  # round a sprite, for its badge or frame


def faces(values: Sequence[int], mark: Mark = Mark.PLAIN) -> list[ShownDie]:
    return [ShownDie(value, mark) for value in values]


def draw_die(canvas: Canvas, face: ShownDie, x: int, y: int, size: int) -> None:
    """`x`, `y` is its top left corner."""
    sprite = _sprite(face, size, canvas.scale)
    canvas.paste(sprite, x - BORDER, y - BORDER, sprite)


def draw_dice(canvas: Canvas, dice: Sequence[ShownDie], box: Box, largest: int = 46) -> list[Box]:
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
def _sprite(face: ShownDie, size: int, scale: int) -> Image.Image:
    if face == ShownDie(None):
        face = ShownDie(None, Mark.EMPTY)
    body, pip = BODY_AND_PIPS[face.mark]
    whole = size + 2 * BORDER
    # Colour and cover are built apart: pasting through a mask onto clear pixels would darken the edges.
    colours, cover = Image.new("RGB", (whole * scale,) * 2, body), Image.new("L", (whole * scale,) * 2)

    def stamp(mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        colours.paste(colour, (x * scale, y * scale), mask)
        cover.paste(255, (x * scale, y * scale), mask)

    def rounded(*lengths: int) -> Image.Image:
        return shapes.rounded(*(length * scale for length in lengths))

    radius = max(2, size // 5)
    outline = max(1, size // 16) if face.mark is Mark.EMPTY else 0
    stamp(rounded(size, size, radius, outline), BORDER, BORDER, body)
    if face.value:
        stamp(shapes.pips(face.value, size * scale), BORDER, BORDER, pip)
    if face.mark is Mark.CURSOR:
        stamp(rounded(size + 8, size + 8, radius + 4, 2), BORDER - 4, BORDER - 4, WHITE)
    elif face.mark in (Mark.KEPT, Mark.HELD):
        length, thick = size - radius, 3 if size > 30 else 2
        x, y = BORDER + radius // 2, BORDER + size + thick - 1
        dash = length // 5
        dashes = [(i * (length - dash) // 2, dash) for i in range(3)]
        for start, wide in dashes if face.mark is Mark.HELD else [(0, length)]:
            stamp(rounded(wide, thick, 1), x + start, y, body)
    elif face.mark is Mark.DOUBT:
        # Light, and between the columns of pips, so that it neither hides one nor looks like one.
        badge = max(11, min(17, size // 2))
        x, y = (whole - badge) // 2, max(0, BORDER - badge // 2)
        stamp(rounded(badge, badge, 3), x, y, WHITE)
        sign = text.mask("?", badge, True, scale)
        stamp(sign, x + (badge - sign.width // scale + 1) // 2, y + badge // 2 - badge, NIGHT)
    colours.putalpha(cover)
    return colours
