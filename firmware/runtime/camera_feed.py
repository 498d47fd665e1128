"""Opens cameras and videos, reads their frames on a thread, and gets a camera back when it fails."""

import logging
import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol

from firmware.errors import UserError
from firmware.table.events import CameraLost, Post
from firmware.workers import start_thread
from hardware.camera import Camera, Frame, OpenCamera, open_camera, shown_source
from hardware.errors import CameraError
from hardware.settings import CameraSettings

log = logging.getLogger(__name__)

HUNG_READING = 2.3  # seconds: just over the drivers' own time-outs, which know the cause
HUNG_OPENING = 15.0
RETRY = 1.0
DARK_INTERVAL = 0.2  # between frames while the light is off
MOST_STUCK = 3  # threads left waiting in a driver, which nothing can end

Opener = Callable[[], Camera]


class Viewer(Protocol):
    lit: bool

    def begin(self, camera: Camera) -> None: ...
    def see(self, frame: Frame) -> None: ...


@dataclass
class _Attempt:
    """One thread's go at the cameras."""

    dropped: threading.Event = field(default_factory=threading.Event)
    deadline: float | None = None  # set while it waits for the driver


class CameraFeed:
    """Plays its sources in order, videos at their own speed. A live camera is tried until it answers."""

    def __init__(
        self,
        sources: Sequence[Opener],
        viewer: Viewer,
        post: Post,
        *,
        slows_in_the_dark: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._dark_interval = DARK_INTERVAL if slows_in_the_dark else 0.0
        self._sources = list(sources)
        self._viewer = viewer
        self._post = post
        self._clock = clock
        self._fault: str | None = None
        self._attempt = _Attempt()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        self._attempt = _Attempt()
        self._threads.append(start_thread("camera", partial(self._run, self._attempt)))

    def switch(self, camera: Opener) -> None:
        """From any thread: this takes the place of the live camera, which is closed first."""
        self._sources[-1:] = [camera]

    def check(self, now: float) -> None:
        """Call this often from another thread: a hung one cannot report itself."""
        deadline = self._attempt.deadline
        if deadline is None or now < deadline:
            return
        self._lost("the camera has stopped answering: check its cable")
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        if len(self._threads) <= MOST_STUCK:
            self._attempt.dropped.set()
            self.start()

    def close(self) -> None:
        self._attempt.dropped.set()
        if self._threads:
            self._threads[-1].join(timeout=HUNG_READING)

    def _run(self, attempt: _Attempt) -> None:
        while self._sources and not attempt.dropped.is_set():
            try:
                self._watch(attempt)
            except Exception as error:
                attempt.deadline = None
                if not attempt.dropped.is_set():
                    self._lost(str(error), unexpected=not isinstance(error, CameraError))
                    attempt.dropped.wait(RETRY)
        if not attempt.dropped.is_set():
            self._post(CameraLost("The video has ended"))

    def _watch(self, attempt: _Attempt) -> None:
        attempt.deadline = self._clock() + HUNG_OPENING
        opener = self._sources[0]
        with opener() as camera:
            started: float | None = None
            if not camera.live:
                del self._sources[0]  # played again after a fault, its throws would count twice
            for frame in camera:
                attempt.deadline = None
                if attempt.dropped.is_set() or (camera.live and opener is not self._sources[0]):
                    return
                if started is None or self._fault:  # while it was away, dice may have moved
                    started, self._fault = self._clock() - frame.time, None
                    self._viewer.begin(camera)
                self._viewer.see(frame)
                if not camera.live:
                    attempt.dropped.wait(started + frame.time - self._clock())
                else:
                    attempt.dropped.wait(0 if self._viewer.lit else self._dark_interval)
                    attempt.deadline = self._clock() + HUNG_READING
        attempt.deadline = None

    def _lost(self, reason: str, *, unexpected: bool = False) -> None:
        if self._fault is None:
            self._fault = reason
            log.warning("No camera: %s", reason, exc_info=unexpected)
            cause = re.split("[:(]", reason)[0].strip() or "No camera"  # the display has one short line
            self._post(CameraLost(cause[0].upper() + cause[1:]))


class Sources(NamedTuple):
    openers: list[Opener]
    live: str | None  # the name of the last, if that is a camera


def checked_sources(
    stack: ExitStack, names: Sequence[str], settings: CameraSettings, open_source: OpenCamera = open_camera
) -> Sources:
    """Tries each at once, so that a slip in the last name does not show only after the others have played."""
    openers: list[Opener] = []
    for number, name in enumerate(names, 1):
        opener = partial(open_source, name, settings)
        camera = opener()
        if camera.live:
            unused = [camera]  # a webcam takes a second to open, so this one is used
            stack.callback(_close_all, unused)
            if number < len(names):
                problem = f"Camera {shown_source(name)} never ends, so nothing can follow it."
                raise UserError(f"{problem} Name it last, or alone.")
            return Sources([*openers, partial(_take_or_open, unused, opener)], name)
        camera.close()
        openers.append(opener)
    return Sources(openers, None)


def _take_or_open(unused: list[Camera], opener: Opener) -> Camera:
    return unused.pop() if unused else opener()


def _close_all(cameras: list[Camera]) -> None:
    while cameras:
        cameras.pop().close()
