"""The motion maps since the tray was last at rest, and what they show."""

import itertools
import math
from collections import deque

import numpy as np

from vision.arrays import Array
from vision.tracking.foreground import foreground
from vision.tracking.grid import EDGE, at, gaps, near
from vision.tracking.limits import MEMORY, NUDGE, REACH, REST, SAME_PLACE, STALL
from vision.tracking.motion import CUP, HELD, RESTING, TUMBLING, Motion


class History:
    """Places are in cells."""

    def __init__(self, first: Motion, tray: Array, from_rest: bool) -> None:
        self.from_rest = from_rest  # or else the video may begin in the middle of a throw
        self.frames = deque([first])
        self.tumbled_at = self.hand_at = self.cup_at = -math.inf  # when each was last seen in the tray
        self.vanished = np.zeros((0, 2))  # where a die went under a hand, or rolled and was lost
        self.touched = np.zeros_like(tray)  # by a hand or a cup, at any time
        self.changed = np.zeros_like(tray)  # in the picture, at any time
        self.unseen = first.covered  # what they have covered ever since a die last tumbled
        self._tray, self._began = tray, first.picture
        self._foregrounds: dict[float, Array] = {}

    @property
    def now(self) -> Motion:
        return self.frames[-1]

    @property
    def has_rolled(self) -> bool:
        return self.tumbled_at >= self.frames[0].time

    @property
    def began_mid_throw(self) -> bool:
        return not self.from_rest and len(self.frames) > 1 and bool(self.frames[1].masks[TUMBLING].any())

    def comes_to_rest(self, time: float) -> bool:
        """Whether dice that were still in the last frame will have lain long enough by then."""
        return self.tumbled_at < self.now.time < self.tumbled_at + REST <= time

    def may_be_handled(self, place: Array) -> bool:
        """A hand was seen within reach, or had time to come and go unseen."""
        stalled = (np.diff([one.time for one in self.frames]) > STALL).any()
        return bool(stalled or near(self.touched, place[None], REACH)[0])

    def add(self, motion: Motion) -> None:
        before = self.now
        self.frames.append(motion)
        while self.frames[0].time < motion.time - MEMORY:
            self._foregrounds.pop(self.frames.popleft().time, None)
        tumbles, has_cup = ((motion.masks[one] & self._tray).any() for one in (TUMBLING, CUP))
        self.tumbled_at = motion.time if tumbles else self.tumbled_at
        self.cup_at = motion.time if has_cup else self.cup_at
        self.hand_at = motion.time if (motion.covered & self._tray).any() else self.hand_at
        self.touched |= motion.covered
        self.changed |= motion.changed
        self.unseen = motion.covered if tumbles or has_cup else self.unseen & motion.covered
        lay, rolled = before.places(RESTING), before.places(TUMBLING)
        lost = at(motion.covered, rolled) | (gaps(rolled, motion.dice[:, :2]) > NUDGE)
        gone = np.concatenate([lay[at(motion.covered, lay)], rolled[lost]])
        for place in gone[at(self._tray, gone)]:
            self.vanished = np.vstack([self.vanished[gaps(self.vanished, place[None]) > SAME_PLACE], place])

    def foreground(self, motion: Motion) -> Array:
        if motion.time not in self._foregrounds:
            self._foregrounds[motion.time] = foreground(motion.picture, self._began)
        return self._foregrounds[motion.time]

    def counts(self, lying: Array) -> list[int]:
        """Of the loose dice in the tray, in each frame: those `lying` there, and those that have come."""
        counts, changed = [], np.full_like(self._tray, not self.from_rest)
        for motion in self.frames:
            changed = changed | motion.changed
            places = motion.dice[motion.dice[:, 2] != HELD, :2]
            # A fingertip may look like a die, and so may a stain until a die lands on it.
            places = places[~near(motion.covered, places, SAME_PLACE)]
            are_dice = at(self._tray, places) & (at(changed, places) | (gaps(places, lying) < NUDGE))
            counts.append(len(_distinct(places[are_dice])))
        return counts

    def margins(self, places: Array) -> Array:
        """Die edges from each place to the edge of the picture."""
        return np.minimum(places, self._tray.shape[::-1] - places).min(1) / EDGE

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

    def has_changed(self, place: Array) -> bool:
        return bool(at(self.changed, place[None])[0])

    def is_moving_near(self, places: Array) -> bool:
        """By the pixels, whatever the maps say."""
        recent = [one.changed for one in self.frames if one.time > self.now.time - REST]
        return bool(near(np.logical_or.reduce(recent), places, NUDGE).any())

    def rolled_up_to(self, place: Array) -> bool:
        tumbled = any(at(one.masks[TUMBLING], place[None])[0] for one in self.frames)
        return tumbled and self.was_vacated(place)

    def was_vacated(self, place: Array) -> bool:
        """Whether it was seen for a while with no die on it, and nothing over it."""
        clear = [one for one in self.frames if not at(one.masks[RESTING] | one.covered, place[None])[0]]
        return sum(gaps(place[None], one.dice[:, :2])[0] > SAME_PLACE for one in clear) > 2


def _distinct(places: Array) -> Array:
    """A streak may have two peaks."""
    near_an_earlier = np.tril(np.linalg.norm(places[:, None] - places, axis=2) < NUDGE * EDGE, -1)
    return places[~near_an_earlier.any(1)]
