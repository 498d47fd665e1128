"""What really became of each die in part of a training video."""

import numpy as np

from vision.arrays import Array
from vision.render.stage import Cause
from vision.tracking.arrival import Outcome
from vision.tracking.grid import CELL
from vision.tracking.limits import DIE_PIXELS
from vision.training.motion_examples import travel
from vision.training.videos import CAUSE, FRAME, KEY, SHOWN, SIZE, Video, X, Y

EMPTY, STAYED, PLACED, THROWN, TAKEN = range(len(Outcome._fields))
UNSCORED = -100
_AT, _NEAR, _GRABBED = 0.6, 1.0, 1.6  # die edges from a place


class Truth:
    """From the frame `start` on. The tables have a row for each frame, and a column for each die."""

    def __init__(self, video: Video, start: int) -> None:
        keys, columns = np.unique(video.dice[:, KEY], return_inverse=True)
        dice = np.full((len(video.times), len(keys) + 1, video.dice.shape[1]), np.nan, np.float32)
        dice[video.dice[:, FRAME].astype(int), columns] = video.dice
        self.places, self.shown = dice[..., X : Y + 1] / CELL, dice[..., SHOWN]
        self.held, self._edges = dice[..., CAUSE] == Cause.GRIP, dice[..., SIZE] / CELL
        self.margins = np.minimum(self.places, video.covers.shape[2:0:-1] - self.places).min(2) / self._edges

        moved = ~(travel(dice, np.roll(dice, 1, 0)) < 0.01) & (dice[..., CAUSE] > Cause.NOTHING)
        moved[:start] = False
        has_come = np.isnan(dice[video.starts[video.starts <= start][-1], :, KEY])
        moved[start] = has_come & (dice[start, :, CAUSE] > Cause.NOTHING) & (self.shown[start] < 0.5)
        moved[start:] |= self.held[start:]
        events = np.where(moved, np.where(dice[..., CAUSE] == Cause.THROW, THROWN, PLACED), STAYED)
        self.fates = np.take_along_axis(events, _latest(moved), 0)
        self._rolling = ((events == THROWN) & (self.shown > 0.5)).any(1)

        self.in_view = self.margins > -0.3
        self.loose = (self.fates == THROWN) & self.in_view
        self.gone = np.logical_or.accumulate(self.loose) & ~self.loose  # taken, or out of the picture
        self._last_seen = np.take_along_axis(self.places, _latest(self.loose)[..., None], 0)

    def labels(self, frames: list[int], places: Array) -> Array:
        """As (frame, place). The tracker asks at the last frame, and seldom while dice roll."""
        edges = np.fmax(self._edges[frames], 0.8 * DIE_PIXELS / CELL)[:, None]
        apart, from_last = (
            np.linalg.norm(places[:, None] - table[frames, None], axis=3) / edges
            for table in (self.places, self._last_seen)
        )
        is_there = self.in_view[frames] & (~self.held[frames] | (self.shown[frames] > 0.5))
        apart = np.where(is_there[:, None], apart, np.inf)
        taken = ((from_last < _GRABBED) & self.gone[frames, None]).any(2)
        fates, nearest = np.take_along_axis(self.fates[frames], apart.argmin(2), 1), apart.min(2)
        labels = np.select([nearest < _AT, nearest < _NEAR, taken], [fates, UNSCORED, TAKEN], EMPTY)
        labels[:-1][self._rolling[frames[:-1]]] = UNSCORED
        return labels.astype(np.int8)


def _latest(happened: Array) -> Array:
    """For each frame and die, the last frame in which it happened, or else the first."""
    return np.maximum.accumulate(happened * np.arange(len(happened))[:, None])
