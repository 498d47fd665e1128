"""What the dice lie on and among: drawn and real surfaces, game boards, and real things cut out."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.camera import UP, Pinhole
from vision.render.clutter import random_thing
from vision.render.dice_sets import any_colour, hsv
from vision.render.grounds import ink, log_uniform, noise, random_ground
from vision.render.hand import Cup, draw_hands, random_attire, random_build, skin_colour
from vision.render.skeleton import Gesture, Hand
from vision.render.sprite import Sprite, flat_colour, rounded, silhouette, soften
from vision.render.stage import TRAY_LIGHT
from vision.training import emblems
from vision.training.materials import Materials
from vision.training.polyhedra import draw_polyhedron


def random_table(rng: Generator, materials: Materials, side: int, edge: float, like: Array | None) -> Array:
    """Float BGR. Some tables are nearly of the colour `like`, so that dice of that colour hardly show."""
    if like is not None and rng.random() < 0.1:
        picture = _felt(rng, side, np.sqrt(like) * rng.uniform(0.7, 1.05) + rng.normal(0, 0.02, 3))
    else:
        picture = _ground(rng, materials, side)
    if rng.random() < 0.25:  # the wall of a tray, or the edge of a mat
        angle, reach = rng.uniform(0, 2 * np.pi), rng.uniform(20, 110)
        out, along = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
        width = rng.choice([edge * rng.uniform(0.2, 1.5), side])
        corners = [side / 2 + out * r + along * a for r in (reach, reach + width) for a in (-190, 190)]
        band = silhouette(np.array(corners))
        drop_shadow(rng, band, edge, picture)
        if parts := band.overlap(picture):
            alpha = band.alpha[parts[1]][..., None]
            picture[parts[0]] += alpha * (_ground(rng, materials, side)[parts[0]] - picture[parts[0]])
    if rng.random() < 0.15:  # a lamp's reflection in varnish
        shine = np.maximum(noise(rng, (side, side), rng.uniform(25, 150)) - 0.5, 0)
        shine *= 1 + 0.4 * noise(rng, (side, side), 2)
        picture += shine[..., None] * np.float32(rng.uniform(40, 160))
    if rng.random() < 0.05:  # dice on a palm
        _hand(rng, rng.uniform(0, side, 2), edge).paste(picture)
    if rng.random() < 0.13:
        _set_out(rng, materials, picture, min(edge, 50))
    many_sided = rng.choice([0.2, 0.2, 0.9])  # they come in sets
    for _ in range(rng.choice([0, 1, 2, 4, 7], p=[0.3, 0.15, 0.15, 0.25, 0.15])):
        draw = draw_polyhedron if rng.random() < many_sided else _thing
        thing = draw(rng, materials, rng.uniform(0, side, 2), min(edge, 50))
        drop_shadow(rng, thing, edge, picture)
        thing.paste(picture)
    return soften(picture, rng.uniform(0.8, 2)) if rng.random() < 0.1 else picture


def drop_shadow(rng: Generator, sprite: Sprite, edge: float, picture: Array) -> None:
    offset, softness = rng.normal(0, 0.12 * edge, 2), log_uniform(rng, 0.7, 6)
    sprite.shadow(offset, softness, rng.uniform(0, 0.65)).paste(picture)


def draw_seat(rng: Generator, picture: Array, die: Array, edge: float) -> None:
    """Hoops, a disc or a square of the table's pattern round the die at that pixel: no second die."""
    middle, round_ = die + rng.normal(0, 0.15 * edge, 2), rng.random() < 0.7
    angles = np.linspace(0, 2 * np.pi, 40 if round_ else 4, endpoint=False) + rng.uniform(0, 7)
    for radius in np.sort(rng.uniform(0.75 if round_ else 1.2, 2, rng.integers(1, 4)))[::-1]:
        outline = (middle + edge * radius * np.stack([np.cos(angles), np.sin(angles)], 1)).astype(np.int32)
        if rng.random() < 0.4:
            cv2.fillConvexPoly(picture, outline, ink(rng))
        else:
            cv2.polylines(picture, [outline], True, ink(rng), int(1 + edge * rng.uniform(0.03, 0.25)))


def random_cover(rng: Generator, materials: Materials, die: Array, edge: float) -> Sprite:
    """A finger, a cup or something else that lies over part of the die at that pixel."""
    kind, edge, heading = rng.random(), min(edge, 50), rng.uniform(0, 2 * np.pi)
    way, spot = np.array([np.cos(heading), np.sin(heading)]), die + rng.normal(0, 0.5 * edge, 2)
    if kind < 0.2:
        return _hand(rng, spot, edge)
    if kind < 0.27:
        return _seen_from_above(
            rng, [], Cup(np.zeros(3), UP, 32, 20), die + way * edge * rng.uniform(1.8, 2.3), edge
        )
    if kind < 0.45:
        return random_thing(rng, spot, edge, str(rng.choice(["coin", "pen", "key", "lump"])))
    radius = edge * log_uniform(rng, 0.45, 1.4)
    angles = heading + np.linspace(0, 2 * np.pi, rng.choice([4, 40, 40]), endpoint=False) + np.pi / 4
    reach = radius * (np.sqrt(0.5) if len(angles) == 4 else 1) + edge * rng.uniform(-0.12, 0.28)
    shape = silhouette(die + way * reach + radius * np.stack([np.cos(angles), np.sin(angles)], 1))
    if rng.random() < 0.6:
        return Sprite(shape.left, shape.top, shape.alpha, (255 * any_colour(rng)).astype(np.float32))
    paint = materials.picture(rng, max(shape.alpha.shape))[: shape.alpha.shape[0], : shape.alpha.shape[1]]
    return Sprite(shape.left, shape.top, shape.alpha, paint.astype(np.float32))


def _hand(rng: Generator, tip: Array, edge: float) -> Sprite:
    size = min(edge, 45) * rng.uniform(0.7, 1.2)
    gesture = Gesture(rng.uniform(0, 0.8), rng.random(), 1, rng.uniform(0, 3))
    hand = Hand(UP * 20, rng.uniform(0, 2 * np.pi), gesture, random_build(rng))
    return _seen_from_above(rng, [hand], None, tip, size)


def _seen_from_above(rng: Generator, hands: list[Hand], cup: Cup | None, at: Array, edge: float) -> Sprite:
    side = int(18 * edge)
    camera = Pinhole.looking_at_origin(800, 800 * edge / 16, (side, side))
    return draw_hands(hands, cup, random_attire(rng), camera, TRAY_LIGHT, 16).sprite.moved(at - side / 2)


def _ground(rng: Generator, materials: Materials, side: int) -> Array:
    kind = rng.random()
    if kind < 0.38:
        return materials.picture(rng, side, textures=0.6).astype(np.float32)
    if kind < 0.52:
        return _baize(rng, side)
    return _grille(rng, side) if kind < 0.62 else random_ground(rng, side)


def bare_table(rng: Generator, materials: Materials, side: int) -> Array:
    """Float BGR, with nothing on it."""
    kind = rng.random()
    if kind < 0.1:
        return plain_table(rng, side)
    if kind < 0.7:
        return _baize(rng, side) if kind < 0.45 else _felt(rng, side, any_colour(rng))
    return _ground(rng, materials, side)


def table_beside(rng: Generator, mat: Array) -> Array:
    """The mat ends along one side. The table beyond is as smooth and as brown as an arm."""
    height, width = mat.shape[:2]
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
    xs, ys = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    beyond = (xs * np.cos(angle) + ys * np.sin(angle) - rng.uniform(0.2, 0.9)) * width / rng.uniform(1, 6)
    shading = rng.uniform(0, 0.4) * noise(rng, (height, width), 150)
    grain = rng.uniform(0, 0.06) * noise(rng, (height, width), *rng.permutation([3, 80]))
    table = np.exp(shading + grain)[..., None] * skin_colour(rng)
    return (mat + beyond.clip(0, 1)[..., None] * (table - mat)).astype(np.float32)


def plain_table(rng: Generator, side: int) -> Array:
    """Float BGR: card, laminate or paint, from grey to white."""
    return _felt(rng, side, hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.45, 0.95)), 0.015)


def _baize(rng: Generator, side: int) -> Array:
    hue = rng.choice([0.38, 0.38, 0.6, 0]) + rng.normal(0, 0.04)
    return _felt(rng, side, hsv(hue, rng.uniform(0.5, 0.95), rng.uniform(0.15, 0.55)))


def _felt(rng: Generator, side: int, colour: Array, roughest: float = 0.08) -> Array:
    roughness = np.float32(log_uniform(rng, 0.005, roughest))
    grain = np.exp(noise(rng, (side, side), rng.uniform(1, 3)) * roughness)
    return flat_colour((side, side), 255 * colour.clip(0.02, 1), np.float32) * grain[..., None]


def _grille(rng: Generator, side: int) -> Array:
    """Bars and hoops in strong contrast: a basket, a drain, the floor of a dice machine."""
    picture, bars = flat_colour((side, side, 3), 255 * any_colour(rng) * rng.random()), ink(rng)
    if rng.random() < 0.5:  # lit until it burns out
        picture, bars = picture // 4, tuple(255 * hsv(rng.random(), rng.uniform(0, 0.6), 1))
    step = int(log_uniform(rng, 5, 30))
    weight = max(1, int(step * rng.uniform(0.15, 0.45)))
    for at in range(0, side, step):
        picture[at : at + weight] = picture[:, at : at + weight] = bars
    middle = rng.integers(side, size=2).tolist()
    for radius in rng.integers(25, side, rng.integers(8)).tolist():
        cv2.circle(
            picture,
            middle,
            radius,
            bars if rng.random() < 0.5 else ink(rng),
            int(rng.integers(2, 16)),
            cv2.LINE_AA,
        )
    return picture.astype(np.float32)


def _thing(rng: Generator, materials: Materials, middle: Array, edge: float) -> Sprite:
    if rng.random() < 0.5:
        return random_thing(rng, middle, edge)
    cutout, side = materials.cutout(rng), int(edge * log_uniform(rng, 1.2, 5))
    scale = 0.75 * side / max(cutout.shape)
    cutout = cv2.resize(cutout, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return _turned(cutout.astype(np.float32), side, rng.uniform(0, 360), middle)


def _turned(layers: Array, side: int, degrees: float, middle: Array) -> Sprite:
    """From float BGRA."""
    centre = np.array(layers.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D(tuple(centre), degrees, 1)
    turn[:, 2] += side / 2 - centre
    turned = cv2.warpAffine(layers, turn, (side, side))
    left, top = (middle - side / 2).astype(int).tolist()
    return Sprite(left, top, turned[..., 3] / np.float32(255), np.ascontiguousarray(turned[..., :3]))


def _set_out(rng: Generator, materials: Materials, picture: Array, edge: float) -> None:
    """Like things in rows: numbered counters on a board, draughts, the keys of a keyboard, sockets."""
    kind, size = rng.choice(["counter", "counter", "key", "socket"]), int(edge * rng.uniform(0.7, 1.5))
    pitch = size * (rng.uniform(1.02, 1.2) if kind == "key" else rng.uniform(1.05, 3))
    degrees, roundness, lamp = rng.uniform(0, 360), log_uniform(rng, 0.4, 2.5), (rng.normal(), rng.normal())
    axes = cv2.getRotationMatrix2D((0, 0), degrees, pitch)[:, :2]
    die_like = rng.random() < 0.6
    body, paint = 255 * (hsv(0.12, rng.uniform(0, 0.3), 0.92) if die_like else any_colour(rng)), np.zeros(3)
    paint += rng.uniform(10, 70, 3) if body.mean() > 120 else rng.uniform(190, 255)
    start, stagger = rng.uniform(0.2, 0.8, 2) * len(picture), rng.choice([0, 0.25, 0.5])
    shape = emblems.blank()
    if kind == "key":
        shape[3:-3, 3:-3] = 255
    else:
        cv2.circle(shape, (emblems.SIDE // 2,) * 2, emblems.SIDE // 2 - 2, (255,), -1, cv2.LINE_AA)
    shape = cv2.resize(shape, (size, size), interpolation=cv2.INTER_AREA)
    for row, column in np.ndindex(4, 6):
        middle = start + axes @ (column - 2.5 + stagger * (row % 2), row - 1.5)
        if middle.min() > 0 and middle.max() < len(picture):
            mark = cv2.resize(_legend(rng, materials, kind), (size, size), interpolation=cv2.INTER_AREA)
            alpha, colour = rounded(shape, body + mark[..., None] / 255 * (paint - body), roundness, lamp)
            sprite = _turned(np.dstack([colour, 255 * alpha]), int(1.45 * size), degrees, middle)
            sprite.shadow(np.array(lamp), 1.2, 0.5).paste(picture)
            sprite.paste(picture)


def _legend(rng: Generator, materials: Materials, kind: str) -> Array:
    mask = emblems.blank()
    if kind == "key":
        return emblems.stamp(mask, emblems.word(rng, materials, 1, 1), 0.4, 0.35, *rng.uniform(-0.2, 0.05, 2))
    if kind == "socket":
        for x in (-0.22, 0.22):
            emblems.ring(mask, 0.03, 0.07, x)
        return emblems.ring(mask, 0.44, 0.03)
    if rng.random() < 0.25:
        return emblems.ring(mask, rng.uniform(0.15, 0.4), 0.03)
    return emblems.numeral(rng, materials, 12, rng.uniform(0.3, 0.55))
