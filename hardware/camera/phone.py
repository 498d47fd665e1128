"""A phone's browser as the camera. A web server puts the JPEGs that it is sent into a `FrameSlot`."""

import io
import math
import threading
from typing import NamedTuple

from PIL import JpegImagePlugin

from hardware.camera.base import Camera, Frame, Picture
from hardware.camera.pictures import from_jpeg
from hardware.camera.stream import SILENCE, fitted
from hardware.errors import CameraPaused
from hardware.settings import CameraSettings

LONGEST_SIDE = 1920  # pixels


class SentFrame(NamedTuple):
    jpeg: bytes
    run: str  # changes when the page starts its camera again, or the phone is turned
    taken: float  # seconds, by the phone's clock
    arrived: float  # by `time.monotonic()`


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """From its header alone, so that a huge picture is never decoded. None if it is no JPEG."""
    try:
        with JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)) as picture:
            return picture.size
    except (SyntaxError, OSError, ValueError):
        return None


class FrameSlot:
    """Holds only the newest frame, so a slow reader never has a backlog. Safe from any thread."""

    def __init__(self) -> None:
        self.latest: SentFrame | None = None
        self._changed = threading.Condition()

    def put(self, frame: SentFrame) -> None:
        """One that a later frame has overtaken is dropped."""
        with self._changed:
            if self.latest is None or frame.run != self.latest.run or frame.taken > self.latest.taken:
                self.latest = frame
                self._changed.notify_all()

    def next_after(self, last: SentFrame | None, timeout: float) -> SentFrame | None:
        with self._changed:
            return self.latest if self._changed.wait_for(lambda: self.latest is not last, timeout) else None


class PhoneCamera(Camera):
    """Frames keep the intervals at which they were taken, however the network bunches them."""

    def __init__(self, slot: FrameSlot, settings: CameraSettings) -> None:
        self._slot, self._settings = slot, settings
        self._last = slot.latest
        self._form: tuple[str, tuple[int, ...]] | None = None
        self._offset = math.inf  # from the phone's clock to ours

    def _next(self) -> tuple[SentFrame, Picture]:
        while sent := self._slot.next_after(self._last, SILENCE):
            self._last = sent
            if (picture := from_jpeg(sent.jpeg)) is not None:  # a spoilt JPEG is skipped
                return sent, picture
        if self._last is None:
            raise CameraPaused("waiting for the phone: open its page, and start the camera")
        raise CameraPaused("the phone has stopped sending: wake it, and keep its page in front")

    def read(self) -> Frame:
        sent, picture = self._next()
        if self._form is None:
            self._form, self._offset = (sent.run, picture.shape), sent.arrived - sent.taken
        elif self._form != (sent.run, picture.shape):  # the dice would seem to have jumped
            raise CameraPaused("the phone was turned or woken: keep it still, and lock its rotation")
        return Frame(fitted(picture, self._settings), sent.taken + self._offset)

    def close(self) -> None:
        """The page goes on sending, for the next to open it."""
