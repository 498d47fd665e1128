"""The last second or so of glimpses, and what they say of how a die came to be where it is."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Arrival
from vision.tracking.foreground import Glimpse
from vision.tracking.hands import skin_like

_KEPT_SECONDS = 1.5
_STIR_SECONDS = 0.5
_TOUCH = 1.1  # die edges from a die's middle, within which a hand may be holding it
_CUP_RADIUS = 1.6  # die edges; no smaller thing is a cup


class Place(NamedTuple):
    """In the latest glimpse, in its pixels."""

    x: float
    y: float
    edge: float


class History:
    def __init__(self, first: Glimpse) -> None:
        self._glimpses = deque([first])
        self._began = first.time

    def add(self, glimpse: Glimpse) -> None:
        self._glimpses.append(glimpse)
        while len(self._glimpses) > 2 and self._glimpses[0].time < glimpse.time - _KEPT_SECONDS:
            self._glimpses.popleft()

    def touched(self, place: Place) -> bool:
        return _touches(self._glimpses[-1], place)

    def calm(self, place: Place) -> bool:
        return _share(self._glimpses[-1].moving, place, 0.7) < 0.02

    def rolling(self, place: Place) -> bool:
        return _share(self._glimpses[-1].loose, place, 0.6) > 0.25 and not self.touched(place)

    def stirred(self, place: Place, time: float) -> bool:
        """Whether anything moved there just before `time`, or the film had only begun."""
        lately = self._between(place, time - _STIR_SECONDS, time)
        return time <= self._began or any(_share(glimpse.moving, at, 0.8) > 0.04 for glimpse, at in lately)

    def held(self, place: Place) -> bool:
        """Whether there is hand all round it, as with dice in an open palm."""
        return _share(self._glimpses[-1].hand, place, 1.3) > 0.33

    def only_relit(self, place: Place, time: float) -> bool:
        """Whether what changed a die's look at `time` can only have been light or shadow."""
        lately = self._between(place, time - 0.15, time + 0.05)
        return not any(
            _touches(glimpse, at) or _share(glimpse.loose, at, 0.5) > 0.05 for glimpse, at in lately
        )

    def arrival(self, place: Place, time: float, handled: bool = False) -> Arrival:
        """For a die that has lain as it does since `time`. Only a cup can throw one that was `handled`."""
        if time <= self._began:
            return Arrival.STAYED
        before = max((glimpse.time for glimpse in self._glimpses if glimpse.time < time), default=time)
        if not any(_touches(*seen) for seen in self._between(place, min(before, time - 0.1), time + 0.05)):
            return Arrival.THROWN if self.stirred(place, time) and not handled else Arrival.PLACED
        covers = [_cover(*seen) for seen in self._between(place, time - 0.6, time)]
        if Arrival.THROWN in covers:
            return Arrival.THROWN
        rolled = [
            glimpse.time
            for glimpse, at in self._between(place, time - 0.8, time)
            if _share(glimpse.loose, at, 1.2) > 0.08 and not _touches(glimpse, at)
        ]
        if Arrival.UNKNOWN in covers or (rolled and rolled[-1] - rolled[0] > 0.1):
            return Arrival.UNKNOWN
        return Arrival.PLACED

    def _between(self, place: Place, start: float, end: float) -> Iterator[tuple[Glimpse, Place]]:
        for glimpse in self._glimpses:
            if start <= glimpse.time <= end:
                dx, dy = glimpse.drift - self._glimpses[-1].drift
                yield glimpse, Place(place.x + dx, place.y + dy, place.edge)


def _around(picture: Array, place: Place, reach: float) -> Array:
    half = reach * place.edge
    left, top, right, bottom = (
        max(0, round(at)) for at in (place.x - half, place.y - half, place.x + half, place.y + half)
    )
    return picture[top : bottom + 1, left : right + 1]


def _share(mask: Array, place: Place, reach: float) -> float:
    square = _around(mask, place, reach)
    return np.count_nonzero(square) / max(square.size, 1)


def _touches(glimpse: Glimpse, place: Place) -> bool:
    return _share(glimpse.hand, place, _TOUCH) > 0.03


def _cover(glimpse: Glimpse, place: Place) -> Arrival:
    """THROWN if a cup covers the place, UNKNOWN if the cover has a cup's shape but a hand's colour."""
    if _share(glimpse.hand, place, 0.5) < 0.9:
        return Arrival.PLACED
    outlines = cv2.findContours(glimpse.hand, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    solid = cv2.drawContours(np.zeros_like(glimpse.hand), outlines, -1, (255,), -1)
    depth = cv2.distanceTransform(np.pad(solid, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.nonzero(depth > _CUP_RADIUS * place.edge)
    # The biggest disc that fits in the cover and has the die under it.
    radii = depth[rows, columns]
    radii = radii * (np.hypot(columns - place.x, rows - place.y) < radii - 0.2 * place.edge)
    if not radii.any():
        return Arrival.PLACED
    best = radii.argmax()
    disc = Place(columns[best], rows[best], radii[best])
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    xs = (disc.x + 1.17 * disc.edge * np.cos(angles)).round().astype(int).clip(0, solid.shape[1] - 1)
    ys = (disc.y + 1.17 * disc.edge * np.sin(angles)).round().astype(int).clip(0, solid.shape[0] - 1)
    roundness = float(np.mean(solid[ys, xs] == 0))
    if skin_like(_around(glimpse.picture, disc, 0.7)).mean() < 0.45:
        return Arrival.THROWN if roundness > 0.42 else Arrival.PLACED
    return Arrival.UNKNOWN if roundness > 0.58 else Arrival.PLACED
