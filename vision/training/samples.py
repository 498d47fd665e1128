"""One labelled training picture: random dice on a random table, badly photographed."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import FACE_AXES, FACE_NORMALS, Block, Pose
from vision.render.camera import UP, Camera, rotation
from vision.render.clutter import random_thing
from vision.render.dice_sets import random_chunk, random_decoy, random_die, random_domino
from vision.render.grounds import log_uniform, noise, random_ground
from vision.render.hand import draw_cup, draw_hand, skin_colour
from vision.render.lens import photograph
from vision.render.shading import Lamp, Lighting, block_shadows, draw_block
from vision.render.sprite import Sprite, silhouette, soften

SIDE = 256
# The columns of a picture's labels, which have one row a die.
X, Y, SIZE, VALUE, LEAN_X, LEAN_Y, VISIBLE, COCKED, STACKED = range(9)
_FACE_GRID = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 5)] * 2), -1).reshape(-1, 2)


@dataclass(frozen=True)
class _Piece:
    block: Block
    pose: Pose
    is_die: bool = True
    cocked: bool = False
    stacked: bool = False


def render_sample(seed: int) -> tuple[bytes, Array]:
    """A JPEG and its labels."""
    rng = np.random.default_rng(seed)
    # A few close-ups teach that one pip of a big die is not a small die.
    edge = log_uniform(rng, 50, 190) if rng.random() < 0.06 else rng.uniform(21, 38)
    camera = _camera(rng, edge)
    picture = _table(rng, edge)
    lighting = _lighting(rng, camera, picture)
    pieces = _arrange(rng, camera, edge)
    if rng.random() < 0.15:
        pieces += _contraption(rng, camera, pieces)
    for piece in pieces:
        for shadow in block_shadows(piece.block, piece.pose, camera, lighting):
            shadow.paste(picture)

    owner = np.full((SIDE, SIDE), -1)
    pieces.sort(key=lambda piece: (piece.stacked, -np.linalg.norm(piece.pose.centre - camera.position)))
    sprites = [draw_block(piece.block, piece.pose, camera, lighting) for piece in pieces]
    for index, sprite in enumerate(sprites + _covers(rng, camera, pieces, edge)):
        if index >= len(pieces):
            _drop_shadow(rng, sprite, edge, picture)
        sprite.paste(picture)
        if parts := sprite.overlap(owner):
            owner[parts[0]][sprite.alpha[parts[1]] > 0.5] = index

    labels = [_label(piece, camera, owner == index) for index, piece in enumerate(pieces) if piece.is_die]
    quality = int(rng.integers(85, 98) if rng.random() < 0.7 else rng.integers(35, 85))
    jpeg = cv2.imencode(".jpg", photograph(rng, picture, edge), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return jpeg.tobytes(), np.array(labels, np.float32).reshape(-1, 9)


def _camera(rng: Generator, edge: float) -> Camera:
    """From above, a die may be seen from any side; from low down, the picture is upright."""
    distance = log_uniform(rng, 15, 45) * min(1, 40 / edge) ** 0.7
    if rng.random() < 0.68:
        tilt, roll = 36 * rng.random() ** 1.1, rng.uniform(0, 360)
    else:
        tilt, roll = rng.uniform(25, 60), rng.normal(0, 9)
    camera = Camera.looking_at_origin(
        distance, distance * edge, (SIDE, SIDE), np.radians(tilt), np.radians(roll)
    )
    stretch = np.exp(rng.uniform(-0.19, 0.19)) if rng.random() < 0.12 else 1
    return replace(camera, focal=camera.focal * (stretch, 1 / stretch))


def _table(rng: Generator, edge: float) -> Array:
    picture = random_ground(rng, SIDE)
    if rng.random() < 0.3:  # the wall of a tray, or the edge of a mat
        angle, reach = rng.uniform(0, 2 * np.pi), rng.uniform(20, 110)
        out, along = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
        width = rng.choice([edge * rng.uniform(0.2, 1.5), SIDE])
        band = silhouette(
            np.array([SIDE / 2 + out * r + along * a for r in (reach, reach + width) for a in (-190, 190)])
        )
        _drop_shadow(rng, band, edge, picture)
        if parts := band.overlap(picture):
            alpha = band.alpha[parts[1]][..., None]
            picture[parts[0]] += alpha * (random_ground(rng, SIDE)[parts[0]] - picture[parts[0]])
    if rng.random() < 0.18:  # a lamp's reflection in varnish
        shine = np.maximum(noise(rng, (SIDE, SIDE), rng.uniform(25, 150)) - 0.5, 0)
        picture += (shine * (1 + 0.4 * noise(rng, (SIDE, SIDE), 2)))[..., None] * np.float32(
            rng.uniform(40, 160)
        )
    if rng.random() < 0.06:  # dice on a palm
        _random_hand(rng, rng.uniform(0, SIDE, 2), edge).paste(picture)
    for _ in range(rng.choice([0, 1, 2, 4, 7], p=[0.3, 0.2, 0.2, 0.2, 0.1])):
        thing = random_thing(rng, rng.uniform(0, SIDE, 2), min(edge, 50))
        _drop_shadow(rng, thing, edge, picture)
        thing.paste(picture)
    return soften(picture, rng.uniform(0.8, 2)) if rng.random() < 0.12 else picture


def _drop_shadow(rng: Generator, sprite: Sprite, edge: float, picture: Array) -> None:
    sprite.shadow(rng.normal(0, 0.12 * edge, 2), log_uniform(rng, 0.7, 6), rng.uniform(0, 0.65)).paste(
        picture
    )


def _random_hand(rng: Generator, tip: Array, edge: float) -> Sprite:
    size = min(edge, 45) * rng.uniform(0.7, 1.2)
    return draw_hand(tip, rng.uniform(0, 2 * np.pi), size, skin_colour(rng), rng.random(), arm=9)


def _lighting(rng: Generator, camera: Camera, ground: Array) -> Lighting:
    ambient = 0.03 + 0.87 * rng.random() ** 1.2
    shares = rng.dirichlet(np.ones(rng.choice([1, 2, 3], p=[0.65, 0.25, 0.1])))
    lamps = []
    for share in shares:
        heading, height = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(18, 88))
        way = np.array([np.cos(heading) * np.cos(height), np.sin(heading) * np.cos(height), np.sin(height)])
        position = camera.position + rng.normal(0, 1, 3) if rng.random() < 0.17 else way * rng.uniform(25, 90)
        power = (1.05 - ambient) * share / np.sqrt(way[2])
        lamps.append(Lamp(position, power, log_uniform(rng, 0.015, 0.25)))
    return Lighting(tuple(lamps), ambient, np.minimum(ground[::16, ::16].mean((0, 1)) / 255, 1) ** 2)


def _arrange(rng: Generator, camera: Camera, edge: float) -> list[_Piece]:
    mixed, huddle, in_rows = rng.random() < 0.55, rng.choice([0, 0.15, 0.4, 0.85]), rng.random() < 0.25
    block = random_die(rng)
    pieces: list[_Piece] = []
    for _ in range(
        rng.integers(1, 4) if edge > 50 else rng.choice([0, 4, 9, 14, 20], p=[0.12, 0.15, 0.3, 0.28, 0.15])
    ):
        size = rng.uniform(0.8, 1.25) if mixed and not in_rows else 1
        yaw, spot = rng.uniform(0, 2 * np.pi), camera.table_point(rng.uniform(8, SIDE - 8, 2), 1)
        if pieces and rng.random() < huddle:
            neighbour = pieces[rng.integers(len(pieces))].pose
            heading, apart = rng.uniform(0, 2 * np.pi), rng.uniform(1.1, 1.45)
            if in_rows or rng.random() < 0.3:
                side = neighbour.turn[:, np.abs(neighbour.turn[2]).argmin()]
                heading = np.arctan2(side[1], side[0]) + rng.integers(4) * np.pi / 2
                yaw, apart = heading + rng.normal(0, 0.03), rng.uniform(1, 1.08)
            spot = (
                neighbour.centre
                + np.array([np.cos(heading), np.sin(heading), 0]) * apart * (size + neighbour.edge) / 2
            )
        if mixed and rng.random() < 0.7:
            block = random_die(rng)
        piece = _piece(rng, block, Pose.lying(int(rng.integers(1, 7)), spot[0], spot[1], yaw, size))
        if not any(_collide(piece, other) for other in pieces):
            pieces.append(piece)
    if pieces and rng.random() < 0.5:
        under = pieces[rng.integers(len(pieces))]
        if under.is_die and not under.cocked:
            x, y = under.pose.centre[:2] + rng.uniform(-0.42, 0.42, 2)
            pose = Pose.lying(
                int(rng.integers(1, 7)), x, y, rng.uniform(0, 7), under.pose.edge, under.pose.edge
            )
            pieces.append(_Piece(under.block, pose, stacked=True))
    return pieces


def _piece(rng: Generator, block: Block, pose: Pose) -> _Piece:
    kind = rng.random()
    if kind < 0.11:
        decoy = random_domino(rng) if kind < 0.065 else random_decoy(rng)
        flat = Pose.lying(1, pose.centre[0], pose.centre[1], rng.uniform(0, 7), rng.uniform(0.8, 1.4))
        return _Piece(
            decoy, replace(flat, centre=flat.centre + UP * flat.edge * (decoy.half[2] - 0.5)), is_die=False
        )
    if kind < 0.15:
        return _Piece(
            block, pose.tipped(rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(24, 45))), cocked=True
        )
    return _Piece(block, pose)


def _contraption(rng: Generator, camera: Camera, others: list[_Piece]) -> list[_Piece]:
    """Chunks of one plastic run into each other: a plug, a clip, the foot of a tripod."""
    spot, colour, parts = camera.table_point(rng.uniform(0, SIDE, 2), 0.5), random_chunk(rng).colour, []
    for _ in range(rng.integers(3, 9)):
        turn = rotation(rng.normal(0, (0.3, 0.3, 1)), rng.uniform(0, np.pi))
        pose = Pose(spot + rng.normal(0, (0.6, 0.6, 0.1)), turn, rng.uniform(0.5, 1.3))
        parts.append(_Piece(replace(random_chunk(rng), colour=colour), pose, is_die=False))
    return [part for part in parts if not any(_collide(part, other) for other in others)]


def _collide(first: _Piece, second: _Piece) -> bool:
    if np.linalg.norm(first.pose.centre - second.pose.centre) > 4:
        return False
    footprints = [
        cv2.convexHull(piece.pose.place(0.96 * piece.block.surface)[:, :2].astype(np.float32))
        for piece in (first, second)
    ]
    return cv2.intersectConvexConvex(*footprints)[0] > 0


def _covers(rng: Generator, camera: Camera, pieces: list[_Piece], edge: float) -> list[Sprite]:
    """Fingers, cups and clutter over the dice."""
    if not pieces or rng.random() > 0.3:
        return []
    spot = camera.project(pieces[rng.integers(len(pieces))].pose.top) + rng.normal(0, 0.5 * edge, 2)
    kind = rng.random()
    if kind < 0.4:
        return [_random_hand(rng, spot, edge)]
    if kind < 0.55:
        return [draw_cup(spot + rng.normal(0, edge, 2), min(edge, 45) * 2, rng.uniform(10, 160, 3))]
    return [
        random_thing(rng, spot, min(edge, 50), str(rng.choice(["coin", "pen", "mat", "card", "key", "lump"])))
    ]


def _label(piece: _Piece, camera: Camera, seen: Array) -> list[float]:
    pose = piece.pose
    normal = FACE_NORMALS[pose.value]
    face = normal / 2 + _FACE_GRID @ FACE_AXES[pose.value]
    spots = camera.project(pose.place(face)).round().astype(int)
    inside = spots[((spots >= 0) & (spots < SIDE)).all(1)]
    visible = seen[inside[:, 1], inside[:, 0]].sum() / len(spots)
    size, lean = camera.scale_at(pose.top) * pose.edge, camera.lean(pose.top, pose.turn @ normal)
    return [*camera.project(pose.top), size, pose.value, *lean, visible, piece.cocked, piece.stacked]
