"""Drawing hands, sleeves and dice cups."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.camera import Pinhole, unit
from vision.render.dice_sets import any_colour, hsv
from vision.render.grounds import log_uniform, noise, random_ground
from vision.render.relief import Relief, cast_shadows
from vision.render.shading import Lighting
from vision.render.skeleton import Build, Hand
from vision.render.sprite import Sprite

GLOVES = {
    "black": (34, 32, 30),
    "white": (235, 238, 240),
    "blue": (200, 120, 60),
    "green": (70, 125, 60),
}  # BGR
_SIDES = 20
_CUP_PAINT = 4  # the first paint after the hand's
_TEXEL = 2.0  # mm


@dataclass(frozen=True)
class Attire:
    """Colours are BGR, 255 for white. A texture is a logarithm of brightness."""

    skin: Array = field(default_factory=lambda: np.array([140.0, 170.0, 225.0]))
    sleeve: Array = field(default_factory=lambda: np.array([110.0, 70.0, 50.0]))
    band: Array = field(default_factory=lambda: np.full(3, 40.0))
    cup: Array = field(default_factory=lambda: np.array([48.0, 40.0, 36.0]))
    lining: Array = field(default_factory=lambda: np.array([30.0, 30.0, 70.0]))
    texture: Array = field(default_factory=lambda: 0.02 * noise(np.random.default_rng(0), (64, 64, 3), 9))
    patterns: tuple[float, float, float] = (1, 1, 1)  # how strongly it shows on skin, sleeve and cup
    gloss: float = 0.1
    occlusion: float = 0.15  # how much darker it is between the fingers
    varnish: Array | None = None  # on the nails


@dataclass(frozen=True, eq=False)
class Cup:
    mouth: Array  # its middle, in mm
    axis: Array  # from the mouth to the base
    radius: float = 42.0
    height: float = 85.0
    taper: float = 0.82


class Drawn(NamedTuple):
    """`nearness` and `is_cup` are as big as the sprite."""

    sprite: Sprite
    nearness: Array
    is_cup: Array
    shadows: list[Sprite]


def skin_colour(rng: Generator) -> Array:
    return 255 * hsv(rng.uniform(-0.01, 0.09), rng.uniform(0.15, 0.62), rng.uniform(0.25, 1))


def random_build(rng: Generator) -> Build:
    return Build(
        size=rng.uniform(0.78, 1.2),
        stoutness=rng.uniform(0.85, 1.2),
        left=rng.random() < 0.3,
        quirks=rng.normal(0, 0.13, 4),
        bend=rng.normal(0, 0.25),
        rise=rng.uniform(0, 0.45),
        cuff=rng.choice([500, rng.uniform(-25, 30), rng.uniform(30, 150)]),
        bagginess=rng.uniform(0.95, 1.5),
        watch=rng.random() < 0.2,
    )


def random_attire(rng: Generator) -> Attire:
    gloved = rng.random() < 0.2
    skin = 255 * any_colour(rng) if gloved else skin_colour(rng)
    if rng.random() < 0.4:
        texture = np.log(random_ground(rng, 128) + 20)
        texture = (texture - texture.mean((0, 1))) / (texture.std((0, 1)).mean() + 0.05)
    else:  # veins, creases and hair
        creases = np.abs(noise(rng, (128, 128), rng.uniform(4, 12), rng.uniform(3, 30))).clip(0, 0.6) - 0.45
        texture = (3 * creases + noise(rng, (128, 128), 2) / 2)[..., None] + noise(rng, (128, 128, 3), 20) / 3
    leather = 255 * hsv(rng.uniform(0.02, 0.1), rng.uniform(0.3, 0.8), rng.uniform(0.08, 0.6))
    cup = leather if rng.random() < 0.6 else 255 * any_colour(rng)
    return Attire(
        skin,
        255 * any_colour(rng),
        255 * any_colour(rng),
        cup,
        cup * 0.6 if rng.random() < 0.5 else 200 * any_colour(rng),
        texture.astype(np.float32),
        (
            log_uniform(rng, 0.02, 0.16 + 0.2 * gloved),
            log_uniform(rng, 0.03, 0.6),
            log_uniform(rng, 0.01, 0.3),
        ),
        rng.uniform(0, 0.8),
        rng.uniform(0, 0.7),
    )


def draw_hands(
    hands: Sequence[Hand], cup: Cup | None, attire: Attire, camera: Pinhole, lighting: Lighting, die: float
) -> Drawn:
    """At least one hand, or a cup."""
    parts = [hand.capsules(die) for hand in hands]
    solids = [part[:2] for part in parts]
    if cup:
        ends = cup.mouth + np.outer([0.2, 0.9], cup.height * cup.axis)
        solids.append((ends[None], np.array([[cup.radius, cup.radius * cup.taper]])))
    ends, radii = (np.concatenate(each) for each in zip(*solids, strict=True))
    relief = Relief(camera, ends.reshape(-1, 3), 1.5 * radii.max())
    nails = np.minimum(attire.skin * 0.85 + 45, 255) if attire.varnish is None else attire.varnish
    palette = [attire.skin, nails, attire.sleeve, attire.band]
    if cup:
        facets, colours = _cup_facets(cup, attire, camera, lighting)
        relief.add_facets(facets, list(range(_CUP_PAINT, _CUP_PAINT + len(facets))))
        palette += colours
    is_cup = relief.paint >= _CUP_PAINT
    for part in parts:
        relief.add_capsules(*part)

    light = np.sqrt(relief.rounded_light(lighting, attire.gloss))
    hollows = cv2.dilate(relief.nearness, np.ones((9, 9))) - relief.nearness
    light *= 1 - np.float32(attire.occlusion) * np.minimum(hollows / 25, 1)
    light[relief.paint >= _CUP_PAINT] = 1
    on_skin, on_sleeve, on_cup = attire.patterns
    strength = np.array([on_skin, 0, on_sleeve, 0, *[on_cup] * (len(palette) - _CUP_PAINT)], np.float32)
    texture = _texture(relief, attire.texture, ends[0, 0], hands[0].heading if hands else 0)
    colour = np.array(palette, np.float32).take(relief.paint, 0) * cv2.merge([light] * 3)
    colour *= cv2.exp(texture * cv2.merge([strength.take(relief.paint)] * 3))
    sprite = relief.sprite(colour, relief.covered)
    return Drawn(
        sprite,
        relief.enlarged(cv2.dilate(relief.nearness, np.ones((3, 3)))),
        relief.enlarged(is_cup.astype(np.float32)) if cup else np.zeros(sprite.alpha.shape, np.float32),
        cast_shadows(ends, radii, camera, lighting),
    )


def _texture(relief: Relief, texture: Array, origin: Array, heading: float) -> Array:
    """It moves with the hand."""
    (at,), _, (scale,) = relief.project(origin[None])
    place = cv2.getRotationMatrix2D((0, 0), -np.degrees(heading), _TEXEL * scale)
    place[:, 2] = at
    size = relief.paint.shape[::-1]
    return cv2.warpAffine(texture, place, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_WRAP)


def _cup_facets(
    cup: Cup, attire: Attire, camera: Pinhole, lighting: Lighting
) -> tuple[list[Array], list[Array]]:
    across = unit(np.cross(cup.axis, (0.31, 0.95, 0.01)))
    angles = np.linspace(0, 2 * np.pi, _SIDES + 1)[:, None]
    outward = np.cos(angles) * across + np.sin(angles) * np.cross(cup.axis, across)
    base = cup.mouth + cup.height * cup.axis
    lip, foot = cup.mouth + cup.radius * outward, base + cup.taper * cup.radius * outward
    facets = [np.array([lip[at], lip[at + 1], foot[at + 1], foot[at]]) for at in range(_SIDES)]
    facets += [foot, base + 0.85 * (foot - base) + cup.axis]
    colours = []
    for facet, normal in zip(facets, [*outward[1:], cup.axis, cup.axis], strict=True):
        outside = normal @ (camera.position - facet[0]) > 0
        facing = normal if outside else -normal
        lit = sum(lamp.power * max(facing @ unit(lamp.position), 0) for lamp in lighting.lamps)
        colours.append(
            (attire.cup if outside else 0.6 * attire.lining) * np.sqrt(0.8 * lighting.ambient + lit)
        )
    colours[-1] = colours[-1] * 0.75  # the base is set into the rim
    return facets, colours
