"""Sources of frames: a Pi camera module, a webcam or a video file."""

from hardware.camera.base import Camera, Exposure, Frame, Picture
from hardware.camera.opencv import VideoFile, Webcam
from hardware.camera.pi import PiCamera
from hardware.settings import CameraSettings

__all__ = ["Camera", "Exposure", "Frame", "PiCamera", "Picture", "VideoFile", "Webcam", "open_camera"]


def open_camera(source: str, settings: CameraSettings | None = None) -> Camera:
    """`source` is "pi", a webcam's number or a video file. Raises CameraError."""
    settings = settings or CameraSettings()
    if source.lower() == "pi":
        return PiCamera(settings)
    if source.isascii() and source.isdigit():
        return Webcam(int(source), settings)
    return VideoFile(source)
