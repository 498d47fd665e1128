"""A hand and a dice cup, seen from above."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.dice_sets import hsv
from vision.render.sprite import Sprite, soften

# Knuckle and tip of thumb and fingers, in die edges from the point that they pinch; y runs up the arm.
_PINCHING = [((-2.0, 6.4), (-1.0, 0.5)), ((-1.0, 4.2), (0.2, 0.0)), ((0.4, 4.0), (1.1, 0.5)),
             ((1.6, 4.3), (2.0, 1.7)), ((2.6, 5.0), (2.9, 3.0))]  # fmt: skip
_SPREAD = [((-2.0, 6.6), (-4.6, 3.6)), ((-1.0, 4.2), (-1.9, -0.6)), ((0.4, 4.0), (0.3, -1.2)),
           ((1.6, 4.3), (2.3, -0.6)), ((2.6, 5.0), (4.2, 1.2))]  # fmt: skip
_FINGER_WIDTH = 1.1

GLOVES = {
    "black": (34, 32, 30),
    "white": (235, 238, 240),
    "blue": (200, 120, 60),
    "green": (70, 125, 60),
}  # BGR


def skin_colour(rng: Generator) -> Array:
    return 255 * hsv(rng.uniform(0.02, 0.08), rng.uniform(0.22, 0.55), rng.uniform(0.35, 0.95))


def rounded(mask: Array, colour: Array, roundness: float, lamp: tuple[float, float]) -> tuple[Array, Array]:
    """Alpha and colour of a flat drawing, shaded as if its edges curved away."""
    alpha = mask.astype(np.float32) / 255
    height = soften(alpha, roundness)
    slope = lamp[0] * cv2.Sobel(height, -1, 1, 0) + lamp[1] * cv2.Sobel(height, -1, 0, 1)
    shade = np.maximum(0.35 + 0.65 * height - np.float32(0.15 * roundness) * slope, 0)
    return alpha, colour.astype(np.float32) * shade[..., None]


def draw_hand(tip: Array, heading: float, edge: float, skin: Array, spread: float, arm: float = 18) -> Sprite:
    """`tip` and `edge` are pixels; the arm runs from the tip towards `heading`, for `arm` die edges."""
    coarse = max(1.0, edge / 12)  # a hand has no fine detail, and is too big to shade at full size
    turn = np.array([[np.sin(heading), -np.cos(heading)], [np.cos(heading), np.sin(heading)]]) * edge / coarse
    reach = np.array([(-5.5, -2), (5.5, -2), (-5.5, 6), (5.5, 6), (-3, arm + 3), (3.5, arm + 3)]) @ turn
    corner = reach.min(0)
    width, height = np.ceil(reach.max(0) - corner).astype(int)
    mask, paint = np.zeros((height, width), np.uint8), np.empty((height, width, 3), np.uint8)
    paint[:] = skin

    def stroke(picture: Array, start: Array, end: Array, across: float, colour: Array) -> None:
        first, last = (np.array([start, end]) @ turn - corner).round().astype(int).tolist()
        cv2.line(picture, first, last, colour.tolist(), max(1, round(across * edge / coarse)), cv2.LINE_AA)

    solid = np.array([255])
    stroke(mask, np.array([0.4, 6.2]), np.array([0.3, 7.4]), 5.4, solid)
    stroke(mask, np.array([0.3, 8]), np.array([0.3, arm]), 3.8, solid)
    for knuckle, end in np.array(_PINCHING) * (1 - spread) + np.array(_SPREAD) * spread:
        stroke(mask, knuckle, end, _FINGER_WIDTH, solid)
        stroke(paint, 0.75 * knuckle + 0.25 * end, end, _FINGER_WIDTH + 0.2, skin * 0.65)
        stroke(paint, knuckle, end, _FINGER_WIDTH - 0.1, skin)
        stroke(paint, 0.93 * end + 0.07 * knuckle, end, 0.62, np.minimum(skin * 0.8 + (62, 52, 62), 255))
    alpha, colour = rounded(mask, soften(paint, 0.7), 0.3 * edge / coarse, (-0.5, -0.7))
    alpha, colour = (cv2.resize(layer, None, fx=coarse, fy=coarse) for layer in (alpha, colour))
    left, top = (tip + corner * coarse).round().astype(int).tolist()
    return Sprite(left, top, alpha, colour)


def draw_cup(middle: Array, radius: float, colour: Array) -> Sprite:
    """A cup with its mouth down."""
    half = int(radius) + 4
    mask, paint = np.zeros((2 * half, 2 * half), np.uint8), np.empty((2 * half, 2 * half, 3), np.uint8)
    paint[:] = colour * 0.8
    cv2.circle(mask, (half, half), int(radius), (255,), -1, cv2.LINE_AA)
    cv2.circle(paint, (half, half), int(radius * 0.82), colour.tolist(), -1, cv2.LINE_AA)
    cv2.circle(paint, (half, half), int(radius * 0.72), (colour * 0.6).tolist(), 2, cv2.LINE_AA)
    return Sprite(
        round(middle[0]) - half, round(middle[1]) - half, *rounded(mask, paint, radius / 12, (-0.5, -0.7))
    )
