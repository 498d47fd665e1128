"""Frames in, the table's events out."""

import math
import time
from collections import deque
from dataclasses import replace

from firmware.calibration.camera_supervisor import CameraSupervisor
from firmware.runtime.parts import Parts
from firmware.runtime.wake_on_motion import MotionDetector
from firmware.table.effects import Calibrate
from firmware.table.events import CalibrationShown, CameraStarted, MotionSeen, Post
from firmware.table.view import TextScreen
from hardware.camera import Camera, Frame, Picture
from vision.layout import Layout
from vision.pre_roll import Clip, PreRollBuffer
from vision.reader import Reader
from vision.scene import Scene
from vision.tracker import Tracker, TrackingPhase

# After the light comes on: frames taken in the dark are still on their way, and exposure must settle.
WAKING = 0.4  # seconds
PICTURES_KEPT = 4

_ONLY_VIDEOS = CalibrationShown(TextScreen("Calibrate", "A video cannot be calibrated. Use a camera."))


class SceneReporter:
    """Runs on the camera's thread. Others may set `lit`, calibrate, and ask for pictures and clips.

    `supervisor` looks after the live camera, if there is one.
    """

    def __init__(self, reader: Reader, parts: Parts, supervisor: CameraSupervisor | None, post: Post) -> None:
        self._keeps_video = parts.settings.table.keep_clips  # else it has no picture or clip
        self._pre_roll: PreRollBuffer | None = None
        self._motion: MotionDetector | None = None
        self.lit = True
        self.last_seen: Frame | None = None  # timed by `time.monotonic()`, even from a video
        self.last_scene: Scene | None = None
        self.reader = reader
        self._layout, self._die_size, self._on_frame = parts.layout, parts.die_size, parts.on_frame
        self.supervisor = supervisor
        self._post = post
        self._live = True
        self._tracker: Tracker | None = None
        self._last_blind = -math.inf
        self._pictures: deque[tuple[int, Picture]] = deque(maxlen=PICTURES_KEPT)

    @property
    def is_laid_out(self) -> bool:
        """Whether it knows where the felt and the rail are."""
        return self._layout != Layout() or (self.supervisor is not None and self.supervisor.calibrated)

    def keep_video(self, keeps: bool) -> None:
        if keeps != self._keeps_video:
            self._keeps_video, self._pre_roll = keeps, PreRollBuffer() if keeps else None
            self._pictures.clear()

    def begin(self, camera: Camera) -> None:
        """A camera has been opened, so nothing that was seen before can be trusted."""
        self._live = camera.live
        self._tracker = None
        self._last_blind = -math.inf
        if self.supervisor and camera.live:
            self.supervisor.attach(camera)

    def see(self, frame: Frame) -> None:
        self._watch_the_dark(frame)
        scene = self._track(frame)
        self.last_seen = Frame(frame.picture, time.monotonic())
        if scene is not None:
            self.last_scene = scene
            if self._keeps_video:
                self._pictures.append((scene.frame, frame.picture))
            self._post(scene)
        self._on_frame(frame.picture, scene)

    def calibrate(self, command: Calibrate) -> None:
        if self.supervisor:
            self.supervisor.command(command)
        else:
            self._post(_ONLY_VIDEOS)

    @property
    def layout(self) -> Layout:
        """Where the felt and the rail are in the pictures."""
        tracker = self._tracker
        return tracker.layout if tracker else self._layout

    def picture_of(self, frame: int) -> Picture | None:
        """The picture of one of the last few scenes."""
        return dict(self._pictures.copy()).get(frame)

    def clip_of(self, frame: int | None) -> Clip | None:
        """The video of one of the last few scenes or, with no frame, of whatever last happened."""
        pre_roll = self._pre_roll
        return pre_roll.clip(frame) if pre_roll else None

    def _watch_the_dark(self, frame: Frame) -> None:
        if self.lit or not self._live:
            self._motion = None
            return
        self._motion = self._motion or MotionDetector(frame.time)
        if self._motion.sees(frame.picture, frame.time):
            self._post(MotionSeen())

    def _track(self, frame: Frame) -> Scene | None:
        supervisor = self.supervisor if self._live else None
        calibrating = supervisor is not None and supervisor.see(frame, self.lit)
        if calibrating or (self._live and not self.lit):
            self._last_blind = frame.time
        if frame.time < self._last_blind + WAKING:
            self._tracker = None  # or dice coming out of the dark would look thrown
            return None
        if self._tracker is None:
            layout = supervisor.layout if supervisor and supervisor.calibrated else self._layout
            if layout.die_size is None and self._die_size is not None:
                layout = replace(layout, die_size=self._die_size / frame.picture.shape[1])
            self._tracker = Tracker(self.reader, layout)
            self._pre_roll = PreRollBuffer() if self._keeps_video else None  # its frames are numbered afresh
            self._post(CameraStarted(has_rail=layout.rail is not None))
        tracker = self._tracker
        scene = tracker.see(frame.picture, frame.time)
        if (pre_roll := self._pre_roll) is not None:
            resting = tracker.status.phase is TrackingPhase.RESTING
            pre_roll.add(frame.picture, frame.time, tracker.layout, scene, resting)
        return scene
