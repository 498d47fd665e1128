"""The motion maps since the tray was last at rest, and what they show."""

import itertools
import math
from collections import deque
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.tracking.foreground import foreground, levels
from vision.tracking.grid import EDGE, at, distinct, gaps, index, near, widened
from vision.tracking.limits import MEMORY, MOST_PLACES, NUDGE, REACH, REST, SAME_PLACE, STREAK
from vision.tracking.motion import CUP, HELD, RESTING, TUMBLING, Motion


class History:
    """Places are in cells."""

    def __init__(self, first: Motion, tray: Array, from_rest: bool) -> None:
        self.from_rest = from_rest  # or else the video may begin in the middle of a throw
        self.tray = tray  # the cells of the felt and the rail
        self.frames = deque([first])
        self.tumbled_at = self.hand_at = self.cup_at = -math.inf  # when each was last seen in the tray
        self.touched = np.zeros_like(tray)  # by a hand or a cup, at any time
        self._rolled_over = np.zeros_like(tray)
        self.unseen = first.covered  # what they have covered ever since a die last tumbled
        self._vanished = deque[list[float]](maxlen=MOST_PLACES)  # where dice were covered, or rolled off
        self._first_picture = first.picture
        self._foregrounds: dict[float, Array] = {}

    @property
    def now(self) -> Motion:
        return self.frames[-1]

    @cached_property
    def _began(self) -> Array:
        """Only when it is needed, as an idle tray has a new history in every frame."""
        return levels(self._first_picture)

    @property
    def began_mid_throw(self) -> bool:
        return not self.from_rest and len(self.frames) > 1 and bool(self.frames[1].masks[TUMBLING].any())

    def comes_to_rest(self, time: float) -> bool:
        """Whether dice that were still in the last frame will have lain long enough by then."""
        return self.tumbled_at < self.now.time < self.tumbled_at + REST <= time

    def add(self, motion: Motion) -> None:
        before = self.now
        self.frames.append(motion)
        while self.frames[0].time < motion.time - MEMORY:
            self._foregrounds.pop(self.frames.popleft().time, None)
        tumbles, has_cup = ((motion.masks[one] & self.tray).any() for one in (TUMBLING, CUP))
        self.tumbled_at = motion.time if tumbles else self.tumbled_at
        self.cup_at = motion.time if has_cup else self.cup_at
        self.hand_at = motion.time if (motion.covered & self.tray).any() else self.hand_at
        self.touched |= motion.covered
        self._rolled_over |= motion.masks[TUMBLING]
        is_arriving = tumbles or self.cup_at > self.tumbled_at  # a cup is not known for one in every frame
        self.unseen = motion.covered if is_arriving else self.unseen & motion.covered
        if motion.maps is not before.maps and len(before.dice):
            places, kinds = before.dice[:, :2], before.dice[:, 2]
            steps = gaps(places, motion.dice[:, :2])
            rolled_off = (kinds == TUMBLING) & (steps > NUDGE)
            # If no die has gone, one at the edge of the picture has only bounced off a wall there.
            at_wall = rolled_off & (steps <= REACH) & (self.margins(places) < STREAK)
            if at_wall.any() and len(motion.loose_dice) >= len(before.loose_dice):
                rolled_off &= ~at_wall
            self._vanished += places[rolled_off | ((kinds != HELD) & at(motion.covered, places))].tolist()

    def in_tray(self, places: Array) -> Array:
        return places[at(self.tray, places)]

    def unread(self, dice: Array) -> Array:
        """Where the maps have a die, or lost sight of one, apart from these. The latest come first."""
        places = self.in_tray(np.vstack([self.now.centres, *reversed(self._vanished)]))
        return distinct(places[gaps(places, dice) > NUDGE], SAME_PLACE)

    def counts(self, dice: Array) -> list[int]:
        """Of the loose dice in each frame. Print may flicker on the maps, but it never rolls."""
        marks = self._rolled_over.copy()
        marks[index(marks, dice)] = True
        area = self.tray & widened(marks, SAME_PLACE)
        return [int(at(area, motion.loose_dice).sum()) for motion in self.frames]

    def foreground(self, motion: Motion) -> Array:
        if motion.time not in self._foregrounds:
            self._foregrounds[motion.time] = foreground(levels(motion.picture), self._began)
        return self._foregrounds[motion.time]

    def margins(self, places: Array) -> Array:
        """Die edges from each place to the edge of the picture."""
        return np.minimum(places, self.tray.shape[::-1] - places).min(1) / EDGE

    def was_touched(self, place: Array) -> bool:
        return bool(near(self.touched, place[None], NUDGE)[0])

    def left_untouched(self, place: Array) -> bool:
        """Whether the die there went with no hand near: it still lay there after any hand had passed."""
        since = list(
            itertools.takewhile(
                lambda one: not near(one.covered, place[None], NUDGE)[0], reversed(self.frames)
            )
        )
        lay = [gaps(place[None], one.places(RESTING))[0] < SAME_PLACE for one in since]
        return not self.was_touched(place) or (any(lay[-1:]) and not lay[0])

    def is_moving_near(self, places: Array) -> bool:
        """By the pixels, whatever the maps say."""
        recent = [one.changed for one in self.frames if one.time > self.now.time - REST]
        return bool(near(np.logical_or.reduce(recent), places, NUDGE).any())

    def was_vacated(self, place: Array) -> bool:
        """Whether it was seen for a while with no die on it, and nothing over it."""
        clear = [one for one in self.frames if not at(one.masks[RESTING] | one.covered, place[None])[0]]
        return sum(gaps(place[None], one.dice[:, :2])[0] > SAME_PLACE for one in clear) > 2
