"""What dice lie on: cloth, wood, paper, tiles, print and prints. Pictures are float32 BGR, 255 for white."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.dice_sets import any_colour, hsv
from vision.render.sprite import flat_colour, soften

_LETTERS = list("ABCDEFGHKMNOPQRSTUWXabcdeghimnopqrsuw0123456789886900%&@#:;.,!?*+=")
_FONTS = [cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX]


def noise(rng: Generator, shape: tuple[int, ...], across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, whose bumps are `across` by `down` pixels."""
    cells = (int(shape[0] / (down or across)) + 2, int(shape[1] / across) + 2, *shape[2:])
    return cv2.resize(rng.standard_normal(cells, np.float32), shape[1::-1], interpolation=cv2.INTER_CUBIC)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def ink(rng: Generator) -> tuple[float, ...]:
    return tuple(255 * any_colour(rng))


def write(
    rng: Generator,
    picture: Array,
    middle: tuple[float, float],
    height: float,
    letters: int,
    colour: tuple[float, ...],
) -> None:
    text, font = "".join(rng.choice(_LETTERS, letters)), _FONTS[rng.integers(len(_FONTS))]
    scale, weight = height / 22, max(1, int(height * rng.uniform(0.05, 0.22)))
    width = cv2.getTextSize(text, font, scale, weight)[0][0]
    corner = int(middle[0] - width / 2), int(middle[1] + height / 2)
    cv2.putText(picture, text, corner, font, scale, colour, weight, cv2.LINE_AA)


def random_ground(rng: Generator, side: int) -> Array:
    """A square of ground, at any angle."""
    span = int(side * 1.42) + 1
    painters, weights = zip(*_PAINTERS, strict=True)
    picture = np.empty((span, span, 3), np.uint8)
    picture[:] = painters[rng.choice(len(painters), p=np.array(weights) / sum(weights))](rng, picture.shape)
    if rng.random() < 0.2:
        _scribble(rng, picture)
    turn = cv2.getRotationMatrix2D((span / 2, span / 2), rng.uniform(0, 360) * (rng.random() < 0.8), 1)
    turn[:, 2] -= (span - side) / 2
    ground = cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REFLECT).astype(np.float32)
    grain = noise(rng, (side, side), log_uniform(rng, 1, 5)) * log_uniform(rng, 0.004, 0.2)
    grain += noise(rng, (side, side), log_uniform(rng, 6, 80)) * log_uniform(rng, 0.005, 0.13)
    if rng.random() < 0.4:  # dust and lint
        specks = np.zeros((side, side), np.float32)
        specks[tuple(rng.integers(0, side, (2, rng.integers(3, 30))))] = rng.normal(0.3, 0.6)
        size = rng.uniform(0.6, 2)
        grain += soften(specks, size) * np.float32(2 * np.pi * size * size)
    return ground * np.exp(grain)[..., None]


def _blend(amount: Array, first: Array, second: Array) -> Array:
    palette = (np.linspace(first, second, 256) * 255).clip(0, 255).astype(np.uint8)
    return cv2.applyColorMap((amount.clip(0, 1) * 255).astype(np.uint8), palette[:, None])


def _cloth(rng: Generator, shape: tuple[int, ...]) -> Array:
    return flat_colour(shape, 255 * any_colour(rng))


def _paper(rng: Generator, shape: tuple[int, ...]) -> Array:
    picture = flat_colour(shape, 255 * hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.75, 1)))
    if rng.random() < 0.35:
        _rule(rng, picture, int(rng.integers(7, 60)), 1, tuple(rng.uniform(60, 200) + rng.uniform(0, 40, 3)))
    return picture


def _rule(rng: Generator, picture: Array, step: int, weight: int, colour: tuple[float, ...]) -> None:
    squared = rng.random() < 0.75
    for at in range(0, len(picture), step):
        picture[at : at + weight] = colour
        if squared:
            picture[:, at : at + weight] = colour


def _wood(rng: Generator, shape: tuple[int, ...]) -> Array:
    colour = hsv(rng.uniform(0.04, 0.13), rng.uniform(0.1, 0.8), rng.uniform(0.3, 0.95))
    rings = np.sin(noise(rng, shape[:2], rng.uniform(150, 500), rng.uniform(25, 80)) * rng.uniform(2, 14))
    fibres = noise(rng, shape[:2], rng.uniform(10, 90), rng.uniform(1, 4))
    picture = _blend(
        0.4 + rng.uniform(0, 0.35) * rings + 0.2 * fibres, colour, colour * rng.uniform(0.45, 0.9)
    )
    for x, y in rng.integers(0, shape[0], (rng.integers(5), 2)).tolist():
        knot = int(rng.integers(2, 12)), int(rng.integers(2, 7))
        cv2.ellipse(picture, (x, y), knot, 0, 0, 360, tuple(colour * rng.uniform(60, 170)), -1, cv2.LINE_AA)
    return picture


def _mottle(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Carpet, granite, leopard print."""
    size, colour = log_uniform(rng, 2, 25), any_colour(rng)
    field = noise(rng, shape[:2], size) + rng.random() * noise(rng, shape[:2], size * 3) - rng.uniform(0, 1.5)
    other = any_colour(rng) if rng.random() < 0.5 else colour * rng.uniform(0.2, 0.7)
    return _blend(0.5 + field * log_uniform(rng, 0.2, 3), colour, other)


def _fractal(rng: Generator, shape: tuple[int, ...], finest: float) -> Array:
    """Noise at several sizes at once, swirled, as in most things that were not made by machine."""
    field = sum(noise(rng, shape[:2], finest * 2.3**octave) * rng.uniform(0.2, 0.8) for octave in range(3))
    swirl = noise(rng, (*shape[:2], 2), finest * rng.uniform(3, 9)) * np.float32(
        finest * rng.uniform(0.3, 2.5)
    )
    grid = np.mgrid[: shape[0], : shape[1]][::-1].astype(np.float32).transpose(1, 2, 0)
    return cv2.remap(field, grid + swirl, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _pile(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Fleece, towelling, leather and plaster, with glints and pits."""
    field = _fractal(rng, shape, log_uniform(rng, 1.5, 8))
    if rng.random() < 0.4:
        field = cv2.Sobel(field, -1, 1, 0, scale=0.3)
    field = field + rng.uniform(-0.15, 0.3) * field * field
    colour = hsv(rng.random(), rng.uniform(0, 0.7), rng.uniform(0.15, 0.7))
    return _blend(0.4 + field * rng.uniform(0.05, 0.25), colour * 0.15, colour * 2.1)


def _ornament(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Rugs, floral prints and camouflage."""
    field = _fractal(rng, shape, log_uniform(rng, 3, 14))
    if rng.random() < 0.5:
        repeat = int(rng.integers(15, 70))
        field = cv2.copyMakeBorder(
            field[:repeat, :repeat], 0, shape[0] - repeat, 0, shape[1] - repeat, cv2.BORDER_REFLECT
        )
    colours = np.array([any_colour(rng) * rng.uniform(0.3, 1) for _ in range(5)])
    bands = rng.choice(5, 12, p=[0.5, 0.2, 0.1, 0.1, 0.1])[
        np.sort(rng.uniform(0, 256, 11)).searchsorted(np.arange(256))
    ]
    palette = (255 * colours[bands]).astype(np.uint8)
    return soften(cv2.applyColorMap(cv2.convertScaleAbs(field, alpha=45, beta=128), palette[:, None]), 0.8)


def _checks(rng: Generator, shape: tuple[int, ...]) -> Array:
    stripes = np.sin(np.arange(shape[0]) / log_uniform(rng, 0.6, 16)) * log_uniform(rng, 1, 10)
    stripes = (stripes + rng.uniform(-0.8, 0.8)).clip(-1, 1)
    patterns = np.add.outer(stripes, stripes) / 2, np.outer(stripes, stripes), np.tile(stripes, (shape[0], 1))
    return _blend(patterns[rng.integers(3)] / 2 + 0.5, any_colour(rng), any_colour(rng))


def _dots(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Polka dots, pegboard, a speaker's grille."""
    picture, step, colour = _cloth(rng, shape), int(log_uniform(rng, 7, 50)), ink(rng)
    radius, stagger = max(1, int(step * rng.uniform(0.1, 0.4))), int(rng.integers(2)) * step // 2
    for row, y in enumerate(range(0, shape[0], step)):
        for x in range(row % 2 * stagger, shape[1], step):
            cv2.circle(picture, (x, y), radius, colour, -1, cv2.LINE_AA)
    return picture


def _keys(rng: Generator, shape: tuple[int, ...]) -> Array:
    """A keyboard, or tiles."""
    picture, step, colour = _cloth(rng, shape), int(rng.integers(20, 56)), ink(rng)
    _rule(rng, picture, step, int(rng.integers(2, 8)), ink(rng))
    if rng.random() < 0.75:
        for y in range(step // 2, shape[0], step):
            for x in range(step // 2, shape[1], step):
                write(rng, picture, (x, y), step * rng.uniform(0.22, 0.45), 1, colour)
    return picture


def _print(rng: Generator, shape: tuple[int, ...]) -> Array:
    picture = _paper(rng, shape) if rng.random() < 0.6 else _cloth(rng, shape)
    colour, y = ink(rng), 0.0
    while y < shape[0]:
        height = log_uniform(rng, 5, 45)
        write(rng, picture, (shape[1] / 2, y + height / 2), height, int(shape[1] / height), colour)
        y += height * rng.uniform(1.3, 2.2)
    return picture


def _jumble(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Overlapping shapes of all sizes, which have the statistics of a cluttered photo."""
    picture, palette = _cloth(rng, shape), [any_colour(rng) for _ in range(rng.integers(2, 7))]
    for size in np.sort(rng.uniform(0.012, 0.4, rng.integers(30, 320)) ** -1)[::-1]:
        colour = tuple(palette[rng.integers(len(palette))] * rng.uniform(170, 255))
        box = tuple(rng.uniform(0, shape[0], 2)), tuple(size * rng.uniform(0.5, 3.5, 2)), rng.uniform(0, 180)
        if rng.random() < 0.6:
            cv2.ellipse(picture, box, colour, -1 if rng.random() < 0.8 else 2, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), colour, cv2.LINE_AA)
    return picture


def _scribble(rng: Generator, picture: Array) -> None:
    """Pen strokes, crumbs, and the rings that glasses leave."""
    colour = ink(rng)
    for _ in range(rng.integers(1, 9)):
        start, kind = rng.uniform(0, len(picture), 2), rng.random()
        if kind < 0.45:
            heading = np.cumsum(rng.normal(rng.normal(0, 0.3), 0.6, rng.integers(8, 70)))
            line = start + np.cumsum(np.stack([np.cos(heading), np.sin(heading)], 1) * rng.uniform(2, 7), 0)
            cv2.polylines(
                picture, [line.astype(np.int32)], False, colour, int(rng.integers(1, 4)), cv2.LINE_AA
            )
        elif kind < 0.85:
            for spot in start + rng.normal(0, rng.uniform(8, 50), (rng.integers(1, 12), 2)):
                cv2.circle(
                    picture, spot.astype(int).tolist(), int(rng.integers(1, 5)), colour, -1, cv2.LINE_AA
                )
        else:
            radius, weight = int(rng.integers(10, 80)), int(rng.integers(1, 6))
            cv2.circle(picture, start.astype(int).tolist(), radius, colour, weight, cv2.LINE_AA)


_PAINTERS: list[tuple[Callable[[Generator, tuple[int, ...]], Array], int]] = [
    (_cloth, 26),
    (_paper, 15),
    (_wood, 17),
    (_mottle, 7),
    (_pile, 13),
    (_ornament, 10),
    (_checks, 6),
    (_dots, 4),
    (_keys, 4),
    (_print, 7),
    (_jumble, 10),
]
