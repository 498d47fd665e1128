import queue
import threading

import numpy as np
import pytest

from firmware.runtime import camera_feed
from firmware.runtime.camera_feed import MOST_STUCK, CameraFeed
from firmware.runtime.loop import LONGEST_WAIT
from firmware.table.events import CameraLost
from hardware.camera import Camera, Frame
from hardware.errors import CameraError

PICTURE = np.zeros((9, 16, 3), np.uint8)


class Scripted(Camera):
    """Each read waits for the test to give it a frame, an error or an end."""

    def __init__(self, *script, live=True):
        self.live = live
        self.script = queue.Queue()
        self.waiting = threading.Event()
        self.closed = threading.Event()
        for line in script:
            self.script.put(line)

    def read(self):
        if self.script.empty():
            self.waiting.set()
        line = self.script.get(timeout=10)
        if isinstance(line, Exception):
            raise line
        return None if line is None else Frame(PICTURE, line)

    def close(self):
        self.closed.set()


class Log:
    lit = True

    def __init__(self):
        self.lines = queue.Queue()

    def begin(self, camera):
        self.lines.put("begin")

    def see(self, frame):
        self.lines.put(frame.time)

    def next(self, count):
        return [self.lines.get(timeout=10) for _ in range(count)]


def one_after_another(*outcomes):
    remaining = iter(outcomes)

    def open_next():
        if isinstance(outcome := next(remaining), Exception):
            raise outcome
        return outcome

    return open_next


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(camera_feed, "RETRY", 0.0)
    feeds = []

    def start(*sources):
        log = Log()
        feeds.append(CameraFeed(sources, log, log.lines.put, clock=lambda: 0.0))
        feeds[-1].start()
        return feeds[-1], log

    yield start
    monkeypatch.setattr(camera_feed, "HUNG_READING", 0.0)
    for feed in feeds:
        feed.close()


def test_videos_play_one_after_another_each_from_a_fresh_start(watch):
    _, log = watch(lambda: Scripted(0.0, 0.001, None, live=False), lambda: Scripted(0.0, None, live=False))
    assert log.next(6) == ["begin", 0.0, 0.001, "begin", 0.0, CameraLost("The video has ended")]


def test_a_video_that_fails_is_not_played_twice(watch):
    _, log = watch(lambda: Scripted(0.0, CameraError("torn"), live=False), lambda: Scripted(7.0, live=False))
    assert log.next(5) == ["begin", 0.0, CameraLost("Torn"), "begin", 7.0]


def test_an_unplugged_camera_is_reported_once_and_picked_up_again(watch):
    first = Scripted(1.0, CameraError("unplugged: plug it in"))
    _, log = watch(one_after_another(first, CameraError("absent"), CameraError("absent"), Scripted(2.0)))
    assert log.next(5) == ["begin", 1.0, CameraLost("Unplugged"), "begin", 2.0]
    assert first.closed.is_set()


def test_a_hung_camera_is_reported_within_three_seconds_and_opened_anew(watch):
    hung = Scripted(1.0)
    feed, log = watch(one_after_another(hung, Scripted(2.0)))
    assert log.next(2) == ["begin", 1.0] and hung.waiting.wait(10)
    feed.check(1.0)
    assert log.lines.empty()
    feed.check(3.0 - LONGEST_WAIT)
    lost, *rest = log.next(3)
    assert "stopped answering" in lost.reason and rest == ["begin", 2.0]
    hung.script.put(1.5)
    assert hung.closed.wait(10) and log.lines.empty()  # its stale frame reaches nobody


def test_a_camera_that_always_hangs_does_not_pile_up_threads(watch):
    cameras = [Scripted() for _ in range(MOST_STUCK + 1)]
    feed, log = watch(one_after_another(*cameras))
    for camera in [*cameras, cameras[-1], cameras[-1]]:
        assert camera.waiting.wait(10)
        feed.check(1000.0)
    cameras[-1].script.put(5.0)
    lost, *rest = log.next(3)
    assert isinstance(lost, CameraLost) and rest == ["begin", 5.0]
