"""The last seconds of glimpses. No die is followed in flight: once it lies still, its past is looked up."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene import Place
from vision.tracking.frames import SmallFrame
from vision.tracking.glimpse import Glimpse, Knowledge, glimpse_of
from vision.tracking.looks import find_look, look_at
from vision.tracking.masks import discs, square, thick
from vision.tracking.memory import RememberedTable
from vision.tracking.spots import edges_apart

_KEPT, _LULL = 2.0, 0.2  # seconds
_FOOTPRINT, _SAME = 1.0, 0.12  # die edges, and a share of the brightness


class History:
    def __init__(self, first: SmallFrame, table: RememberedTable, known: Knowledge) -> None:
        self.began = self.changed_at = first.time
        self.first_roll = math.inf  # when anything first moved by itself
        self._table = table
        self._glimpses = deque([glimpse_of(first, None, first.picture, known)])

    @property
    def now(self) -> Glimpse:
        return self._glimpses[-1]

    def add(self, frame: SmallFrame, known: Knowledge) -> None:
        before = self.now
        self._glimpses.append(now := self._split(frame, before, known))
        if before.time < self.first_roll and now.has_mover:
            self.first_roll = before.time
        while self._glimpses[1].time < now.time - _KEPT:
            self._glimpses.popleft()
        if not now.is_calm:
            self.changed_at = now.time
        if self._table.outdated:
            self.remember(but=thick(now.things, square(1)) | now.hand)

    def remember(self, but: Array) -> None:
        """Take what is in view for the table, except round a mask."""
        self._table.renew(self.now.frame.picture, cv2.dilate(but, square(self.now.edge / 2)))

    def forget(self, vacated: Array, dice: Sequence[Place] = ()) -> None:
        """Take what is in view there for the table, but not `dice` whose places were lately bare."""
        frame = self.now.frame
        picture = frame.picture
        for place in dice:
            if self.now.share(vacated, place, 0.5):
                footprint = discs(vacated.shape, [frame.locate(place)], _FOOTPRINT)
                bare = cv2.inpaint(picture, footprint, 2, cv2.INPAINT_TELEA)
                picture = bare if self._has_shown(bare, place) else picture
        self._table.mend(picture, vacated)

    def reconsider(self, start: float, known: Knowledge) -> None:
        """Split the frames from `start` on again, knowing better."""
        for at, old in enumerate(list(self._glimpses)):
            if at and old.time >= start:
                self._glimpses[at] = self._split(old.frame, self._glimpses[at - 1], known)

    def leading_to(self, time: float) -> list[Glimpse]:
        return [glimpse for glimpse in self._glimpses if glimpse.time <= time]

    def since(self, time: float) -> list[Glimpse]:
        return [glimpse for glimpse in self._glimpses if glimpse.time >= time]

    def seconds_since(self, happened: Callable[[Glimpse], bool]) -> float:
        return self.now.time - next(
            (one.time for one in reversed(self._glimpses) if happened(one)), -math.inf
        )

    def camera_travel(self, seconds: float) -> float:
        """How many die edges the middle of the picture has moved over the table in the last `seconds`."""
        height, width = self.now.things.shape
        middle = Place(width / 2, height / 2, self.now.edge)
        return edges_apart(
            *(one.frame.place_at(middle) for one in (self.since(self.now.time - seconds)[0], self.now))
        )

    def rolling_from(self, time: float) -> float:
        """When the loose movement began that went on until `time`."""
        start = time
        for after, glimpse in pairwise(reversed(self.leading_to(time))):
            if after.has_mover:
                start = glimpse.time
            elif start - after.time > _LULL:
                break
        return start

    def is_still(self, place: Place) -> bool:
        """Since the frame before."""
        before = list(self._glimpses)[-2:-1]
        return any(find_look(look_at(self.now.frame, place), glimpse.frame, place) for glimpse in before)

    def still_since(self, place: Place) -> float:
        """Since when the place has looked as it does now."""
        look, since = look_at(self.now.frame, place), self.now.time
        for glimpse in list(self._glimpses)[-2::-1]:
            if not find_look(look, glimpse.frame, place):
                break
            since = glimpse.time
        return since

    def _has_shown(self, picture: Array, place: Place) -> bool:
        """Whether any frame has had that place plainly the colour that it is in `picture`."""
        colour = np.median(self.now.around(picture, place, 0.4), (0, 1))
        patches = (one.around(one.frame.picture, place, 0.4) for one in self._glimpses)
        return any(
            patch.size and np.abs(patch - colour).max(2).mean() < _SAME * colour.max() for patch in patches
        )

    def _split(self, frame: SmallFrame, before: Glimpse, known: Knowledge) -> Glimpse:
        return glimpse_of(frame, before, self._table.seen_from(frame.view, frame.picture), known)
