"""What a room's light and a cheap camera do to a clean picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.grounds import log_uniform, noise
from vision.render.sprite import soften


def photograph(rng: Generator, picture: Array, edge: float) -> Array:
    """From float BGR to bytes. Blur is held to what leaves a die of `edge` pixels readable."""
    return _develop(rng, _grain(rng, _blur(rng, _relight(rng, picture), min(edge, 45))))


def photograph_well(rng: Generator, picture: Array) -> Array:
    """As a big photo is once it has been shrunk: with no blur and no grain."""
    return _develop(rng, _relight(rng, picture))


def _relight(rng: Generator, picture: Array) -> Array:
    shape = picture.shape[:2]
    light = np.exp(noise(rng, shape, rng.uniform(120, 400)) * np.float32(rng.uniform(0, 0.22)))
    if rng.random() < 0.22:  # the shadow of a hand, a phone or a window frame
        shade = (noise(rng, shape, rng.uniform(50, 220)) > rng.uniform(0, 0.8)).astype(np.float32)
        light *= 1 - soften(shade, log_uniform(rng, 0.7, 12)) * np.float32(rng.uniform(0.2, 0.62))
    if rng.random() < 0.05:  # mains flicker under a rolling shutter
        light *= 1 + 0.15 * np.sin(np.arange(shape[0], dtype=np.float32) / rng.uniform(4, 30))[:, None]
    exposure = rng.choice(
        [rng.uniform(0.8, 1.2), rng.uniform(0.3, 0.8), rng.uniform(1.2, 1.6)], p=[0.6, 0.26, 0.14]
    )
    # A camera sets its exposure by the whole picture, so a white table is seldom burnt out.
    exposure = min(exposure, rng.uniform(170, 245) / max(picture[::8, ::8].mean(), 1))
    cast = np.exp(rng.normal(0, 0.05, 3) + np.array([-1, 0, 0.6]) * rng.normal(0.05, 0.16))
    if rng.random() < 0.08:
        cast = np.exp(rng.normal(0, 0.3, 3))
    picture = cv2.transform(picture, np.diag(exposure * cast / cast.mean())) * light[..., None]
    if rng.random() < 0.15:  # veiling glare
        picture += np.maximum(noise(rng, shape, 150), 0)[..., None] * np.float32(
            rng.uniform(10, 55) * exposure
        )
    return picture


def _blur(rng: Generator, picture: Array, edge: float) -> Array:
    kind = rng.random()
    if kind < 0.12:
        length, angle = edge * rng.uniform(0.06, 0.24), rng.uniform(0, np.pi)
        half = int(length / 2) + 1
        kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
        steps = np.linspace(-length / 2, length / 2, 24)
        rows, columns = ((half + steps * way(angle)).round().astype(int) for way in (np.sin, np.cos))
        np.add.at(kernel, (rows, columns), 1 / len(steps))
        return cv2.filter2D(picture, -1, kernel)
    if kind < 0.26:
        shrink = min(1, rng.uniform(12, 22) / edge)
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return cv2.resize(small, picture.shape[1::-1])
    return soften(picture, edge * rng.uniform(0.025, 0.055) if kind < 0.4 else rng.uniform(0.3, 0.8))


def _grain(rng: Generator, picture: Array) -> Array:
    grain = log_uniform(rng, 0.4, 7) * np.sqrt(picture[::8, ::8].mean() / 128)
    picture = picture + noise(rng, picture.shape[:2], rng.uniform(1, 2))[..., None] * np.float32(grain)
    if rng.random() < 0.4:
        picture += noise(rng, picture.shape, rng.uniform(2, 6)) * np.float32(grain * rng.uniform(0.2, 0.8))
    return picture


def _develop(rng: Generator, picture: Array) -> Array:
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.4)
        picture = cv2.addWeighted(picture, 1 + amount, soften(picture, rng.uniform(0.8, 2.2)), -amount, 0)
    levels = np.linspace(0, 1, 256) ** log_uniform(rng, 0.75, 1.35)
    levels += rng.uniform(0, 0.7) * (levels * levels * (3 - 2 * levels) - levels)
    black = rng.uniform(0, 35) * (rng.random() < 0.3)
    curve = (black + (255 - black) * levels).round().astype(np.uint8)
    return cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), curve)
