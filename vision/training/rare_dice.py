"""The dice of pubs, casinos and markets, which `random_die` lacks or seldom makes."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.render.block import FACE_AXES, FACE_NORMALS, PIP_PATTERNS, Block, Print
from vision.render.dice_sets import any_colour, hsv, random_die
from vision.render.grounds import noise
from vision.training import emblems
from vision.training.materials import Materials


def any_die(rng: Generator, materials: Materials) -> Block:
    makers, weights = zip(*_MAKERS, strict=True)
    die = makers[rng.choice(len(makers), p=np.array(weights) / sum(weights))](rng, materials)
    if die.dimple > 0.1 and rng.random() < 0.4:
        die = _drilled(rng, die)
    if not die.prints and rng.random() < 0.25:
        die = _handled(rng, die) if rng.random() < 0.5 else _mirroring(rng, die)
    return die


def _drilled(rng: Generator, die: Block) -> Block:
    """With deep pips, painted short of the rim, which glint like small bowls."""
    paint = rng.uniform(0.7, 1) if rng.random() < 0.6 else 1
    return replace(
        die,
        pip_radii=die.pip_radii / paint**0.4,
        pip_paint=paint,
        pip_depth=rng.uniform(0.2, 1),
        dimple=rng.uniform(0.6, 1.8),
        pip_gloss=rng.uniform(0, 3) if rng.random() < 0.5 else die.pip_gloss,
    )


def _mirroring(rng: Generator, die: Block) -> Block:
    """A polished face is never quite flat, so it shows a window or a lamp as a smear or a swirl."""
    waves = noise(rng, emblems.blank().shape, rng.uniform(18, 70))
    smear = (waves if rng.random() < 0.6 else 0.7 - 2 * np.abs(waves)).clip(0, 1) * _flat_of(die)
    sheen = die.colour + rng.uniform(0.1, 0.5) * (1 - die.colour)
    return replace(die, prints=tuple(Print(face, smear.astype(np.uint8), sheen) for face in FACE_NORMALS))


def _flat_of(die: Block) -> np.ndarray:
    """A mask of what the ball leaves of a face."""
    flat = emblems.ring(emblems.blank(), 0.2, 2 * min(np.sqrt(die.ball**2 - 0.25), 0.5) - 0.44)
    return emblems.ring(flat, 0.05, 0.2)


def _handled(rng: Generator, die: Block) -> Block:
    """With specks of dirt, too small to be pips."""
    specks = emblems.blank()
    for x, y in rng.uniform(-0.38, 0.38, (rng.integers(1, 4), 2)):
        emblems.ring(specks, 0.01, rng.uniform(0.01, 0.04), x, y)
    dirt = die.colour * rng.uniform(0.2, 0.6) + 0.05
    return replace(die, prints=tuple(Print(face, specks, dirt) for face in FACE_NORMALS))


def _lit_through(rng: Generator, die: Block) -> Block:
    """A clear die's flat face is a window on deep shade or a mirror of the room, and its edges glow."""
    flat = _flat_of(die)
    patch = (noise(rng, flat.shape, rng.uniform(25, 90)) * rng.uniform(0.3, 1.5) + 0.6).clip(0, 1)
    tone = (
        die.colour * rng.uniform(0.03, 0.4)
        if rng.random() < 0.65
        else 0.7 * die.colour + rng.uniform(0.05, 0.25)
    )
    return replace(
        die, prints=tuple(Print(face, (flat * patch).astype(np.uint8), tone) for face in FACE_NORMALS)
    )


def _common(rng: Generator, materials: Materials) -> Block:
    return random_die(rng)


def repainted(die: Block, body: np.ndarray, pips: np.ndarray) -> Block:
    """Colours as displayed."""
    return replace(die, colour=body**2, vein_colour=0.8 * body**2, pip_colours=np.tile(pips**2, (21, 1)))


def _white(rng: Generator) -> np.ndarray:
    return hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.15), rng.uniform(0.8, 1))


def any_pub_die(rng: Generator, materials: Materials) -> Block:
    return _brewery(rng, materials) if rng.random() < 0.35 else any_die(rng, materials)


def _brewery(rng: Generator, materials: Materials) -> Block:
    die = random_die(rng)
    ink = die.pip_colours[-1]
    if rng.random() < 0.25:
        other = any_colour(rng) ** 2
        ink = other if np.abs(np.sqrt(other) - np.sqrt(die.colour)).max() > 0.45 else ink
    return die.printed(Print(int(rng.choice([1, 6])), emblems.logo(rng, materials), ink))


def _without_pips(rng: Generator, materials: Materials) -> Block:
    """Numerals, or a symbol on every face."""
    die, numerals, height = random_die(rng), rng.random() < 0.7, rng.uniform(0.4, 0.68)
    ink = die.pip_colours[-1]
    for face in FACE_NORMALS:
        mask = emblems.numeral(rng, materials, 6, height) if numerals else emblems.logo(rng, materials)
        die = die.printed(Print(face, mask.T, ink))
    return die


def _casino(rng: Generator, materials: Materials) -> Block:
    """Sharp and clear, with big flush pips, a serial number on the six and a name on the one and two."""
    body = hsv(rng.choice([0, 0, 0, 0.36, 0.62, rng.random()]), rng.uniform(0.8, 1), rng.uniform(0.45, 0.95))
    radius, ink = rng.uniform(0.09, 0.125), hsv(0.13, rng.uniform(0, 0.7), rng.uniform(0.8, 1)) ** 2
    ball = 0.9 if rng.random() < 0.55 else rng.uniform(0.69, 0.78)
    spacing = rng.uniform(0.255, 0.44 - radius) if ball == 0.9 else rng.uniform(0.235, 0.28)
    closer = rng.uniform(min(2.05 * radius / spacing, 1), 1)  # the pips in each row of the six
    pips = [
        normal / 2
        + spacing * np.array(PIP_PATTERNS[face]) * (closer if face == 6 else 1, 1) @ FACE_AXES[face]
        for face, normal in FACE_NORMALS.items()
    ]
    serial = materials.lettering(rng, f"{rng.integers(1000):03}")
    one = emblems.stamp(emblems.blank(), emblems.word(rng, materials), 0.7, 0.17, y=-0.28)
    one = emblems.stamp(one, emblems.word(rng, materials), 0.7, 0.17, y=0.28)
    two = emblems.stamp(emblems.blank(), emblems.word(rng, materials), 0.8, 0.22)
    slant = cv2.getRotationMatrix2D((emblems.SIDE / 2,) * 2, 45, 1)
    masks = {
        6: emblems.stamp(emblems.blank(), serial, rng.uniform(0.55, 0.9), 2 * (spacing - radius) - 0.02),
        1: one,
        2: cv2.warpAffine(two, slant, two.shape),
    }
    die = replace(
        repainted(random_die(rng), body, _white(rng)),
        pips=np.concatenate(pips),
        pip_radii=np.full(21, radius),
        pip_eye=rng.uniform(0.3, 0.6) if rng.random() < 0.1 else 0,
        bevel=rng.uniform(0.01, 0.04),
        ball=ball,
        dimple=0.02,
        translucency=rng.uniform(0.1, 0.9) ** 2,
        vein_strength=0,
    )
    if rng.random() < 0.5:
        die = _lit_through(rng, die)
    lettered = (Print(face, mask, ink) for face, mask in masks.items() if rng.random() < 0.65)
    return replace(die, prints=(*die.prints, *lettered))


def _unpainted(rng: Generator, materials: Materials) -> Block:
    """Drilled or printed in one piece: the pips show only by their shade."""
    die = random_die(rng)
    body = (
        _white(rng) if rng.random() < 0.5 else hsv(rng.random(), rng.uniform(0.1, 0.8), rng.uniform(0.6, 1))
    )
    dish = die.pips_on(1) * rng.uniform(0, 0.22)
    shade = body ** rng.uniform(1, 1.6) * rng.uniform(0.6, 0.95)
    return replace(
        repainted(die, body, shade),
        pip_radii=np.maximum(die.pip_radii, dish),
        dimple=rng.uniform(0.8, 2),
        pip_depth=rng.uniform(0.3, 1.2),
        translucency=0,
        pip_eye=0,
        pip_gloss=die.gloss,
    )


def _big_red_one(rng: Generator, materials: Materials) -> Block:
    """The one is a wide dish, often painted only at the bottom, whose rim catches the light."""
    die, body = random_die(rng), _white(rng) * rng.uniform(0.75, 1)
    dark = hsv(0.63, rng.uniform(0.3, 1), rng.uniform(0.1, 0.7))
    die = repainted(die, body, dark)
    colours, radii, dish = die.pip_colours.copy(), die.pip_radii.copy(), rng.uniform(0.2, 0.33)
    colours[die.pips_on(1) | die.pips_on(4)] = hsv(rng.normal(0, 0.02), *rng.uniform(0.55, 1, 2)) ** 2
    radii[0] = dish * rng.uniform(0.55, 0.95)
    rim = emblems.ring(emblems.blank(), (dish + radii[0]) / 2, dish - radii[0])
    prints = (Print(1, rim, body**2 * rng.choice([0.65, 0.8, 1.3, 1.9])),)
    # The other pips are often big and huddled in the middle.
    middles = np.concatenate([np.tile(normal / 2, (face, 1)) for face, normal in FACE_NORMALS.items()])
    huddle = max(rng.uniform(0.7, 1), 1.5 * radii[-1] / np.abs(die.pips - middles).max())
    pips = middles + (die.pips - middles) * np.where(die.pips_on(6), 1, min(huddle, 1))[:, None]
    return replace(
        die, pips=pips, pip_colours=colours, pip_radii=radii, translucency=0, pip_eye=0, prints=prints
    )


def _dark(rng: Generator, materials: Materials) -> Block:
    """Black, smoked or deep clear plastic, with white or gold pips."""
    clear = rng.random() < 0.6
    body = hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.15, 0.6)) if clear else np.full(3, 0.1)
    pips = _white(rng) if rng.random() < 0.7 else hsv(0.11, rng.uniform(0.4, 0.8), rng.uniform(0.6, 1))
    return replace(repainted(random_die(rng), body, pips), translucency=clear * rng.uniform(0.6, 1))


def _glassy(rng: Generator, materials: Materials) -> Block:
    """Bright clear plastic with white pips."""
    body = hsv(rng.choice([0, 0.08, 0.36, 0.6, rng.random()]), rng.uniform(0.7, 1), rng.uniform(0.6, 1))
    die = replace(repainted(random_die(rng), body, _white(rng)), translucency=rng.uniform(0.7, 1))
    return _lit_through(rng, die) if rng.random() < 0.75 else die


_MAKERS = [
    (_common, 48),
    (_brewery, 13),
    (_without_pips, 2),
    (_casino, 10),
    (_unpainted, 7),
    (_big_red_one, 5),
    (_dark, 7),
    (_glassy, 11),
]
