"""One labelled training picture: random dice on a random table, badly photographed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import FACE_AXES, FACE_NORMALS
from vision.render.camera import UP, Pinhole
from vision.render.grounds import log_uniform
from vision.render.lens import photograph, photograph_well
from vision.render.shading import Lamp, Lighting, block_shadows, draw_block
from vision.render.sprite import soften
from vision.training.materials import Materials
from vision.training.pieces import Piece, arrange, arrange_throw
from vision.training.tables import bare_table, draw_seat, drop_shadow, random_cover, random_table

Sample = tuple[bytes, Array]  # a JPEG and its labels
SIDE = 256
# The columns of a picture's labels, which have one row a die, and one of value 0 for each lure.
COLUMNS = X, Y, SIZE, VALUE, TILT_X, TILT_Y, VISIBLE, COCKED, STACKED, PIPLESS = range(10)
_FACE_GRID = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 5)] * 2), -1).reshape(-1, 2)
_CRISP_SHARE, _GRAINED_SHARE = 0.55, 0.3
_TRAY_SHARE = 0.3  # what is rare is learnt far sooner without clutter
_REAL_SHARE = 0.1  # of pictures that are a real photo and nothing else


class Setting(NamedTuple):
    """All that is to be photographed."""

    edge: float  # of a die, in pixels
    camera: Pinhole
    pieces: list[Piece]
    table: Array
    ceiling: Array | None = None
    least_ambient: float = 0.03  # share of the light


def render_sample(materials: Materials, rng: Generator) -> Sample:
    if rng.random() < _REAL_SHARE:
        return encoded(rng, materials.picture(rng, SIDE, textures=0.35))
    return photographed(rng, materials, random_setting(rng, materials))


def encoded(rng: Generator, picture: Array, labels: Sequence[list[float]] = ()) -> Sample:
    quality = int(rng.integers(85, 98) if rng.random() < 0.7 else rng.integers(35, 85))
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return jpeg.tobytes(), np.array(labels, np.float32).reshape(-1, len(COLUMNS))


def random_setting(rng: Generator, materials: Materials) -> Setting:
    in_tray = rng.random() < _TRAY_SHARE
    # A few close-ups teach that one pip of a big die is not a small die.
    edge = log_uniform(rng, 50, 170) if not in_tray and rng.random() < 0.06 else rng.uniform(24, 40)
    camera = random_camera(rng, edge, from_above=in_tray or rng.random() < 0.64)
    pieces = arrange_throw(rng, materials, camera) if in_tray else arrange(rng, materials, camera, edge)
    like = next((piece.block.colour for piece in pieces if piece.is_die), None)
    table = bare_table(rng, materials, SIDE) if in_tray else random_table(rng, materials, SIDE, edge, like)
    return Setting(edge, camera, pieces, table)


def photographed(rng: Generator, materials: Materials, setting: Setting) -> Sample:
    edge, camera, pieces, picture, ceiling, least_ambient = setting
    dice = [piece for piece in pieces if piece.is_die]
    for die in dice:
        if rng.random() < 0.07:
            draw_seat(rng, picture, camera.project(die.pose.centre), edge)
    lighting = replace(_lighting(rng, camera, picture, least_ambient), ceiling=ceiling)
    shadows = rng.random() < 0.85  # a ring of light round the lens casts none
    for piece in pieces:
        for shadow in block_shadows(piece.block, piece.pose, camera, lighting) if shadows else ():
            shadow.paste(picture)

    owner = np.full((SIDE, SIDE), -1)
    pieces.sort(key=lambda piece: (piece.stacked, -np.linalg.norm(piece.pose.centre - camera.position)))
    sprites = [draw_block(piece.block, piece.pose, camera, lighting) for piece in pieces]
    covered = [die for die in dice[::-1] if not die.stacked][: rng.choice([0, 1, 2], p=[0.6, 0.25, 0.15])]
    sprites += [random_cover(rng, materials, camera.project(die.pose.top), edge) for die in covered]
    for index, sprite in enumerate(sprites):
        if index >= len(pieces):
            drop_shadow(rng, sprite, edge, picture)
        sprite.paste(picture)
        if parts := sprite.overlap(owner):
            owner[parts[0]][sprite.alpha[parts[1]] > 0.5] = index

    labels = [_label(piece, camera, owner == index) for index, piece in enumerate(pieces) if piece.is_die]
    labels += [_lure(piece, spot, camera) for piece in pieces for spot in piece.lures]
    # Unless many dice are crisp and have a real picture's grain, the networks learn that none has.
    if rng.random() < _GRAINED_SHARE:
        real = materials.picture(rng, SIDE).astype(np.float32)
        real -= soften(real, rng.uniform(2, 10))
        picture *= np.exp((real * np.float32(rng.uniform(0.02, 0.07) / (real.std() + 2))).clip(-0.25, 0.25))
    crisp = rng.random() < _CRISP_SHARE
    return encoded(rng, photograph_well(rng, picture) if crisp else photograph(rng, picture, edge), labels)


def random_camera(rng: Generator, edge: float, from_above: bool) -> Pinhole:
    """From above, a die may be seen from any side; from low down, the picture is upright."""
    distance = log_uniform(rng, 12, 45) * min(1, 40 / edge) ** 0.7
    if from_above:
        tilt, roll = 36 * rng.random() ** 1.4, rng.uniform(0, 360)
    else:
        tilt, roll = rng.uniform(25, 60), rng.normal(0, 9)
    camera = Pinhole.looking_at_origin(
        distance, distance * edge, (SIDE, SIDE), np.radians(tilt), np.radians(roll)
    )
    stretch = np.exp(rng.uniform(-0.24, 0.24)) if rng.random() < 0.12 else 1
    return replace(camera, focal=camera.focal * (stretch, 1 / stretch))


def _lighting(rng: Generator, camera: Pinhole, ground: Array, least_ambient: float) -> Lighting:
    ambient = least_ambient + (0.9 - least_ambient) * rng.random() ** 1.2
    shares = rng.dirichlet(np.ones(rng.choice([1, 2, 3], p=[0.65, 0.25, 0.1])))
    lamps = []
    for share in shares:
        heading, height = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(22, 88))
        way = np.array([np.cos(heading) * np.cos(height), np.sin(heading) * np.cos(height), np.sin(height)])
        position = camera.position + rng.normal(0, 1, 3) if rng.random() < 0.17 else way * rng.uniform(25, 90)
        power = (1.05 - ambient) * share / np.sqrt(way[2])
        lamps.append(Lamp(position, power, log_uniform(rng, 0.015, 0.25)))
    return Lighting(tuple(lamps), ambient, np.minimum(ground[::16, ::16].mean((0, 1)) / 255, 1) ** 2)


def _lure(piece: Piece, spot: Array, camera: Pinhole) -> list[float]:
    size = camera.scale_at(spot) * piece.pose.edge * 2 * piece.block.half[1]
    return [*camera.project(spot), size, 0, *camera.tilt(spot, UP), 0, 0, 0, 0]


def _label(piece: Piece, camera: Pinhole, seen: Array) -> list[float]:
    pose = piece.pose
    normal = FACE_NORMALS[pose.value]
    face = normal / 2 + _FACE_GRID @ FACE_AXES[pose.value]
    spots = camera.project(pose.place(face)).round().astype(int)
    inside = spots[((spots >= 0) & (spots < SIDE)).all(1)]
    visible = seen[inside[:, 1], inside[:, 0]].sum() / len(spots)
    size, tilt = camera.scale_at(pose.top) * pose.edge, camera.tilt(pose.top, pose.turn @ normal)
    flags = piece.cocked, piece.stacked, piece.pipless
    return [*camera.project(pose.top), size, pose.value, *tilt, visible, *flags]
