"""From a camera's frames to scenes: wait for the dice to rest, read them, and say how each arrived."""

import itertools
import math

from vision.arrays import Array
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Scene
from vision.tracking.grid import STRIDE
from vision.tracking.limits import STEP
from vision.tracking.pipeline import Pipeline
from vision.tracking.scenes import SceneEmitter
from vision.tracking.status import TrackingPhase, TrackingStatus

_BEGUN = TrackingStatus(TrackingPhase.READING, "the video has only begun")


class Tracker:
    """One for each video or run of a camera. `status` says why it waited or reported at the last frame."""

    def __init__(self, reader: Reader, layout: Layout | None = None) -> None:
        self.layout = layout or Layout()
        self.status = _BEGUN
        self.pipeline: Pipeline | None = None
        self._reader, self._ids = reader, itertools.count(1)
        self._number = -1
        self._form: tuple[tuple[int, ...], Layout] | None = None
        self._looked_at = -math.inf

    def see(self, picture: Array, time: float) -> Scene | None:
        """Take the next BGR frame. Returns a scene when the tray has come to rest, changed."""
        self._number += 1
        scene = None
        if min(picture.shape[:2]) < STRIDE:
            self.status = TrackingStatus(TrackingPhase.BLIND, "the picture is too small to hold a die")
        elif not self.pipeline or self._form != (picture.shape, self.layout) or time < self._looked_at:
            emitter = SceneEmitter(self.layout, self._ids)
            self.pipeline = Pipeline(self._reader, self.layout, emitter, Pyramid(picture), time)
            self._form, self._looked_at, self.status = (picture.shape, self.layout), time, _BEGUN
        elif time - self._looked_at > STEP or self.pipeline.history.comes_to_rest(time):
            self._looked_at = time
            self.status, scene = self.pipeline.see(Pyramid(picture), self._number, time)
        return scene
