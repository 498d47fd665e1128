"""A camera on the network, such as a phone's webcam app: Motion JPEG over HTTP, or RTSP."""

import threading
import time

import cv2

from hardware.camera.base import Camera, Frame, Picture
from hardware.camera.pictures import shrunk
from hardware.camera.stream_diagnosis import diagnose
from hardware.camera_source import shown_source
from hardware.errors import CameraError
from hardware.settings import CameraSettings

OPENING = 8.0  # seconds
SILENCE = 2.0
_MOTION_JPEG = cv2.VideoWriter.fourcc(*"MJPG")


class Stream(Camera):
    """A thread of its own takes frames as they come, so a slow reader gets the newest and never a backlog."""

    def __init__(self, address: str, settings: CameraSettings) -> None:
        self._name, self._settings = shown_source(address.strip()), settings
        scheme, _, rest = address.strip().partition("://")
        limits = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * OPENING)),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * SILENCE)),
        ]
        capture = cv2.VideoCapture(f"{scheme.lower()}://{rest}", cv2.CAP_FFMPEG, limits)
        if not capture.isOpened():
            raise CameraError(diagnose(address.strip()))
        # OpenCV would squash every JPEG to the size of the first, so they are taken undecoded.
        self._is_jpeg = capture.get(cv2.CAP_PROP_FOURCC) == _MOTION_JPEG and capture.set(
            cv2.CAP_PROP_FORMAT, -1
        )
        self._shape: tuple[int, ...] | None = None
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

    def _next(self) -> Frame:
        with self._changed:
            self._changed.wait_for(
                lambda: self._newest or self._ended, SILENCE if self._received else OPENING
            )
            frame, self._newest = self._newest, None
        if frame is None:
            advice = (
                "is one picture; give the address of the video"
                if self._received == 1 and self._ended
                else "sends no picture"
            )
            raise CameraError(f"the camera's stream has stopped: {self._name} {advice}")
        return frame

    def read(self) -> Frame:
        picture = None
        while picture is None:  # a spoilt JPEG is skipped
            sent, taken = self._next()
            picture = cv2.imdecode(sent, cv2.IMREAD_COLOR) if self._is_jpeg else sent
        if self._shape not in (None, picture.shape):
            raise CameraError("the camera's picture has changed size: keep the phone still")
        self._shape = picture.shape
        return Frame(fitted(picture, self._settings), taken)

    def close(self) -> None:
        self._ended = True
        self._thread.join(2 * SILENCE)


def fitted(picture: Picture, settings: CameraSettings) -> Picture:
    """Phones send far more pixels than the reader needs, and each costs time."""
    picture = shrunk(picture, max(settings.width, 1280))
    return cv2.rotate(picture, cv2.ROTATE_180) if settings.upside_down else picture
