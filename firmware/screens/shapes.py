"""Smooth-edged masks, drawn large once, reduced and kept."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

OVERSAMPLING = 4

Point = tuple[float, float]


def _stroke(points: Sequence[Point], width: float) -> list[tuple[float, Sequence[Point]]]:
    return [(width, points)]


def _polygon(*points: Point) -> list[tuple[float, Sequence[Point]]]:
    return [(0, points)]


def _around(turns: float, radius: float) -> Point:
    return 0.5 + radius * sin(2 * pi * turns), 0.5 - radius * cos(2 * pi * turns)


def _snowflake() -> list[tuple[float, Sequence[Point]]]:
    strokes = []
    for arm in range(6):
        turn = arm / 6
        strokes += _stroke([(0.5, 0.5), _around(turn, 0.48)], 0.1)
        strokes += _stroke(
            [_around(turn - 0.06, 0.44), _around(turn, 0.26), _around(turn + 0.06, 0.44)], 0.07
        )
    return strokes


# Each icon is polygons (width 0) and strokes in a unit square.
ICONS = {
    "right": _polygon((0.2, 0.05), (0.9, 0.5), (0.2, 0.95)),
    "arrow": _stroke([(0.05, 0.5), (0.6, 0.5)], 0.2) + _polygon((0.5, 0.12), (1, 0.5), (0.5, 0.88)),
    "tick": _stroke([(0.1, 0.52), (0.38, 0.8), (0.9, 0.2)], 0.2),
    "cross": _stroke([(0.15, 0.15), (0.85, 0.85)], 0.2) + _stroke([(0.85, 0.15), (0.15, 0.85)], 0.2),
    "pencil": _polygon((0, 1), (0.1, 0.62), (0.38, 0.9))
    + _polygon((0.17, 0.55), (0.72, 0), (1, 0.28), (0.45, 0.83)),
    "snowflake": _snowflake(),
    "warning": _stroke([(0.5, 0.08), (0.95, 0.9), (0.05, 0.9), (0.5, 0.08), (0.95, 0.9)], 0.09)
    + _stroke([(0.5, 0.36), (0.5, 0.63)], 0.11)
    + _stroke([(0.5, 0.7), (0.5, 0.8)], 0.11),
    "crown": _polygon((0.1, 0.88), (0, 0.22), (0.3, 0.5), (0.5, 0.08), (0.7, 0.5), (1, 0.22), (0.9, 0.88)),
    "glass": _polygon((0.12, 0.05), (0.72, 0.05), (0.68, 0.98), (0.16, 0.98))
    + _stroke([(0.7, 0.25), (0.92, 0.28), (0.92, 0.68), (0.68, 0.74)], 0.1),
    "ship": _polygon((0, 0.7), (1, 0.7), (0.8, 0.95), (0.18, 0.95))
    + _polygon((0.5, 0), (0.9, 0.62), (0.5, 0.62))
    + _polygon((0.42, 0.16), (0.42, 0.62), (0.12, 0.62)),
    "wheel": _stroke([_around(i / 24, 0.31) for i in range(26)], 0.1)
    + [(0.09, [_around(i / 8, 0.5), _around(i / 8 + 0.5, 0.5)]) for i in range(4)],
    "anchor": _stroke([(0.5, 0.2), (0.5, 0.92)], 0.12)
    + _stroke([(0.28, 0.34), (0.72, 0.34)], 0.1)
    + _stroke([_around(0.28 + i * 0.044, 0.42) for i in range(11)], 0.12)
    + _polygon(*((x, y - 0.37) for x, y in (_around(i / 12, 0.13) for i in range(12)))),
    "ball": _polygon(
        *((i / 12, 0.5 - 0.3 * sin(pi * i / 12)) for i in range(13)),
        *((1 - i / 12, 0.5 + 0.3 * sin(pi * i / 12)) for i in range(13)),
    ),
}  # fmt: skip


@lru_cache(maxsize=128)
def icon(name: str, size: int) -> Image.Image:
    large = size * OVERSAMPLING
    image = Image.new("L", (large, large))
    pen = ImageDraw.Draw(image)
    for width, points in ICONS[name]:
        scaled = [(x * large, y * large) for x, y in points]
        if width:
            pen.line(scaled, fill=255, width=round(width * large), joint="curve")
        else:
            pen.polygon(scaled, fill=255)
    return image.reduce(OVERSAMPLING)


@lru_cache(maxsize=256)
def rounded(width: int, height: int, radius: int, outline: int = 0) -> Image.Image:
    """A rounded rectangle: filled, or only an `outline` that many pixels thick."""
    radius = min(radius, width // 2, height // 2)
    image = Image.new("L", (width, height), 255)
    if radius:
        disc = _disc(2 * radius)
        for left, x in ((0, 0), (radius, width - radius)):
            for top, y in ((0, 0), (radius, height - radius)):
                image.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    if outline and min(width, height) > 2 * outline:
        hole = rounded(width - 2 * outline, height - 2 * outline, max(0, radius - outline))
        image.paste(0, (outline, outline), hole)
    return image


@lru_cache(maxsize=64)
def _disc(diameter: int) -> Image.Image:
    large = diameter * OVERSAMPLING
    image = Image.new("L", (large, large))
    ImageDraw.Draw(image).ellipse((0, 0, large - 1, large - 1), fill=255)
    return image.reduce(OVERSAMPLING)


PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


@lru_cache(maxsize=256)
def pips(value: int, size: int) -> Image.Image:
    large = size * OVERSAMPLING
    image = Image.new("L", (large, large))
    pen = ImageDraw.Draw(image)
    radius = large * (0.14 if value == 1 else 0.1)
    for column, row in PIPS[value]:
        x, y = large * (0.5 + 0.255 * column) - 0.5, large * (0.5 + 0.255 * row) - 0.5
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=255)
    return image.reduce(OVERSAMPLING)
