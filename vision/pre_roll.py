"""The last seconds of felt and rail, kept in memory in case a throw is disputed."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Layout
from vision.scene import Arrival, Scene
from vision.tracking.grid import tray_mask

# Seconds.
_BEFORE, _AFTER = 5.0, 1.0  # a scene
_LEAST_STEP = 0.06  # between the frames that are kept
_LATE_DIE = 2.0  # within which two scenes may be one throw
_RECORDINGS = 6
_WIDEST = 1024  # pixels


@dataclass(frozen=True)
class Clip:
    frames: tuple[bytes, ...]  # JPEGs
    fps: float
    reported_at: int  # the frame at which the tray spoke
    read: tuple[int, ...]  # the dice that it took for thrown
    die_size: float | None  # pixels


@dataclass
class _Recording:
    scene: Scene
    die_size: float | None
    frames: list[tuple[float, bytes]] = field(default_factory=list)


class PreRollBuffer:
    """One thread feeds it, and any may ask for a clip."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, bytes]] = deque()
        self._recordings: deque[_Recording] = deque(maxlen=_RECORDINGS)
        self._lead_in: tuple[Array, float] | None = None
        self._form: tuple[tuple[int, ...], Layout] | None = None

    def add(self, picture: Array, time: float, layout: Layout, scene: Scene | None, resting: bool) -> None:
        """While the tray is `resting` nothing is encoded, so an idle tray pays nothing for this."""
        if self._form != (picture.shape, layout) or (self._recent and time < self._recent[-1][0]):
            self._start(picture, layout)
        if resting and not self._open_recordings(time):
            self._lead_in = picture, time
            return
        if self._lead_in:
            self._keep(*self._lead_in)
            self._lead_in = None
        if scene or not self._recent or time - self._recent[-1][0] >= _LEAST_STEP:
            self._keep(picture, time)
        if scene and not scene.blind and _may_be_disputed(scene):
            self._mark(scene, time)

    def clip(self, frame: int | None = None) -> Clip | None:
        """Of the scene that was reported at that frame. With no frame, of whatever last happened."""
        recording = next((one for one in reversed(self._recordings.copy()) if one.scene.frame == frame), None)
        if frame is None and (recent := list(self._recent.copy())):
            recording = _Recording(Scene((), time=recent[-1][0]), self._die_size, recent)
        if recording is None or len(recording.frames) < 2:
            return None
        times, pictures = zip(*recording.frames.copy(), strict=True)
        step = statistics.median(later - earlier for earlier, later in pairwise(times))
        reported_at = sum(time < recording.scene.time for time in times)
        read = tuple(sorted(die.value for die in recording.scene.thrown))
        return Clip(pictures, 1 / max(step, _LEAST_STEP / 2), reported_at, read, recording.die_size)

    def _start(self, picture: Array, layout: Layout) -> None:
        self._form, self._lead_in = (picture.shape, layout), None
        self._recent.clear()
        tray = tray_mask(layout, *picture.shape[1::-1])
        left, top, width, height = cv2.boundingRect(tray) if tray.any() else (0, 0, 2, 2)
        self._box = np.s_[top : top + height, left : left + width]
        self._tray, self._zoom = tray[self._box], min(1.0, _WIDEST / max(width, height))
        self._die_size = layout.die_size and layout.die_size * picture.shape[1] * self._zoom
        self._size = [max(2, round(side * self._zoom / 2) * 2) for side in (width, height)]

    def _keep(self, picture: Array, time: float) -> None:
        inside = cv2.resize(cv2.copyTo(picture[self._box], self._tray), self._size)
        frame = time, cv2.imencode(".jpg", inside, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
        self._recent.append(frame)
        while self._recent[0][0] < time - _BEFORE:
            self._recent.popleft()
        for recording in self._open_recordings(time):
            recording.frames.append(frame)

    def _mark(self, scene: Scene, time: float) -> None:
        earlier = (
            recording.scene.time
            for recording in self._recordings
            if recording.scene.sure and recording.scene.time < time - _LATE_DIE
        )
        start = max(earlier, default=-math.inf) + _AFTER  # so that a clip holds one throw
        frames = [frame for frame in self._recent if frame[0] > start]
        self._recordings.append(_Recording(scene, self._die_size, frames))

    def _open_recordings(self, time: float) -> list[_Recording]:
        return [recording for recording in self._recordings if 0 <= time - recording.scene.time <= _AFTER]


def _may_be_disputed(scene: Scene) -> bool:
    arrived = any(die.arrival is not Arrival.STAYED for die in scene.dice)
    return arrived or scene.missed_throw or not scene.sure
