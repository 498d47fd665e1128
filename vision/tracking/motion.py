"""Motion maps: where pixels changed, a small network marks resting, tumbling and held dice, and hands."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.network import LOG_LEVELS, Network
from vision.tracking.grid import CELL, STRIDE, distinct, near
from vision.tracking.limits import CHANGE, LIKELY, NUDGE, STREAK

MAPS = RESTING, TUMBLING, HELD, HAND, CUP, CENTRE = range(6)  # the last parts dice that touch
_BLOCK = STRIDE // CELL
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def network_input(now: Array, earlier: Array, background: Array) -> Array:
    """As (9, height, width): the frame, how it has just changed, and how it differs from the tray at rest."""
    stacked = cv2.vconcat([plane for one in (now, earlier, background) for plane in cv2.split(one)])
    planes = cv2.LUT(stacked, LOG_LEVELS).reshape(9, *now.shape[:2])
    for other in (planes[3:6], planes[6:]):
        np.subtract(planes[:3], other, out=other)
    planes[3:6] *= 2
    return planes


@dataclass
class Motion:
    """The maps of one frame, as probabilities of 255. Places are in cells, the first being from 0 to 1."""

    time: float
    maps: Array  # (rows, columns, map)
    picture: Array
    changed: Array  # the cells whose pixels have changed since they were last mapped

    def repeated(self, time: float) -> "Motion":
        """With all that has been worked out from the maps."""
        later = copy.copy(self)
        later.time, later.changed = time, np.zeros_like(self.changed)
        return later

    @cached_property
    def masks(self) -> Array:
        """As (map, rows, columns): where each is believed."""
        return np.ascontiguousarray(self.maps.transpose(2, 0, 1)) > int(255 * LIKELY)

    @cached_property
    def covered(self) -> Array:
        return self.masks[HAND] | self.masks[CUP]

    @cached_property
    def dice(self) -> Array:
        """A row for each die: x, y, and which of the first three maps it is on."""
        resting, tumbling, held, *_, centre = cv2.split(self.maps)
        soft = cv2.GaussianBlur(centre.astype(np.float32), (3, 3), 0.5)
        on_a_die = cv2.add(cv2.add(resting, tumbling), held) > 255 * LIKELY
        rows, columns = np.nonzero((soft >= cv2.dilate(soft, _NEIGHBOURS)) & on_a_die)
        around = cv2.copyMakeBorder(soft, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        middle = soft[rows, columns] + 1
        left, right = around[rows + 1, columns], around[rows + 1, columns + 2]
        above, below = around[rows, columns + 1], around[rows + 2, columns + 1]
        xs = columns + 0.5 + (right - left) / (left + middle + right)
        ys = rows + 0.5 + (below - above) / (above + middle + below)
        return np.column_stack([xs, ys, self.maps[rows, columns, :HAND].argmax(1)])

    @property
    def centres(self) -> Array:
        """Of those dice whose middle is plain. The gap between two may have a faint peak."""
        return self.dice[self.masks[CENTRE][self.dice[:, 1].astype(int), self.dice[:, 0].astype(int)], :2]

    def places(self, kind: int) -> Array:
        return self.dice[self.dice[:, 2] == kind, :2]

    @cached_property
    def loose_dice(self) -> Array:
        """A fingertip may look like a die, and a streak may have two peaks."""
        places = np.concatenate([self.places(RESTING), distinct(self.places(TUMBLING), STREAK)])
        return distinct(places[~near(self.covered, places, NUDGE)], NUDGE)

    def differs_from(self, other: "Motion") -> bool:
        """By more than a shift of one cell."""
        pairs = (self.maps, other.maps), (other.maps, self.maps)
        return any(cv2.subtract(one, cv2.dilate(two, _NEIGHBOURS)).max() > 255 * LIKELY for one, two in pairs)


class MotionDetector:
    """Takes frames of one size, in which a die is about `DIE_PIXELS` across."""

    def __init__(self, network: Network, first: Array) -> None:
        self.background = first  # the tray when it was last at rest
        self.changed_at = -math.inf
        self._network, self._earlier, self._seen = network, first, first.copy()
        self._stale = np.ones(np.array(first.shape[:2]) // CELL, bool)  # cells to be mapped again
        self._motion = Motion(
            -math.inf, np.zeros((*self._stale.shape, len(MAPS)), np.uint8), first, ~self._stale
        )
        self._rolling = False

    def see(self, frame: Array, time: float) -> Motion:
        difference = cv2.cvtColor(cv2.absdiff(frame, self._seen), cv2.COLOR_BGR2GRAY)
        changed = cv2.resize(difference, self._stale.shape[::-1], interpolation=cv2.INTER_AREA) > CHANGE
        self.changed_at = time if changed.any() else self.changed_at
        if (stale := changed | self._stale).any():
            motion = Motion(
                time, self._remapped(frame, cv2.boundingRect(stale.view(np.uint8))), frame, changed
            )
        else:
            motion = self._motion.repeated(time)
        self._motion, self._stale = motion, changed | motion.masks[TUMBLING] | motion.masks[HELD]
        # When the dice seem to stop, the next frame is compared with the same one: a slow roll then shows.
        was_rolling, self._rolling = self._rolling, bool(motion.masks[TUMBLING].any())
        if was_rolling and not self._rolling:
            self._stale = stale
        else:
            self._earlier = frame
        return motion

    def _remapped(self, frame: Array, box: Sequence[int]) -> Array:
        """The network sees some way round the box, and its answers near the edge of that are not used."""
        left, top, width, height = box
        rows, columns = self._stale.shape
        (y0, y1), (x0, x1) = _window(top, height, rows), _window(left, width, columns)
        crop = np.s_[y0 * CELL : y1 * CELL, x0 * CELL : x1 * CELL]
        planes = network_input(frame[crop], self._earlier[crop], self.background[crop])
        logits = self._network.planar(planes[None])[0].clip(-9, 9)
        fresh, maps = np.empty_like(self._motion.maps), self._motion.maps.copy()
        fresh[y0:y1, x0:x1] = (255.5 / (1 + np.exp(-logits))).astype(np.uint8).transpose(1, 2, 0)
        near = np.s_[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
        maps[near] = fresh[near]
        inner = np.s_[top * CELL : (top + height) * CELL, left * CELL : (left + width) * CELL]
        self._seen[inner] = frame[inner]
        return maps


def _window(start: int, length: int, limit: int) -> tuple[int, int]:
    """Cells round a span, with a block to spare on each side, as many as the network takes."""
    size = min((math.ceil(length / _BLOCK) + 2) * _BLOCK, limit)
    first = min(max(start - (size - length) // 2, 0), limit - size)
    return first, first + size
