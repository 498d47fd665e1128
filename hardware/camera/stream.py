"""A camera on the network, such as a phone's webcam app: Motion JPEG over HTTP, or RTSP."""

import re
import threading
import time

import cv2

from hardware.camera.base import Camera, Frame
from hardware.camera.opencv import quieten
from hardware.errors import CameraError
from hardware.settings import CameraSettings

OPENING = 8.0  # seconds
SILENCE = 2.0
HIDDEN = "•••"

_SCHEME = re.compile(r"\s*(https?|rtsps?)://", re.IGNORECASE)
_LOGIN = re.compile(r"(?:(?<=://)|^(?!.*://)(?=[^/\\]*:[^/\\]*@)).*@", re.DOTALL)
_SECRET_PARAMETER = re.compile(r"((?:pass|pw|token|key|auth|secret)\w*=)[^&;]*", re.IGNORECASE)


def is_stream(source: str) -> bool:
    return _SCHEME.match(source) is not None


def shown_source(source: str) -> str:
    """A camera's name with no password in it, for messages, logs and files."""
    return _SECRET_PARAMETER.sub(rf"\1{HIDDEN}", _LOGIN.sub(f"{HIDDEN}@", source))


class Stream(Camera):
    """A thread of its own takes frames as they come, so a slow reader gets the newest and never a backlog."""

    def __init__(self, address: str, settings: CameraSettings) -> None:
        quieten()
        self._name, self._settings = shown_source(address.strip()), settings
        scheme, _, rest = address.strip().partition("://")
        limits = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * OPENING)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * SILENCE)),
        ]
        capture = cv2.VideoCapture(f"{scheme.lower()}://{rest}", cv2.CAP_FFMPEG, limits)
        if not capture.isOpened():
            raise CameraError(
                f"cannot open the camera's stream: start the webcam app, and check that {self._name} "
                "is the address of its video, on this network, with any password"
            )
        self._newest: Frame | None = None
        self._received = 0
        self._ended = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._receive, args=(capture,), name="stream", daemon=True)
        self._thread.start()

    def _receive(self, capture: cv2.VideoCapture) -> None:
        try:
            while not self._ended:
                found, picture = capture.read()
                if not found:
                    break
                with self._changed:
                    self._newest = Frame(picture, time.monotonic())
                    self._received += 1
                    self._changed.notify()
        except cv2.error:
            pass  # as good as ended
        finally:
            capture.release()
            with self._changed:
                self._ended = True
                self._changed.notify()

    def read(self) -> Frame:
        with self._changed:
            self._changed.wait_for(
                lambda: self._newest or self._ended, SILENCE if self._received else OPENING
            )
            frame, self._newest = self._newest, None
        if frame is None:
            cure = (
                "is one picture; give the address of the video"
                if self._received == 1 and self._ended
                else "sends no picture"
            )
            raise CameraError(f"the camera's stream has stopped: {self._name} {cure}")
        picture = frame.picture
        # Phones send far more pixels than the reader needs, and each costs time.
        if (scale := max(self._settings.width, 1280) / max(picture.shape[:2])) < 1:
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._settings.upside_down:
            picture = cv2.rotate(picture, cv2.ROTATE_180)
        return frame._replace(picture=picture)

    def close(self) -> None:
        self._ended = True
        self._thread.join(2 * SILENCE)
