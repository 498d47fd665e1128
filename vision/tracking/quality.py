"""Whether a frame can be trusted: not dark, torn, frozen or blurred."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Blindness
from vision.tracking.limits import BLURRED, CHANGE, DARK, DIE_PIXELS, DIMMED, FLASH, LIKELY, NOISY, STALL


class Repeats:
    """A sensor never gives the same picture twice, but a renderer or a codec does when nothing moves."""

    def __init__(self) -> None:
        self.fresh_at = -math.inf
        self._last: Array | None = None
        self._clean_at = -math.inf  # when a frame last had no noise
        self._noisy = False

    def is_repeat(self, frame: Array, time: float) -> bool:
        last, self._last = self._last, frame
        if last is not None and np.array_equal(last, frame):
            self._clean_at = time
            return True
        if last is None or last.shape != frame.shape or not (self._noisy or _is_noise(last, frame)):
            self._clean_at = time
        self._noisy |= time - self._clean_at > STALL
        self.fresh_at = time
        return False

    def is_frozen(self, time: float, limit: float) -> bool:
        """Whether a camera that has shown noise has given no new picture for `limit` seconds."""
        return self._noisy and time - self.fresh_at > limit


def _is_noise(old: Array, new: Array) -> bool:
    """Pixels rose and fell in every part of the picture, as no hand and no change of light makes them."""
    ways = (cv2.compare(new[..., 1], old[..., 1], way) for way in (cv2.CMP_GT, cv2.CMP_LT))
    return all(cv2.resize(way, (4, 4), interpolation=cv2.INTER_AREA).min() > 255 * NOISY for way in ways)


def fault_in(frame: Array, background: Array) -> Blindness | None:
    """Those that are quick to see, for every frame."""
    brightest = int(frame.max())
    if brightest < DARK or (brightest < 3 * DARK and frame.mean() < DIMMED * background.mean()):
        return Blindness.DARK
    # A decoder fills the rows that never came with one colour. Light can only crush or burn them.
    now, before = (one[-round(DIE_PIXELS) :, :, 1] for one in (frame, background))
    is_flat = np.ptp(now) <= 1 < np.ptp(before) and DARK < now[0, 0] < 255 - DARK
    return Blindness.TORN if is_flat and cv2.absdiff(now, before).max() > 4 * CHANGE else None


def is_flash(frame: Array, earlier: Array) -> bool:
    """Most of the picture is brighter. A hand or white dice on black felt raise only the mean."""
    now, before = (one[::4, ::4, 1] for one in (frame, earlier))
    return bool(np.count_nonzero(now > FLASH * before + CHANGE) > LIKELY * now.size)


def is_blurred(frame: Array, background: Array) -> bool:
    """Blur takes the fine detail and leaves the coarse. Dice that are lifted off plain felt take both."""
    now, before = (cv2.cvtColor(one, cv2.COLOR_BGR2GRAY).astype(np.float32) for one in (frame, background))
    fine_now, fine_before = (_detail(one, DIE_PIXELS / 16) ** 2 for one in (now, before))
    sharp, where = (cv2.blur(one, (round(DIE_PIXELS),) * 2) for one in (fine_now, fine_before))
    kept = (where * fine_now).sum() / ((where * fine_before).sum() + 1)
    fine = math.sqrt(max(kept, sharp.max() / (where.max() + 1)))  # new dice may be the sharpest thing in view
    if fine >= BLURRED:  # as it nearly always is, and the rest is slow
        return False
    coarse_now, coarse_before = (_detail(one, DIE_PIXELS / 2) for one in (now, before))
    coarse = float((where * coarse_now * coarse_before).sum() / ((where * coarse_before**2).sum() + 1))
    return coarse > DIMMED and fine < BLURRED * coarse


def _detail(grey: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(grey, (0, 0), sigma) - cv2.GaussianBlur(grey, (0, 0), 2 * sigma)
