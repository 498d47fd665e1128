"""Small pictures with soft edges, and putting them on a larger one."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import DTypeLike

from vision.arrays import Array

SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Sprite:
    left: int
    top: int
    alpha: Array  # float32, 0 to 1
    colour: Array  # float32 BGR, 255 is white; a picture, or one colour

    @property
    def corner(self) -> Array:
        return np.array([self.left, self.top])

    def overlap(self, canvas: Array) -> tuple[tuple[slice, slice], tuple[slice, slice]] | None:
        """The shared part, as an index into the canvas and one into the sprite."""
        x0, y0 = max(self.left, 0), max(self.top, 0)
        x1 = min(self.left + self.alpha.shape[1], canvas.shape[1])
        y1 = min(self.top + self.alpha.shape[0], canvas.shape[0])
        if x0 >= x1 or y0 >= y1:
            return None
        return np.s_[y0:y1, x0:x1], np.s_[y0 - self.top : y1 - self.top, x0 - self.left : x1 - self.left]

    def paste(self, canvas: Array) -> None:
        if (parts := self.overlap(canvas)) is None:
            return
        there, here = parts
        alpha, under = self.alpha[here], canvas[there]
        if self.colour.ndim == 1:
            over = flat_colour(under.shape, self.colour, canvas.dtype)
        else:
            over = cv2.convertScaleAbs(self.colour[here]) if canvas.dtype == np.uint8 else self.colour[here]
        cv2.blendLinear(over, under, alpha, 1 - alpha, under)

    def moved(self, offset: Array) -> "Sprite":
        return Sprite(self.left + round(offset[0]), self.top + round(offset[1]), self.alpha, self.colour)

    def smeared(self, by: Array) -> "Sprite":
        """With the motion blur of moving `by` so many pixels, up to where it is."""
        reach = int(np.abs(by).max())
        if reach < 1:
            return self
        colour = np.broadcast_to(self.colour, (*self.alpha.shape, 3)).astype(np.float32)
        layers = cv2.merge([*(plane * self.alpha for plane in cv2.split(colour)), self.alpha])
        layers = cv2.copyMakeBorder(layers, *[reach] * 4, cv2.BORDER_CONSTANT)
        for halvings in range(1, min(reach.bit_length(), 4) + 1):  # each doubles the number of copies
            across, down = np.round(by / 2**halvings).astype(int).tolist()
            layers = cv2.addWeighted(layers, 0.5, np.roll(layers, (-down, -across), (0, 1)), 0.5, 0)
        *planes, alpha = cv2.split(layers)
        return Sprite(
            self.left - reach, self.top - reach, alpha, cv2.merge([one / (alpha + 1e-4) for one in planes])
        )

    def faded(self, share: float) -> "Sprite":
        return Sprite(self.left, self.top, self.alpha * np.float32(share), self.colour)

    def shadow(self, offset: Array, softness: float, depth: float) -> "Sprite":
        margin = int(2 * softness) + 1
        alpha = cv2.copyMakeBorder(self.alpha, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        left, top = self.left - margin + round(offset[0]), self.top - margin + round(offset[1])
        return Sprite(left, top, soften(alpha, softness) * np.float32(depth), np.zeros(3, np.float32))


def flat_colour(shape: tuple[int, ...], colour: Array, kind: DTypeLike = np.uint8) -> Array:
    """Row by row, which is many times faster than numpy's filling by pixel."""
    return np.tile(np.tile(colour.astype(kind), (shape[1], 1)), (shape[0], 1, 1))


def soften(picture: Array, sigma: float) -> Array:
    """A Gaussian blur, or where that would be slow, two box blurs that look like one."""
    if sigma < 3:
        return cv2.GaussianBlur(picture, (0, 0), max(sigma, 0.1))
    width = int(sigma * 2.4) | 1
    return cv2.blur(cv2.blur(picture, (width, width)), (width, width))


def rounded(mask: Array, colour: Array, roundness: float, lamp: tuple[float, float]) -> tuple[Array, Array]:
    """Alpha and colour of a flat drawing, shaded as if its edges curved away."""
    alpha = mask.astype(np.float32) / 255
    height = soften(alpha, roundness)
    slope = lamp[0] * cv2.Sobel(height, -1, 1, 0) + lamp[1] * cv2.Sobel(height, -1, 0, 1)
    shade = np.maximum(0.35 + 0.65 * height - np.float32(0.15 * roundness) * slope, 0)
    return alpha, colour.astype(np.float32) * shade[..., None]


def fixed_point(points: Array) -> Array:
    """Points as OpenCV's drawing functions take them with `shift=SUBPIXEL_BITS`."""
    return np.round(np.asarray(points) * (1 << SUBPIXEL_BITS)).astype(np.int32)


def silhouette(points: Array) -> Sprite:
    """The convex hull of picture points, in black."""
    hull = cv2.convexHull(points.astype(np.float32))[:, 0]
    corner = np.floor(hull.min(0)).astype(int) - 1
    width, height = np.ceil(hull.max(0)).astype(int) + 2 - corner
    # Drawn at twice the size, since OpenCV's own smoothing fattens a shape by half a pixel.
    mask = np.zeros((2 * height, 2 * width), np.uint8)
    cv2.fillConvexPoly(mask, fixed_point((hull - corner) * 2 + 0.5), (255,), cv2.LINE_8, SUBPIXEL_BITS)
    alpha = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    return Sprite(int(corner[0]), int(corner[1]), alpha, np.zeros(3, np.float32))
