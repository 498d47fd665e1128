"""From a camera's frames to scenes: wait for the dice to rest, read them, and say how each arrived."""

import math

from vision.arrays import Array
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Blindness, Scene
from vision.tracking.frames import working_scale
from vision.tracking.intake import Intake
from vision.tracking.lookout import Lookout
from vision.tracking.phases import TrackingPhase, TrackingStatus
from vision.tracking.search import Search
from vision.tracking.teller import Teller

_SMALLEST = 16  # pixels
# Seconds.
_LEAST_STEP = 0.024  # between the frames that are looked at
_LONGEST_BLINK = 1.0  # of blindness, before it is told


class Tracker:
    """One for each film or run of a camera. `status` says why it waited or spoke at the last frame."""

    def __init__(self, reader: Reader, layout: Layout | None = None) -> None:
        self.layout = layout or Layout()
        self.status = TrackingStatus(TrackingPhase.READING, "the film has only begun")
        self.lookout: Lookout | None = None  # from the first frame that can be trusted
        self._reader, self._logos = reader, reader.logos
        self._number = -1
        self._form: tuple[tuple[int, ...], Layout] | None = None
        self._teller = Teller()
        self._looked_at = -math.inf

    def see(self, picture: Array, time: float) -> Scene | None:
        """Take the next BGR frame. Returns a scene when the tray has come to rest, changed."""
        self._number += 1
        pyramid = Pyramid(picture)
        if min(pyramid.width, pyramid.height) < _SMALLEST:
            self.status = TrackingStatus(TrackingPhase.BLIND, "the picture is too small to hold a die")
            return None
        if self._form != (picture.shape, self.layout) or time < self._looked_at:
            self._start(pyramid, time)
        elif time - self._looked_at < _LEAST_STEP:
            return None
        self._looked_at = time
        lookout, resting = self.lookout, self.status.phase in (TrackingPhase.RESTING, TrackingPhase.TELLING)
        if lookout and self._logos is not self._reader.logos:
            self._logos = self._reader.logos
            lookout.revalue(self._reader.valued, time)
        calm = lookout is None or lookout.history.now.is_calm
        idle = lookout is not None and resting and lookout.is_idle(time)
        frame = self._intake.take(pyramid, time, self._search.die_size / self._scale, calm, idle)
        if isinstance(frame, Blindness):
            lasting = time - self._intake.saw_at > _LONGEST_BLINK
            stall = frame is Blindness.FROZEN and not lasting
            self.status = TrackingStatus(
                TrackingPhase.BLIND, "this frame repeats the last" if stall else frame.lower()
            )
            return self._teller.tell_blind(frame, pyramid, self._number, time) if lasting else None
        if frame is None or self._intake.table is None:
            return None
        if lookout is None:
            self.lookout = Lookout(frame, self._intake.table, self.layout, self._search, self._teller)
            return None
        self.status, scene = lookout.see(frame, pyramid, self._number, resting)
        return scene

    def _start(self, pyramid: Pyramid, time: float) -> None:
        self._form = pyramid.level(0).shape, self.layout
        self._scale = working_scale(self.layout, pyramid.width, pyramid.height)
        self._search = Search(self._reader, self.layout, pyramid.width, pyramid.height)
        self._intake = Intake(self._scale, time)
        self._teller.restart(self.layout, pyramid.width)
        self.status, self.lookout = TrackingStatus(TrackingPhase.READING, "the film has only begun"), None
