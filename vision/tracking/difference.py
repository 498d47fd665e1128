"""What differs between two small pictures of one table, once light has explained all that it can."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.masks import square

_CELLS_TO_AN_EDGE = 2.6  # light is what changes alike over five cells
_WIDEST_EDGE = 18  # pixels; shadows are no wider for the dice being big
# Logarithms of a change of light.
_SHADED, _BLACK, _DEEPEST_SHADE = 0.16, 0.8, 1.0
_FAINTEST_OUTLINE = 0.1
_TOLERANCE, _FLOOR = 0.09, 3  # a share of the brightness, and levels
_SHADOW_EDGE = 0.3  # of the step in light there, that is allowed on top
_BURNT_SHADE = 0.5  # and of the shade itself, over a burnt-out colour
_BURNT_OUT, _SAME_HUE = 245, 20  # levels
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 1)
_STEPS = 80  # to each unit of a logarithm that is kept in a byte
_LOG_LEVELS = (np.log(np.arange(256) / 12 + 1) * _STEPS).astype(np.uint8)
_NEIGHBOURS = square(1)


def grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def log_levels(picture: Array) -> Array:
    """In grey. On this scale a change of light is an offset."""
    return cv2.LUT(grey(picture), _LOG_LEVELS)


def strongest_channel(picture: Array) -> Array:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


@dataclass(frozen=True)
class Difference:
    old: Array
    new: Array
    things: Array  # the mask of what no light could explain
    light: float  # the logarithm of its gain over the whole picture

    @cached_property
    def _gain(self) -> Array:
        return cv2.addWeighted(log_levels(self.new), 1, log_levels(self.old), -1, 128 - _STEPS * self.light)

    @cached_property
    def shaded(self) -> Array:
        """Darker or brighter than the rest, for whatever cause."""
        return ~cv2.inRange(self._gain, 128 - _STEPS * _SHADED, 128 + _STEPS * _SHADED)

    @cached_property
    def black(self) -> Array:
        """As deep shade is: far darker, but of no new hue."""
        dark = cv2.inRange(self._gain, 0, 128 - _STEPS * _BLACK)
        left = cv2.divide(grey(self.new), grey(self.old), scale=255)
        dimmed = cv2.multiply(self.old, cv2.merge([left] * 3), scale=1 / 255)
        return dark & cv2.inRange(strongest_channel(cv2.absdiff(self.new, dimmed)), 0, _SAME_HUE)


def compare(old: Array, new: Array, edge: float) -> Difference:
    """A thing is where no light could make anything within a pixel of that place in `old` look like `new`."""
    expected, doubt, light = _relit(old, new, edge)
    burnt = cv2.threshold(old, _BURNT_OUT, 255, cv2.THRESH_BINARY)[1]  # it may be any brighter than it looked
    brighter = cv2.subtract(new, cv2.dilate(cv2.max(expected, burnt), _NEIGHBOURS))
    darker = cv2.subtract(cv2.erode(expected, _NEIGHBOURS), new)
    noise = float(np.mean(cv2.absdiff(expected[::6, ::6], new[::6, ::6]).clip(max=4)))
    limit = cv2.add(cv2.multiply(strongest_channel(expected), doubt, dtype=cv2.CV_8U), _FLOOR + 1.5 * noise)
    unexplained = cv2.min(cv2.max(brighter, darker), cv2.absdiff(old, new))
    return Difference(old, new, cv2.compare(strongest_channel(unexplained), limit, cv2.CMP_GT), light)


def lit_to_match(picture: Array, other: Array, where: Any) -> Array:
    """`picture` in the light of `other`, judged by the pixels that the index `where` picks."""
    gains = ((other[where] + 1.0) / (picture[where] + 1.0)).reshape(-1, 3)
    return cv2.transform(picture, np.diag(np.median(gains, 0))) if len(gains) else picture


def misfit(old: Array, new: Array) -> float:
    """In levels, with light allowed for, and with no one thing counting for much."""
    return cv2.mean(cv2.min(grey(cv2.absdiff(_relit(old, new, _WIDEST_EDGE)[0], new)), 20))[0]


def new_outlines(difference: Difference) -> Array:
    """Steps in brightness that the old picture lacks, and that are sharper than a shadow's edge."""
    new, old = log_levels(difference.new), log_levels(difference.old)
    step, slope = (cv2.morphologyEx(new, cv2.MORPH_GRADIENT, square(reach)) for reach in (1, 4))
    known = cv2.dilate(cv2.morphologyEx(old, cv2.MORPH_GRADIENT, _NEIGHBOURS), square(2))
    least = cv2.max(
        cv2.convertScaleAbs(known, alpha=1.5, beta=_STEPS * _FAINTEST_OUTLINE),
        cv2.convertScaleAbs(slope, alpha=0.4),
    )
    return cv2.compare(step, least, cv2.CMP_GT)


def _relit(old: Array, new: Array, edge: float) -> tuple[Array, Array, float]:
    """`old` in the light of `new`: its colour all over, and its shadows and bands from place to place.

    Also the share of each pixel that is in doubt, and the logarithm of the overall gain.
    """
    size, cell = old.shape[1::-1], min(edge, _WIDEST_EDGE) / _CELLS_TO_AN_EDGE
    cells = [max(2, min(side, round(side / cell))) for side in size]
    before, now = cv2.resize(old, cells), cv2.resize(new, cells)
    shade = cv2.LUT(grey(now), _LOGARITHMS) - cv2.LUT(grey(before), _LOGARITHMS)
    some = np.s_[::4, ::4]
    tint = _middle(_LOGARITHMS[now[some]] - _LOGARITHMS[before[some]] - shade[some][..., None])
    light = float(_middle(shade[some][..., None])[0])
    # A median keeps the edge of a shadow, and passes over anything as small as a die.
    shade = cv2.medianBlur(cv2.medianBlur(shade, 5), 5).clip(light - _DEEPEST_SHADE, light + _DEEPEST_SHADE)
    doubt = _TOLERANCE + _SHADOW_EDGE * cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    # Where one colour was burnt out, a shadow takes more from the others than it does from grey.
    doubt += _BURNT_SHADE * np.maximum(light - shade, 0) * (strongest_channel(before) > _BURNT_OUT)
    gain = cv2.merge([cv2.exp(shade + one) for one in tint.tolist()])
    return cv2.multiply(old, cv2.resize(gain, size), dtype=cv2.CV_8U), cv2.resize(doubt, size), light


def _middle(values: Array) -> Array:
    """The median of each channel."""
    rows = values.reshape(-1, values.shape[-1])
    return np.partition(rows, len(rows) // 2, axis=0)[len(rows) // 2]
