"""Dice, singly and in rows. Every look differs in shape as well as in colour."""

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


class Look(Enum):
    PLAIN = auto()
    CHOSEN = auto()  # gold, with a tick
    HELD = auto()  # gold, with a pointer down: it stays on the felt
    GOLDEN = auto()  # gold alone, for a die too small for a badge
    DOUBTED = auto()  # amber, with a question mark
    CURSOR = auto()  # framed: the die that the buttons change
    SPENT = auto()  # light pips on dark: it no longer counts
    FROZEN = auto()  # with a snowflake
    EMPTY = auto()  # an outline where a die will go, with the pips that it needs


class Face(NamedTuple):
    value: int  # 0: no pips
    look: Look = Look.PLAIN


BODY_AND_PIPS = {
    Look.PLAIN: (WHITE, NIGHT),
    Look.CHOSEN: (GOLD, NIGHT),
    Look.HELD: (GOLD, NIGHT),
    Look.GOLDEN: (GOLD, NIGHT),
    Look.DOUBTED: (AMBER, NIGHT),
    Look.CURSOR: (GOLD, NIGHT),
    Look.SPENT: (SPENT, (205, 215, 215)),
    Look.FROZEN: (ICE, DEEP_ICE),
    Look.EMPTY: (FELT_LINE, FELT_LINE),
}
BADGES = {Look.CHOSEN: "tick", Look.HELD: "down", Look.FROZEN: "snowflake"}
BORDER = 9  # round a sprite, for its badge or frame


def faces(values: Sequence[int], look: Look = Look.PLAIN) -> list[Face]:
    return [Face(value, look) for value in values]


def draw_die(canvas: Canvas, face: Face, x: int, y: int, size: int) -> None:
    """`x`, `y` is its top left corner."""
    sprite = _sprite(face, size)
    canvas.image.paste(sprite, (x - BORDER, y - BORDER), sprite)


def draw_dice(canvas: Canvas, dice: Sequence[Face], box: Box, largest: int = 46) -> list[Box]:
    """Centres the dice in `box`, in as many rows as makes them largest. Returns where each went."""
    if not dice:
        return []
    rows = max(range(1, 5), key=lambda rows: _size(ceil(len(dice) / rows), rows, box, largest) - 3 * rows)
    across = ceil(len(dice) / rows)
    size = max(6, _size(across, rows, box, largest))
    gap = _gap(size)
    top = box.middle - (rows * (size + gap) - gap) // 2
    places = []
    for row in range(rows):
        count = len(dice[row * across : (row + 1) * across])
        left = box.centre - (count * (size + gap) - gap) // 2
        places += [Box(left + i * (size + gap), top + row * (size + gap), size, size) for i in range(count)]
    for face, place in zip(dice, places, strict=True):
        draw_die(canvas, face, place.x, place.y, size)
    return places


def _gap(size: int) -> int:
    return max(2, size // 8)


def _size(across: int, rows: int, box: Box, largest: int) -> int:
    size = min(largest, box.width // across, box.height // rows)
    while size > 6 and (
        across * (size + _gap(size)) - _gap(size) > box.width
        or rows * (size + _gap(size)) - _gap(size) > box.height
    ):
        size -= 1
    return size


@lru_cache(maxsize=512)
def _sprite(face: Face, size: int) -> Image.Image:
    body, pip = BODY_AND_PIPS[face.look]
    whole = size + 2 * BORDER
    # Colour and cover are built apart: pasting through a mask onto clear pixels would darken the edges.
    colours, cover = Image.new("RGB", (whole, whole), body), Image.new("L", (whole, whole))

    def stamp(mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        colours.paste(colour, (x, y), mask)
        cover.paste(255, (x, y), mask)

    radius = max(2, size // 5)
    outline = max(1, size // 16) if face.look is Look.EMPTY else 0
    stamp(shapes.rounded(size, size, radius, outline), BORDER, BORDER, body)
    if face.value:
        stamp(shapes.pips(face.value, size), BORDER, BORDER, pip)
    if face.look is Look.CURSOR:
        stamp(shapes.rounded(size + 8, size + 8, radius + 4, 2), BORDER - 4, BORDER - 4, WHITE)
    elif face.look is Look.DOUBTED or face.look in BADGES:
        # On the top edge, between the columns of pips, so that it hides none.
        badge = max(9, min(15, size * 2 // 5))
        x, y = (whole - badge) // 2, max(0, BORDER - badge * 3 // 5)
        stamp(shapes.rounded(badge, badge, badge), x, y, DEEP_ICE if face.look is Look.FROZEN else NIGHT)
        if face.look is Look.DOUBTED:
            mark = text.mask("?", badge)
            stamp(mark, x + (badge - mark.width + 1) // 2, y + badge // 2 - badge, WHITE)
        else:
            stamp(shapes.icon(BADGES[face.look], badge - 4), x + 2, y + 2, WHITE)
    colours.putalpha(cover)
    return colours
