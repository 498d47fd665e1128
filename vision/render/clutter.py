"""Things from pockets and tables that are not dice. Each painter fills a mask and paints on a square."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.dice_sets import any_colour, hsv
from vision.render.grounds import ink, log_uniform, write
from vision.render.sprite import Sprite, rounded

Colour = tuple[float, ...]
_SOLID, _HOLE = (255.0,), (0.0,)


def random_thing(rng: Generator, middle: Array, edge: float, kind: str | None = None) -> Sprite:
    """One of `THINGS` at a random angle, sized against a die's `edge` in pixels."""
    painter, smallest, largest = THINGS[kind or str(rng.choice([*THINGS, "mat", "key"]))]
    side = int(np.clip(edge * log_uniform(rng, smallest, largest), 12, 340))
    mask, paint = np.zeros((side, side), np.uint8), np.empty((side, side, 3), np.uint8)
    paint[:] = ink(rng)
    painter(rng, mask, paint)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    mask = cv2.warpAffine(mask, turn, (side, side))
    paint = cv2.warpAffine(paint, turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
    alpha, colour = rounded(mask, paint, log_uniform(rng, 0.4, 4), (rng.normal(), rng.normal()))
    return Sprite(int(middle[0]) - side // 2, int(middle[1]) - side // 2, alpha, colour)


def _disc(picture: Array, x: float, y: float, radius: float, colour: Colour, line: float = 0) -> None:
    """Like the other shapes here, placed from the middle of the picture in units of its side."""
    side = len(picture)
    centre, weight = (
        (round((x + 0.5) * side), round((y + 0.5) * side)),
        max(1, round(line * side)) if line else -1,
    )
    cv2.circle(picture, centre, max(1, round(radius * side)), colour, weight, cv2.LINE_AA)


def _slab(
    picture: Array, x: float, y: float, wide: float, high: float, colour: Colour, corner: float = 0
) -> None:
    """`wide` and `high` are half the lengths."""
    side, corner = len(picture), min(corner, wide, high)
    points = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (wide - corner, high - corner) + (
        x + 0.5,
        y + 0.5,
    )
    outline = (points * side).round().astype(np.int32)
    cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA)
    cv2.polylines(picture, [outline], True, colour, max(1, round(2 * corner * side)), cv2.LINE_AA)


def _metal(rng: Generator) -> Array:
    return 255 * hsv(rng.uniform(0.04, 0.15), rng.choice([0.05, 0.3, 0.6]), rng.uniform(0.45, 0.95))


def _coin(rng: Generator, mask: Array, paint: Array) -> None:
    metal, side = _metal(rng), len(mask)
    paint[:] = metal
    _disc(mask, 0, 0, 0.46, _SOLID)
    if rng.random() < 0.3:
        _disc(paint, 0, 0, 0.32, tuple(_metal(rng)))
    _disc(paint, 0, 0, 0.41, tuple(metal * rng.uniform(0.5, 1.2)), 0.02)
    for spread in (0.03, 0.16, 0.16):
        x, y = side * rng.normal(0.5, spread, 2)
        write(rng, paint, (x, y), side * rng.uniform(0.1, 0.4), 2, tuple(metal * rng.uniform(0.4, 1.3)))
    if rng.random() < 0.15:
        _disc(mask, 0, 0, rng.uniform(0.08, 0.25), _HOLE)


def _button(rng: Generator, mask: Array, paint: Array) -> None:
    _disc(mask, 0, 0, 0.46, _SOLID)
    _disc(paint, 0, 0, rng.uniform(0.28, 0.38), tuple(paint[0, 0] * rng.uniform(0.5, 0.85)), 0.04)
    apart, radius = rng.uniform(0.06, 0.095), rng.uniform(0.035, 0.055)
    for x, y in [(-1, -1), (1, 1), (-1, 1), (1, -1)][: rng.choice([2, 4])]:
        _disc(mask, x * apart, y * apart, radius, _HOLE)


def _chip(rng: Generator, mask: Array, paint: Array) -> None:
    """A poker chip, a bottle top or a badge."""
    _disc(mask, 0, 0, 0.46, _SOLID)
    colour = ink(rng)
    for angle in np.linspace(0, 2 * np.pi, rng.choice([0, 6, 8, 21]), endpoint=False):
        _disc(paint, 0.43 * np.cos(angle), 0.43 * np.sin(angle), 0.06, colour)
    _disc(paint, 0, 0, rng.uniform(0.2, 0.33), colour, rng.choice([0, 0.03]))
    write(rng, paint, (len(mask) / 2, len(mask) / 2), len(mask) * rng.uniform(0.2, 0.5), 1, ink(rng))


def _glass(rng: Generator, mask: Array, paint: Array) -> None:
    _disc(mask, 0, 0, 0.42, (rng.uniform(40, 230),))
    for _ in range(3):
        x, y, radius = *rng.normal(0, 0.02, 2), rng.uniform(0.25, 0.44)
        _disc(mask, x, y, radius, _SOLID, 0.02)
        _disc(paint, x, y, radius, (rng.uniform(120, 255),) * 3, 0.02)
    for x, y in rng.normal(0, 0.13, (rng.integers(25), 2)):
        _disc(paint, x, y, rng.uniform(0.005, 0.025), (240, 245, 250))


def _key(rng: Generator, mask: Array, paint: Array) -> None:
    paint[:] = _metal(rng)
    _slab(mask, -0.26, 0, 0.17, 0.17, _SOLID, rng.uniform(0.04, 0.17))
    _slab(mask, 0.15, 0, 0.3, 0.05, _SOLID)
    if rng.random() < 0.4:
        _slab(paint, -0.26, 0, 0.18, 0.18, ink(rng))
    for y in np.array([-1, 0, 1]) * rng.choice([0, 0.09]):
        _disc(mask, -0.34 + abs(y) / 2, y, rng.uniform(0.025, 0.045), _HOLE)
    for x in rng.uniform(0.05, 0.45, 5):
        _disc(mask, x, 0.06, 0.03, _HOLE)
    if rng.random() < 0.5:
        _disc(mask, -0.3, 0.15, 0.15, _SOLID, 0.015)


def _pen(rng: Generator, mask: Array, paint: Array) -> None:
    width = rng.uniform(0.025, 0.07)
    _slab(mask, 0, 0, 0.48, width, _SOLID, width * rng.random())
    for x in rng.uniform(-0.5, 0.5, 3):
        _slab(paint, x, 0, rng.uniform(0.01, 0.1), 0.1, ink(rng))
    write(rng, paint, (len(mask) / 2, len(mask) / 2), len(mask) * width, 7, ink(rng))
    _slab(paint, 0, -width / 2, rng.uniform(0, 0.45), 0.002, (240, 240, 240))


def _cable(rng: Generator, mask: Array, paint: Array) -> None:
    heading = np.cumsum(rng.normal(rng.normal(0, 0.1), 0.12, 50))
    line = np.cumsum(np.stack([np.cos(heading), np.sin(heading)], 1), 0)
    line = (line - line.mean(0)) / np.ptp(line, axis=0).max() * 0.7
    cv2.polylines(
        mask, [((line + 0.5) * len(mask)).astype(np.int32)], False, _SOLID, int(rng.integers(2, 10))
    )
    _slab(mask, line[0, 0], line[0, 1], 0.07, 0.04, _SOLID, 0.015)


def _gadget(rng: Generator, mask: Array, paint: Array) -> None:
    """A remote, a socket, a calculator or a controller."""
    wide, high = rng.uniform(0.36, 0.42), rng.uniform(0.1, 0.23)
    _slab(mask, 0, 0, wide, high, _SOLID, rng.uniform(0.01, 0.1))
    colour, label, size = ink(rng), ink(rng), rng.uniform(0.012, 0.05)
    corner, lettered = size * rng.choice([0.2, 1, 1]), rng.random() < 0.4
    for x in np.linspace(-0.75, 0.75, rng.integers(2 if high < 0.16 else 4, 9)) * wide:
        for y in np.linspace(-0.6, 0.6, rng.integers(1, 4)) * high:
            _slab(paint, x, y, size, size, colour if rng.random() < 0.85 else ink(rng), corner)
            if lettered:
                write(rng, paint, ((x + 0.5) * len(mask), (y + 0.5) * len(mask)), size * len(mask), 1, label)


def _phone(rng: Generator, mask: Array, paint: Array) -> None:
    _slab(mask, 0, 0, 0.42, 0.21, _SOLID, 0.05)
    if rng.random() < 0.4:
        _slab(paint, 0, 0, 0.39, 0.19, (20, 18, 16), 0.03)
        for x, y in rng.integers((-4, -1), (5, 2), (rng.integers(14), 2)) * (0.08, 0.12):
            _slab(paint, x, y, 0.03, 0.03, ink(rng), 0.01)
            write(rng, paint, ((x + 0.5) * len(mask), (y + 0.5) * len(mask)), 0.035 * len(mask), 1, ink(rng))
        return
    _slab(paint, -0.3, -0.09, 0.09, 0.09, tuple(paint[0, 0] * rng.uniform(0.5, 1.1)), 0.03)
    for x, y in [(-0.34, -0.13), (-0.26, -0.13), (-0.3, -0.05)][: rng.integers(1, 4)]:
        _disc(paint, x, y, 0.034, tuple(_metal(rng)))
        _disc(paint, x, y, 0.027, (15, 12, 10))
        _disc(paint, x, y, 0.006, (120, 80, 60))


def _mat(rng: Generator, mask: Array, paint: Array) -> None:
    """A beer mat, a sticker or a label."""
    side = len(mask)
    _slab(mask, 0, 0, 0.35, 0.35 * rng.choice([1, 1, 0.6]), _SOLID, rng.choice([0, 0.05, 0.35]))
    if rng.random() < 0.4:
        _disc(paint, 0, 0, rng.uniform(0.2, 0.32), ink(rng), rng.choice([0, 0.03]))
    colour, lines = ink(rng), int(rng.integers(1, 5))
    for y in np.linspace(0.15, 0.85, lines + 2)[1:-1]:
        write(
            rng,
            paint,
            (side / 2, side * y),
            side * 0.45 / (lines + 0.5),
            lines + int(rng.integers(3)),
            colour,
        )


def _card(rng: Generator, mask: Array, paint: Array) -> None:
    paint[:] = rng.uniform(200, 255)
    _slab(mask, 0, 0, 0.4, 0.28, _SOLID, 0.03)
    colour = (30, 30, 200) if rng.random() < 0.5 else (25, 25, 25)
    for x in np.linspace(-0.24, 0.24, rng.choice([2, 3, 4, 4, 4])):
        for y in (-0.12, 0.12):
            for lobe in (-0.022, 0.022):
                _disc(paint, x, y + lobe, 0.028, colour)
            _disc(paint, x + 0.035, y, 0.018, colour)
    write(rng, paint, (0.16 * len(mask), 0.27 * len(mask)), 0.07 * len(mask), 1, colour)


def _lump(rng: Generator, mask: Array, paint: Array) -> None:
    """A nut, a sweet, a stone or crumpled paper."""
    for x, y in rng.normal(0, 0.09, (rng.integers(1, 6), 2)).clip(-0.2, 0.2):
        _disc(mask, x, y, rng.uniform(0.1, 0.27), _SOLID)
    colour = any_colour(rng) * 255
    for _ in range(rng.integers(7)):
        facet = rng.integers(0, len(mask), (3, 2)).astype(np.int32)
        cv2.fillConvexPoly(paint, facet, tuple(colour * rng.uniform(0.5, 1)), cv2.LINE_AA)
    if rng.random() < 0.4:
        _disc(paint, rng.normal(0, 0.08), rng.normal(0, 0.08), 0.05, (255, 255, 255))


# The painter, and the least and greatest side of its square in die edges.
THINGS: dict[str, tuple[Callable[[Generator, Array, Array], None], float, float]] = {
    "coin": (_coin, 1, 2.2),
    "button": (_button, 0.9, 2),
    "chip": (_chip, 1, 3),
    "glass": (_glass, 2, 5.5),
    "key": (_key, 2.5, 5),
    "pen": (_pen, 5, 10),
    "cable": (_cable, 5, 10),
    "gadget": (_gadget, 2, 9),
    "phone": (_phone, 4, 10),
    "mat": (_mat, 1.1, 6),
    "card": (_card, 3, 7),
    "lump": (_lump, 0.6, 3),
}
