"""A user's own throws, to send to the makers: a video and its label, as `benchmarks.videos` scores them."""

import json
import zipfile
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from firmware.store.clips import labelled_throw, video_label
from firmware.store.files import atomic_path
from hardware.camera import Frame
from hardware.camera.opencv import VideoWriter

FPS = 15
LONGEST_SIDE = 1024  # pixels
VIDEO, LABELS = "throws.avi", "labels.jsonl"
NOTE = "The throws are those that dicetray was sure of. No person has checked them."


class Sample:
    """Closing `stack` drops its scratch file. The video has a steady rate, whatever the camera's."""

    def __init__(self, stack: ExitStack) -> None:
        self.frames = 0
        self._scratch = Path(stack.enter_context(TemporaryDirectory())) / VIDEO
        self._writing = stack.enter_context(ExitStack())
        self._video = self._writing.enter_context(VideoWriter(self._scratch, FPS))
        self._size: tuple[int, int] | None = None
        self._die_size: float | None = None
        self._read: list[dict[str, Any]] = []

    def add(self, frame: Frame, die_size: float | None) -> None:
        """`die_size` is in the frame's pixels, if it is known."""
        height, width = frame.picture.shape[:2]
        if self._size is None:
            zoom = min(1.0, LONGEST_SIDE / max(width, height))
            self._size = 2 * round(width * zoom / 2), 2 * round(height * zoom / 2)
            self._die_size = die_size and die_size * zoom
        if (due := round(frame.time * FPS) + 1 - self.frames) <= 0:
            return
        was_turned = (width > height) != (self._size[0] > self._size[1])
        picture = cv2.rotate(frame.picture, cv2.ROTATE_90_CLOCKWISE) if was_turned else frame.picture
        picture = cv2.resize(picture, self._size, interpolation=cv2.INTER_AREA)
        for _ in range(due):
            self._video.write(picture)
        self.frames += due

    def note(self, dice: list[int], doubt: str | None) -> None:
        """A throw has just been read."""
        self._read.append({"frame": self.frames - 1, "dice": dice, "doubt": doubt})

    def save(self, file: Path, *, cut: bool) -> None:
        self._writing.close()
        sure = [throw for throw in self._read if throw["doubt"] is None]
        ends = [*(throw["frame"] - 1 for throw in sure[1:]), self.frames - 1]
        throws = [
            labelled_throw(one["frame"], end, FPS, one["dice"]) for one, end in zip(sure, ends, strict=False)
        ]
        label = video_label(VIDEO, FPS, self.frames, self._die_size)
        label |= {"throws": throws, "readings": self._read, "cut": cut, "note": NOTE}
        with atomic_path(file) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(self._scratch, VIDEO)
            archive.writestr(LABELS, f"{json.dumps(label)}\n")
