"""Whether a frame is evidence: not a repeat, and not dark, blurred or torn."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Blindness
from vision.tracking.difference import grey

_LONGEST_STALL = 0.3  # seconds for which noise-free film may stand still with dice in the air
_NOISY_FRAMES, _NOISY_SHARE = 5, 0.05  # running, in which this share of the pixels rose and as many fell
_DARKEST = 16  # levels
_DARK = (_DARKEST, 0.6), (45, 0.22)  # the brightest place, and the share of the remembered light that is left
_TEAR = 20  # levels
_BLURS = 0.22, 0.7  # die edges


class Repeats:
    """A sensor never gives the same picture twice, but a renderer does whenever nothing moves."""

    def __init__(self) -> None:
        self._last: Array | None = None
        self._fresh_at = -math.inf
        self._grainy = 0

    @property
    def noisy(self) -> bool:
        return self._grainy >= _NOISY_FRAMES

    def is_stall(self, sample: Array, time: float, calm: bool) -> bool:
        """`calm`: nothing moved in the last frame that was no stall."""
        last, self._last = self._last, sample
        if last is not None and np.array_equal(last, sample):
            return self.noisy or (not calm and time - self._fresh_at < _LONGEST_STALL)
        self._fresh_at = time
        if last is not None and calm and not self.noisy:
            self._grainy = self._grainy + 1 if _is_grainy(last, sample) else 0
        return False


def _is_grainy(old: Array, new: Array) -> bool:
    """In every quarter of the picture, which no hand and no change of light is."""
    change = new[..., 1].astype(np.int16) - old[..., 1]
    quarters = [part for half in np.array_split(change, 2) for part in np.array_split(half, 2, axis=1)]
    return all(min((part > 0).sum(), (part < 0).sum()) > _NOISY_SHARE * part.size for part in quarters)


def blindness(picture: Array, table: Array | None, edge: float) -> Blindness | None:
    """`table` is how the picture should look, but for what has come and gone. The first has none."""
    brightest = int(picture.max())
    if table is None:
        return Blindness.DARK if brightest < _DARKEST else None
    now, before = grey(picture), grey(table)
    light = (cv2.mean(now)[0] + 1) / (cv2.mean(before)[0] + 1)
    if any(brightest < level and light < share for level, share in _DARK):
        return Blindness.DARK
    if _is_torn(now, before):
        return Blindness.TORN
    return Blindness.BLURRED if _is_blurred(now, before, light, edge) else None


def _is_torn(now: Array, before: Array) -> bool:
    """A decoder fills the rows that never came with one colour. Light can only crush or burn them."""
    (low, high, *_), (was_low, was_high, *_) = (
        cv2.minMaxLoc(one[-1 - len(one) // 12 :]) for one in (now, before)
    )
    return bool(
        high - low <= 1 < was_high - was_low
        and high < 250
        and max(abs(was_high - high), abs(was_low - low)) > _TEAR
    )


def _is_blurred(now: Array, before: Array, light: float, edge: float) -> bool:
    """Detail is lost when dice are lifted from a plain table, too. Only blur leaves a smear where it was."""
    detail_now, detail_before = (cv2.norm(cv2.Laplacian(one, cv2.CV_16S)) for one in (now, before))
    if detail_now > 0.7 * light * detail_before:
        return False
    sharp, seen = before.astype(np.float32), now / np.float32(light)
    misfit = cv2.norm(seen, sharp)
    return any(cv2.norm(seen, cv2.GaussianBlur(sharp, (0, 0), blur * edge)) < 0.7 * misfit for blur in _BLURS)
