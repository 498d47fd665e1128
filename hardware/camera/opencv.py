"""Webcams and video files, through OpenCV."""

import logging
import os
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path

import cv2

from hardware.camera.base import Camera, Frame, Picture
from hardware.camera.truncation import is_cut_short
from hardware.errors import CameraError
from hardware.settings import CameraSettings

_PHOTO_SUFFIXES = {".avif", ".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg would play a text file as a video of its letters
_USUAL_FPS = 30.0
_HIGHEST_WEBCAM = 99  # OpenCV takes the hundreds for the number of a back end
# Windows' newer back end, which OpenCV would pick, can take half a minute to open a webcam.
_BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}
_PERMISSIONS = {
    "darwin": ". If macOS asked to use the camera, allow it and run this again. If that was refused, allow "
    "your terminal in System Settings, Privacy & Security, Camera",
    "win32": ". Let desktop apps use it in Settings, Privacy & security, Camera",
}

log = logging.getLogger(__name__)

# Decoders print straight to the terminal. OpenCV reads these once, at the first use of any video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
if "OPENCV_LOG_LEVEL" not in os.environ:
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # it moved between releases


class VideoFile(Camera):
    live = False

    def __init__(self, path: str | Path, strict: bool = False) -> None:
        """A video that is cut short plays what it has, then warns, or if `strict` raises CameraError."""
        self._path, self._strict = Path(path), strict
        self._check_file()
        # An absolute path, so that FFmpeg cannot take a name with a colon in it for an address.
        self._capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps = fps if 1 <= fps <= 1000 else _USUAL_FPS
        self.frame_count = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))) or None  # an estimate
        self._last_time: float | None = None
        self._ahead = [frame for _ in range(2) if (frame := self._decode())]
        if not self._ahead or self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC:
            self.close()
            raise CameraError(f"{path} is not a video, or is damaged: give a whole MP4, MOV, AVI or MKV file")
        if len(self._ahead) == 1 and not is_cut_short(self._path):
            self.close()
            raise CameraError(f"{path} is not a video: it has one picture, as a photo or a song's cover does")

    def _check_file(self) -> None:
        path = self._path
        try:
            if not path.is_file():
                kind = "is not a file" if path.exists() else "does not exist"
                raise CameraError(f"{path} {kind}: give the name of a video file")
            with path.open("rb") as file:
                if not file.read(1):
                    raise CameraError(f"{path} is empty: copy the video again")
        except OSError as error:
            raise CameraError(f"cannot read {path}: {error.strerror}") from error
        if path.suffix.lower() in _PHOTO_SUFFIXES:
            raise CameraError(f"{path} is a photo, not a video: use `dicetray read` for photos")

    def _decode(self) -> Frame | None:
        found, picture = self._capture.read()
        if not found:
            return None
        seconds = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._last_time is None:
            seconds = 0.0 if not 0 <= seconds < 1 else seconds
        elif not seconds > self._last_time:  # some files have no times, and OpenCV 4.6 loses the last few
            seconds = self._last_time + 1 / self.fps
        self._last_time = seconds
        return Frame(picture, seconds)

    def read(self) -> Frame | None:
        frame = self._ahead.pop(0) if self._ahead else self._decode()
        if frame is None and self._capture.isOpened():
            self.close()
            if self._path.is_file() and is_cut_short(self._path):
                problem = f"{self._path} is cut short at {self._last_time:.1f} s: copy the video again"
                if self._strict:
                    raise CameraError(problem)
                log.warning("%s", problem)
        return frame

    def close(self) -> None:
        self._capture.release()


class Webcam(Camera):
    """Keeps its own focus and exposure: OpenCV's controls mean something else on every make."""

    def __init__(self, number: int, settings: CameraSettings) -> None:
        self._number = number
        self._settings = settings
        backend = _BACKENDS.get(sys.platform, cv2.CAP_ANY)
        self._capture = cv2.VideoCapture()
        if number > _HIGHEST_WEBCAM or not self._capture.open(number, backend):
            raise CameraError(
                f"cannot open webcam {number}: plug it in, close other programs that use it, "
                f"or try another number{_PERMISSIONS.get(sys.platform, '')}"
            )
        # Uncompressed, USB 2 carries only ten frames a second of this size.
        compressed = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
        self._capture.set(*compressed)
        # Webcams have 1280 x 720, and given a size that they lack, many fall back to 640 x 480.
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, max(settings.width, 1280))
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, max(settings.height, 720))
        self._capture.set(cv2.CAP_PROP_FPS, settings.fps)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        if backend == cv2.CAP_DSHOW:  # it forgets the format with each change of size or rate
            self._capture.set(*compressed)

    def read(self) -> Frame:
        # A single spoilt frame is common just after a webcam starts.
        picture = self._grab()
        if picture is None and (picture := self._grab()) is None:
            raise CameraError(f"webcam {self._number} sends no picture: check its cable")
        if self._settings.upside_down:
            picture = cv2.rotate(picture, cv2.ROTATE_180)
        return Frame(picture, time.monotonic())

    def _grab(self) -> Picture | None:
        try:
            found, picture = self._capture.read()
        except cv2.error:
            return None
        return picture if found else None

    def close(self) -> None:
        self._capture.release()


class VideoWriter(AbstractContextManager["VideoWriter"]):
    """Motion JPEG, which every build of OpenCV can write. The first picture sets the size. Raises OSError."""

    def __init__(self, path: Path, fps: float) -> None:
        self._path, self._fps = path, fps
        self._video = cv2.VideoWriter()

    def write(self, picture: Picture) -> None:
        if not self._video.isOpened():
            self._path.touch()  # OpenCV does not say why it fails
            codec, size = cv2.VideoWriter.fourcc(*"MJPG"), picture.shape[1::-1]
            if not self._video.open(str(self._path), cv2.CAP_OPENCV_MJPEG, codec, self._fps, size):
                raise OSError(f"cannot write {self._path}")
        self._video.write(picture)

    def __exit__(self, *_: object) -> None:
        self._video.release()
