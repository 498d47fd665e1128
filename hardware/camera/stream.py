"""A camera on the network, such as a phone's webcam app: Motion JPEG over HTTP, or RTSP."""

import contextlib
import socket
import ssl
import threading
import time
from urllib.parse import urlsplit

import cv2

from hardware.addresses import shown_source
from hardware.camera.base import Camera, Frame
from hardware.errors import CameraError
from hardware.settings import CameraSettings

OPENING = 8.0  # seconds
SILENCE = 2.0
_TLS_PORTS = {"https": 443, "rtsps": 322}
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
            if fault := _certificate_fault(address.strip()):
                raise CameraError(
                    f"the camera's certificate is not trusted ({fault}): turn HTTPS or TLS off in the "
                    f"webcam app at {self._name}, and give its http:// or rtsp:// address"
                )
            raise CameraError(
                f"cannot open the camera's stream: start the webcam app, and check that {self._name} "
                "is the address of its video, on this network, with any password"
            )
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
        # Phones send far more pixels than the reader needs, and each costs time.
        if (scale := max(self._settings.width, 1280) / max(picture.shape[:2])) < 1:
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._settings.upside_down:
            picture = cv2.rotate(picture, cv2.ROTATE_180)
        return Frame(picture, taken)

    def close(self) -> None:
        self._ended = True
        self._thread.join(2 * SILENCE)


def _certificate_fault(address: str) -> str | None:
    """OpenCV does not say why it cannot open a stream."""
    with contextlib.suppress(OSError, ValueError, KeyError):
        url = urlsplit(address)
        usual_port = _TLS_PORTS[url.scheme]
        with socket.create_connection((url.hostname, url.port or usual_port), SILENCE) as connection:
            try:
                ssl.create_default_context().wrap_socket(connection, server_hostname=url.hostname).close()
            except ssl.SSLCertVerificationError as error:
                return error.verify_message
    return None
