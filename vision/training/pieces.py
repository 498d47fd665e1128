"""Blocks laid out on the table: dice, and the dominoes and gadgets that pass for dice."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.render.block import Block, Pose, Print
from vision.render.camera import UP, Pinhole, rotation
from vision.render.dice_sets import random_chunk, random_decoy, random_domino, with_new_halves
from vision.training import emblems
from vision.training.materials import Materials
from vision.training.rare_dice import any_die, any_pub_die


@dataclass(frozen=True)
class Piece:
    block: Block
    pose: Pose
    is_die: bool = True
    cocked: bool = False
    stacked: bool = False

    @property
    def pipless(self) -> bool:
        return not self.block.pips_on(self.pose.value).any()

    @property
    def lures(self) -> np.ndarray:
        """The middles of the squares that it could be cut into, such as a domino's halves."""
        long, wide, high = self.block.half
        if self.is_die or long < 1.6 * wide or self.pose.value != 1:
            return np.zeros((0, 3))
        return self.pose.place(np.array([(wide - long, 0, high), (long - wide, 0, high)]))


def arrange(rng: Generator, materials: Materials, camera: Pinhole, edge: float) -> list[Piece]:
    """`edge` is a die's, in pixels."""
    kind, pieces = rng.random(), []
    if kind < 0.24:
        pieces = _dominoes(rng, camera)
    elif kind < 0.29:
        pieces = _contraption(rng, camera)
    counts = rng.choice([0, 4, 9, 14, 20], p=[0.03, 0.17, 0.35, 0.3, 0.15])
    count = rng.integers(1, 4) if edge > 50 else rng.choice([0, 5]) if kind < 0.24 else counts
    pieces = add_dice(rng, materials, camera, pieces, int(count), any_die)
    return _with_stacks(rng, camera, pieces, rng.choice([0, 1, 2], p=[0.62, 0.3, 0.08]))


def arrange_throw(rng: Generator, materials: Materials, camera: Pinhole) -> list[Piece]:
    """As in a pub's tray, but with far more logos and stacks."""
    pieces = add_dice(rng, materials, camera, [], int(rng.integers(7, 14)), any_pub_die)
    return _with_stacks(rng, camera, pieces, rng.choice([0, 2, 3]))


def _with_stacks(rng: Generator, camera: Pinhole, pieces: list[Piece], count: int) -> list[Piece]:
    flat = [piece for piece in pieces if piece.is_die and not piece.cocked]
    for under in flat[:count]:
        # From straight above, a die that is square on another looks like any other.
        least = 0.25 if np.hypot(*camera.tilt(under.pose.top, UP)) < 0.4 else 0
        heading, apart = rng.uniform(0, 2 * np.pi), rng.uniform(least, 0.68) * under.pose.edge
        x, y = under.pose.centre[:2] + apart * np.array([np.cos(heading), np.sin(heading)])
        pose = Pose.lying(_value(rng, under.block), x, y, rng.uniform(0, 7), under.pose.edge, under.pose.edge)
        if rng.random() < 0.3:  # set down square on the other
            pose = replace(pose, turn=under.pose.turn @ rotation(np.eye(3)[rng.integers(3)], np.pi / 2))
        pieces.append(Piece(under.block, pose, stacked=True))
    return pieces


def _value(rng: Generator, block: Block) -> int:
    """Faces with a print come up more often than by chance, as there is more to learn of them."""
    if len(block.prints) % 6 and rng.random() < 0.4:  # not what all six faces have
        return block.prints[-1 - rng.integers(len(block.prints) % 6)].face
    return int(rng.integers(1, 7))


def _anywhere(rng: Generator, camera: Pinhole) -> np.ndarray:
    return camera.table_point(rng.uniform(8, camera.size[0] - 8, 2), 1)


def add_dice(
    rng: Generator,
    materials: Materials,
    camera: Pinhole,
    pieces: list[Piece],
    count: int,
    make_die: Callable[[Generator, Materials], Block],
) -> list[Piece]:
    mixed, huddle, in_rows = rng.random() < 0.6, rng.choice([0, 0.15, 0.4, 0.85]), rng.random() < 0.25
    block = make_die(rng, materials)
    dice: list[Piece] = []
    for _ in range(count):
        size = rng.uniform(0.8, 1.25) if mixed and not in_rows else 1
        yaw, spot = rng.uniform(0, 2 * np.pi), _anywhere(rng, camera)
        if dice and rng.random() < huddle:
            neighbour = dice[rng.integers(len(dice))].pose
            heading, apart = rng.uniform(0, 2 * np.pi), rng.uniform(1.1, 1.45)
            if in_rows or rng.random() < 0.3:
                side = neighbour.turn[:, np.abs(neighbour.turn[2]).argmin()]
                heading = np.arctan2(side[1], side[0]) + rng.integers(4) * np.pi / 2
                yaw, apart = heading + rng.normal(0, 0.03), rng.uniform(1, 1.08)
            way = np.array([np.cos(heading), np.sin(heading), 0])
            spot = neighbour.centre + way * apart * (size + neighbour.edge) / 2
        if mixed and rng.random() < 0.6:
            block = make_die(rng, materials)
        piece = _piece(rng, materials, block, Pose.lying(_value(rng, block), spot[0], spot[1], yaw, size))
        if not any(_collide(piece, other) for other in pieces + dice):
            dice.append(piece)
    return pieces + dice


def _piece(rng: Generator, materials: Materials, block: Block, pose: Pose) -> Piece:
    kind = rng.random()
    if kind < 0.09:
        decoy = (
            random_domino(rng) if kind < 0.03 else random_decoy(rng) if kind < 0.07 else _tile(rng, materials)
        )
        return _laid(decoy, pose.centre, rng.uniform(0, 7), rng.uniform(0.8, 1.4))
    if kind < 0.125:
        tipped = pose.tipped(rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(24, 45)))
        return Piece(block, tipped, cocked=True)
    return Piece(block, pose)


def _laid(block: Block, spot: np.ndarray, yaw: float, size: float = 1) -> Piece:
    centre = np.array([spot[0], spot[1], size * block.half[2]])
    return Piece(block, Pose(centre, rotation(UP, yaw), size), is_die=False)


def _tile(rng: Generator, materials: Materials) -> Block:
    """From mah-jong or rummy: too long to be a die, whatever is on it."""
    die = random_domino(rng)
    mask = emblems.logo(rng, materials) if rng.random() < 0.6 else emblems.numeral(rng, materials, 13, 0.5)
    half = np.array([rng.uniform(0.8, 0.95), 0.5, rng.uniform(0.1, 0.3)])
    return replace(die, half=half, pips=np.zeros((0, 3)), prints=(Print(1, mask, die.pip_colours[0]),))


def _dominoes(rng: Generator, camera: Pinhole) -> list[Piece]:
    """A game: lines of them end to end with doubles across, and hands that stand on edge."""
    style, yaw = random_domino(rng), rng.uniform(0, 7)
    pieces: list[Piece] = []
    for _ in range(rng.integers(2, 6)):
        end, standing = _anywhere(rng, camera), rng.random() < 0.25
        heading = yaw + rng.integers(4) * np.pi / 2 if rng.random() < 0.6 else rng.uniform(0, 7)
        across = rng.choice([0.2, 0.2, 1])
        for _ in range(rng.integers(1, 6)):
            heading += rng.normal(0, 0.05)
            way, crosswise = np.array([np.cos(heading), np.sin(heading), 0]), rng.random() < across
            reach = (0.5 if crosswise and not standing else 1) + rng.uniform(0, 0.05)
            piece = _laid(with_new_halves(rng, style), end + reach * way, heading + (reach < 1) * np.pi / 2)
            if standing:
                turn = piece.pose.turn @ rotation((1, 0, 0), np.pi / 2)
                piece = replace(piece, pose=Pose(np.array([*piece.pose.centre[:2], 0.5]), turn))
            end = end + 2 * reach * way
            in_view = np.abs(camera.project(piece.pose.centre) / camera.size - 0.5).max() < 0.6
            if in_view and not any(_collide(piece, other) for other in pieces):
                pieces.append(piece)
    return pieces


def _contraption(rng: Generator, camera: Pinhole) -> list[Piece]:
    """Chunks of one plastic run into each other: a plug, a clip, the foot of a tripod."""
    spot, colour, parts = _anywhere(rng, camera) - UP / 2, random_chunk(rng).colour, []
    for _ in range(rng.integers(3, 9)):
        turn = rotation(rng.normal(0, (0.3, 0.3, 1)), rng.uniform(0, np.pi))
        pose = Pose(spot + rng.normal(0, (0.6, 0.6, 0.1)), turn, rng.uniform(0.5, 1.3))
        parts.append(Piece(replace(random_chunk(rng), colour=colour), pose, is_die=False))
    return parts


def _collide(first: Piece, second: Piece) -> bool:
    reach = sum(np.linalg.norm(piece.block.half) * piece.pose.edge for piece in (first, second))
    if np.linalg.norm(first.pose.centre - second.pose.centre) > reach:
        return False
    footprints = [
        cv2.convexHull(piece.pose.place(0.96 * piece.block.surface)[:, :2].astype(np.float32))
        for piece in (first, second)
    ]
    return cv2.intersectConvexConvex(*footprints)[0] > 0
