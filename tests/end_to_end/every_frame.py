"""`dicetray`, reading every frame of a phone or a stream, so that load cannot change what it sees.

The real one takes only the newest, which the cameras' own tests check.
"""

import itertools
import sys
import threading
from collections import deque
from types import SimpleNamespace
from unittest.mock import patch

from firmware.cli import main
from hardware.camera import phone, stream

EVERY_FRAME = (sys.executable, "-m", "tests.end_to_end.every_frame")
STREAM_FPS = 30


class FrameQueue(phone.FrameSlot):
    def __init__(self):
        super().__init__()
        self._waiting, self._run = deque(), None

    def put(self, frame):
        with self._changed:
            self.latest = frame
            self._waiting.append(frame._replace(arrived=frame.taken))
            self._changed.notify_all()

    def next_after(self, last, timeout):
        with self._changed:
            frame = self._waiting[0] if self._changed.wait_for(lambda: self._waiting, timeout) else None
            if frame and self._run in (None, frame.run):
                self._run = self._waiting.popleft().run
            else:  # the camera pauses, and when it is opened again it begins with this frame
                self._run = None
            return frame


class SteppedStream(stream.Stream):
    """Leaves each frame in the network's buffers until it is wanted, and times it by its number."""

    def __init__(self, *arguments):
        self._wanted, self._numbers = threading.Semaphore(0), itertools.count()
        super().__init__(*arguments)

    def _receive(self, capture):
        def read():
            self._wanted.acquire()
            return capture.read()

        super()._receive(SimpleNamespace(read=read, release=capture.release))

    def _next(self):
        self._wanted.release()
        return super()._next()._replace(time=next(self._numbers) / STREAM_FPS)


if __name__ == "__main__":
    with patch("firmware.devices.hub.FrameSlot", FrameQueue), patch("hardware.camera.Stream", SteppedStream):
        sys.exit(main())
