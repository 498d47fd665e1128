"""The table as it was when every change had last been accounted for, dice and all."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.tracking.difference import grey, lit_to_match, misfit
from vision.tracking.masks import square
from vision.tracking.shake import Landmarks, moved, warped

_MOST_SHIFT = 2.5  # pixels


class RememberedTable:
    """A view is a 3×3 map from the first small picture to a later one."""

    def __init__(self, picture: Array) -> None:
        self.view = self._shake = np.eye(3)
        self._keep(picture)
        self._before_pan = picture, self.view

    @property
    def outdated(self) -> bool:
        """A camera that has moved far sees past the memory's edge, and in another perspective."""
        corners = np.array([(0, 0), self._picture.shape[1::-1]])
        return bool(np.abs(moved(corners, self._shake) - corners).max() > _MOST_SHIFT)

    def is_outshone_by(self, picture: Array) -> bool:
        """Most of it is twice as bright. What was seen in poor light says little about it."""
        now, before = (grey(one[::4, ::4]).astype(np.int16) for one in (picture, self._picture))
        return bool(np.mean(now > 2 * before) > 0.65)

    def follow(self, picture: Array) -> None:
        """Work out the view of the newest picture."""
        shake = self._landmarks.view_of(picture, self._shake)
        if shake is self._shake:
            return
        # The edge of a shadow that passes can be fitted too, but light explains that better.
        new, old = (misfit(warped(self._picture, one, picture), picture) for one in (shake, self._shake))
        if new < old:
            self._shake, self.view = shake, shake @ self._kept_view

    def seen_from(self, view: Array, picture: Array) -> Array:
        """What the memory lacks is as it was before the camera turned away, or else as in `picture`."""
        if view is self._kept_view:
            return self._picture
        for kept, kept_view in self._before_pan, (self._picture, self._kept_view):
            picture = warped(kept, view @ np.linalg.inv(kept_view), picture)
        return picture

    def renew(self, picture: Array, but: Array) -> None:
        """Take the newest picture for the table, except within a mask."""
        panning = self.outdated
        self._keep(_patched(picture, self.seen_from(self.view, picture), but))
        if not panning:
            self._before_pan = self._picture, self.view

    def mend(self, picture: Array, within: Array) -> None:
        """Take the newest picture for the table, within a mask only."""
        self._keep(_patched(self.seen_from(self.view, picture), picture, within))

    def _keep(self, picture: Array) -> None:
        self._picture, self._kept_view = picture, self.view
        self._shake = np.eye(3)
        self._landmarks: Landmarks = Landmarks(picture)


def _patched(picture: Array, patch: Array, mask: Array) -> Array:
    """The patch is lit to match at the seam."""
    seam = (cv2.dilate(mask, square(6)) & ~mask) > 0
    return cv2.copyTo(lit_to_match(patch, picture, seam), mask, picture.copy())
