"""Sources of frames: a Pi camera module, a webcam, a phone's stream or a video file."""

from collections.abc import Callable

from hardware.camera.base import Box, Camera, Exposure, Focus, Frame, Picture
from hardware.camera.opencv import VideoFile, Webcam
from hardware.camera.pi import PiCamera
from hardware.camera.stream import Stream
from hardware.camera_source import is_address, is_phone, is_stream, shown_source
from hardware.errors import CameraError
from hardware.settings import CameraSettings

OpenCamera = Callable[[str, CameraSettings], Camera]


def is_live(source: str) -> bool:
    """Whether it is meant for a camera, and not a video file."""
    return source.lower() == "pi" or _is_webcam(source) or is_phone(source) or is_address(source)


def _is_webcam(source: str) -> bool:
    return source.isascii() and source.isdigit()


def open_camera(source: str, settings: CameraSettings | None = None) -> Camera:
    """`source` is "pi", a webcam's number, a stream's address or a video file. Raises CameraError."""
    settings = settings or CameraSettings()
    if source.lower() == "pi":
        return PiCamera(settings)
    if is_phone(source):
        raise CameraError("a phone's page sends only to a running tray: use `dicetray --camera phone`")
    if _is_webcam(source):
        return Webcam(int(source), settings)
    if is_stream(source):
        return Stream(source, settings)
    if is_address(source):
        raise CameraError(f"{shown_source(source)} is no stream's address: start it with http:// or rtsp://")
    return VideoFile(source)
