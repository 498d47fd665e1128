"""Random dice of every kind that people own, and the blocks that are not dice."""

import colorsys
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import FACE_AXES, FACE_NORMALS, PIP_PATTERNS, Block, Print

BRIGHTNESS = np.array([0.114, 0.587, 0.299])
_LEAST_CONTRAST = 0.23  # between pip and body, in displayed brightness


def hsv(hue: float, saturation: float, value: float) -> Array:
    """BGR as displayed, from 0 to 1. Its square is the reflectance."""
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1])


def any_colour(rng: Generator) -> Array:
    kind = rng.random()
    if kind < 0.2:
        return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.75, 1))
    if kind < 0.4:
        return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.04, 0.3))
    return hsv(rng.random(), rng.random(), rng.uniform(0.25, 1))


def plain_die() -> Block:
    """Ivory with black pips."""
    spots = [
        normal / 2 + 0.245 * np.array(PIP_PATTERNS[value]) @ FACE_AXES[value]
        for value, normal in FACE_NORMALS.items()
    ]
    return Block(
        np.array([0.8, 0.88, 0.92]),
        np.concatenate(spots),
        np.full(21, 0.092),
        np.full((21, 3), 0.012),
        ball=0.74,
        gloss=0.1,
    )


def random_die(rng: Generator) -> Block:
    body, clear = _body_colour(rng)
    ball = rng.choice([rng.uniform(0.67, 0.73), rng.uniform(0.72, 0.8), 0.9], p=[0.45, 0.27, 0.28])
    pips, radii, colours = _pips(rng, body, clear, ball)
    marbled = rng.random() < 0.16
    return Block(
        colour=body**2,
        pips=pips,
        pip_radii=radii,
        pip_colours=colours**2,
        bevel=rng.uniform(0.02, 0.1) if rng.random() < 0.7 else rng.uniform(0.1, 0.21),
        ball=ball,
        dimple=rng.uniform(0.1, 1.4),
        pip_eye=rng.uniform(0.35, 0.6) if rng.random() < 0.03 else 0,
        gloss=rng.uniform(0, 0.25) if rng.random() < 0.5 else rng.uniform(0.2, 1.3),
        pip_gloss=rng.uniform(0, 0.4) if rng.random() < 0.5 else rng.uniform(0.4, 2.5),
        shininess=np.exp(rng.uniform(np.log(12), np.log(160))),
        translucency=rng.uniform(0.55, 1) if clear else 0,
        vein_colour=np.clip(body * rng.uniform(0.4, 1.5) + rng.normal(0.03, 0.08, 3), 0, 1) ** 2,
        vein_waves=rng.normal(0, 1, (3, 3)) * rng.uniform(2, [[18], [9], [9]]),
        vein_strength=rng.uniform(0.3, 0.9) if marbled else rng.uniform(0, 0.15),
    )


def random_domino(rng: Generator) -> Block:
    die = random_die(rng)
    groove = np.zeros((96, 96), np.uint8)
    width, margin = int(rng.integers(1, 3)), int(rng.integers(2, 18))
    groove[margin:-margin, 48 - width : 48 + width] = 255
    if rng.random() < 0.3:  # the pin that it spins on
        groove[42:54, 45:51] = 255
    line = die.pip_colours[1] if rng.random() < 0.75 else die.colour * 0.35
    blank = replace(
        die,
        half=np.array([1.0, 0.5, rng.uniform(0.12, 0.24)]),
        ball=2 if rng.random() < 0.7 else rng.uniform(1.04, 1.1),
        bevel=min(die.bevel, 0.1),
        pip_radii=np.array([rng.uniform(0.06, 0.115)]),
        pip_colours=die.pip_colours[1:2],
        translucency=0,
        prints=(Print(1, groove, line),),
    )
    return with_new_halves(rng, blank)


def with_new_halves(rng: Generator, domino: Block) -> Block:
    """Another domino of the same set."""
    pips = [
        (side + 0.26 * v, 0.26 * u, domino.half[2])
        for side, least in ((-0.5, 0), (0.5, 1))
        for u, v in PIP_PATTERNS[int(rng.integers(least, 7))]
    ]
    radii, colours = np.full(len(pips), domino.pip_radii[0]), np.tile(domino.pip_colours[0], (len(pips), 1))
    return replace(domino, pips=np.array(pips), pip_radii=radii, pip_colours=colours)


def random_decoy(rng: Generator) -> Block:
    """A sugar cube, a marble, a rubber, or a gadget with holes or studs that is too long to be a die."""
    blank = replace(random_die(rng), pips=np.zeros((0, 3)))
    kind = rng.random()
    if kind < 0.25:
        return replace(blank, half=rng.uniform(0.4, 0.55, 3), ball=0.9, translucency=0)
    if kind < 0.35:
        return replace(blank, bevel=0.49, ball=0.5)
    if kind < 0.65:
        return random_chunk(rng)
    half = np.array([rng.uniform(1.3, 2), rng.uniform(0.25, 0.5), rng.uniform(0.22, 0.4)])
    columns = np.linspace(-1, 1, rng.integers(1, 7)) * half[0] * rng.uniform(0.4, 0.8)
    rows = np.linspace(-1, 1, rng.integers(1, 3) + 2)[1:-1] * half[1] * 1.3
    pips = np.array([(x, y, half[2]) for x in columns for y in rows])
    radii = np.full(len(pips), rng.uniform(0.05, 0.16))
    return replace(blank, half=half, ball=3, pips=pips, pip_radii=radii, translucency=0)


def random_chunk(rng: Generator) -> Block:
    """A plain piece of moulded plastic."""
    half = rng.uniform(0.21, (1.4, 0.7, 0.5))
    colour = any_colour(rng) ** 2
    no_pips, bevel, ball = np.zeros((0, 3)), rng.uniform(0.02, 0.2), rng.uniform(0.85, 1.7) * half.max()
    return Block(colour, no_pips, no_pips, no_pips, half, bevel, ball)


def _body_colour(rng: Generator) -> tuple[Array, bool]:
    kind = rng.random()
    if kind < 0.3:
        return hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.85, 1)), False
    if kind < 0.46:  # ivory and wood
        return hsv(rng.uniform(0.07, 0.16), rng.uniform(0.1, 0.55), rng.uniform(0.65, 1)), False
    if kind < 0.54:
        return hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.06, 0.28)), False
    hue = rng.choice([0, 0.14, 0.36, 0.62, rng.random()], p=[0.27, 0.13, 0.12, 0.2, 0.28]) + rng.normal(
        0, 0.02
    )
    return hsv(hue, rng.uniform(0.55, 1), rng.uniform(0.35, 1)), rng.random() < 0.42


def _pip_colour(rng: Generator, body: Array, clear: bool) -> Array:
    if body @ BRIGHTNESS > 0.6 and not clear and rng.random() < 0.45:
        return np.full(3, rng.uniform(0.04, 0.25))
    while True:
        kind = rng.random()
        if kind < 0.36 and not (clear and kind > 0.03):
            colour = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.04, 0.32))
        elif kind < 0.8:
            colour = hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
        elif kind < 0.88:  # gold
            colour = hsv(rng.uniform(0.1, 0.16), rng.uniform(0.4, 0.9), rng.uniform(0.6, 1))
        else:
            colour = hsv(rng.choice([0, 0.62, rng.random()]), rng.uniform(0.6, 1), rng.uniform(0.4, 0.95))
        stands_out = np.abs(colour - body).max() > 0.6 and rng.random() < 0.4  # white on yellow, say
        if stands_out or abs((colour - body) @ BRIGHTNESS) > _LEAST_CONTRAST:
            return colour


def _pips(rng: Generator, body: Array, clear: bool, ball: float) -> tuple[Array, Array, Array]:
    radius = rng.uniform(0.058, 0.135) if rng.random() < 0.5 else rng.uniform(0.08, 0.115)
    flat = np.sqrt(ball**2 - 0.25)  # the radius of what the ball leaves of a face
    widest = min(0.31, (flat - 0.7 * radius) / np.sqrt(2), 0.46 - radius)
    spacing = rng.uniform(min(max(0.17, 1.85 * radius), widest), widest)
    asian = rng.random() < (0.4 if clear else 0.2)
    colours = dict.fromkeys(range(1, 7), _pip_colour(rng, body, clear))
    light = body @ BRIGHTNESS > 0.7
    if asian and light:
        colours = dict.fromkeys(colours, hsv(0.63, rng.uniform(0.3, 1), rng.uniform(0.1, 0.7)))
        colours[1] = colours[4] = hsv(rng.normal(0, 0.015), rng.uniform(0.6, 1), rng.uniform(0.6, 0.95))
    elif rng.random() < 0.06:
        colours = {value: _pip_colour(rng, body, clear) for value in colours}

    pips = []
    for value, normal in FACE_NORMALS.items():
        spots, size = np.array(PIP_PATTERNS[value]) * spacing, radius
        if value == 1 and (asian or rng.random() < 0.2):
            size = rng.uniform(radius, 0.24 if asian else 0.16)
        elif value == 2 and asian and rng.random() < 0.7:
            size = radius * rng.uniform(1, 1.25)
            spots = np.array([(-1, 0), (1, 0)]) * rng.uniform(max(0.15, 1.15 * size), 0.25)
        elif value == 6:
            spots = (
                spots * [rng.uniform(max(0.62, 1.15 * radius / spacing), 1), rng.uniform(1, 1.1)]
                if rng.random() < 0.5
                else spots
            )
        elif value == 4 and asian:
            spots = spots * rng.uniform(0.78, 1)
        spots = spots * (rng.choice([-1, 1]), 1) + rng.normal(0, 0.005, spots.shape)
        worn = rng.uniform(0, 0.55, (value, 1)) * (rng.random((value, 1)) < 0.06)
        paints = colours[value] + worn * (body - colours[value])
        pips.append((normal / 2 + spots @ FACE_AXES[value], size * rng.uniform(0.94, 1.05, value), paints))
    centres, radii, paints = map(np.concatenate, zip(*pips, strict=True))
    return centres, radii, paints
