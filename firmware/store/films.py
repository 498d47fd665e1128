"""Writing film as Motion JPEG, which every build of OpenCV can write and every player can show."""

from pathlib import Path
from typing import Self

import cv2

from vision.arrays import Array


class FilmWriter:
    """The first picture sets the size. Raises OSError if the file cannot be made."""

    def __init__(self, path: Path, fps: float) -> None:
        self._path, self._fps = path, fps
        self._film = cv2.VideoWriter()

    def write(self, picture: Array) -> None:
        if not self._film.isOpened():
            self._path.touch()  # OpenCV does not say why it fails
            codec, size = cv2.VideoWriter.fourcc(*"MJPG"), picture.shape[1::-1]
            if not self._film.open(str(self._path), cv2.CAP_OPENCV_MJPEG, codec, self._fps, size):
                raise OSError(f"cannot write {self._path}")
        self._film.write(picture)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._film.release()
