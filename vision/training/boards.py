"""Game boards, cards and boxes: squares of about a die's size, with print in them."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.grounds import ink, log_uniform, write
from vision.render.sprite import flat_colour, soften
from vision.training.materials import Materials


def game_board(rng: Generator, materials: Materials, side: int) -> Array:
    """Float BGR."""
    span = int(1.5 * side)  # so that it can be turned
    paper, line, colours = ink(rng), ink(rng), [ink(rng) for _ in range(4)]
    board = flat_colour((span, span), np.array(paper)).copy()
    photo = materials.picture(rng, span, textures=0.1)
    wide = int(log_uniform(rng, 18, 80))
    high, weight = int(wide * rng.choice([1, 1, 1.6])), int(rng.integers(1, 4))
    shares = rng.dirichlet(np.full(4, 0.6))
    for row, column in np.ndindex(span // high, span // wide):
        square = board[row * high : (row + 1) * high, column * wide : (column + 1) * wide]
        if rng.random() < 0.3:
            square[: high // rng.choice([1, 4])] = colours[rng.integers(len(colours))]
        match rng.choice(4, p=shares):
            case 0:
                _add_picture(rng, square, materials.cutout(rng))
            case 1:
                top, left = rng.integers(span - high, size=2)
                square[high // 4 :] = photo[top + high // 4 : top + high, left : left + wide]
            case 2:
                for y in rng.uniform(0.2, 0.8, rng.integers(1, 4)):
                    letters = int(rng.integers(1, 8))
                    write(rng, square, (wide / 2, y * high), wide / (letters + 1.5), letters, line)
        cv2.rectangle(square, (0, 0), (wide - 1, high - 1), line, weight)
    turn = cv2.getRotationMatrix2D((span / 2, span / 2), rng.uniform(0, 360), 1)
    turn[:, 2] -= (span - side) / 2
    return soften(cv2.warpAffine(board, turn, (side, side)).astype(np.float32), rng.uniform(0.3, 1))


def _add_picture(rng: Generator, square: Array, cutout: Array) -> None:
    side = int(square.shape[1] * rng.uniform(0.4, 0.95))
    small = cv2.resize(cutout, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    top, left = (np.array(square.shape[:2]) - side) // 2
    part = square[top : top + side, left : left + side]
    part[:] = part + small[..., 3:] / 255 * (small[..., :3] - part)
