"""The pictures behind readings that a player corrected, for an owner to send with a bug report."""

import re
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from firmware.store.files import write_whole

FOLDER = "corrections"
MOST_PICTURES = 50
CUT = ".tray.jpg"

_NAME = re.compile(r"(\d+)-read-.*\.jpg")


def keep_correction(
    data: Path, picture: np.ndarray, read: Sequence[int], right: Sequence[int], *, cut: bool = False
) -> Path:
    """Writes a file named like `0007-read-13346-was-13345.tray.jpg`, and drops the oldest past the limit.

    One that was not `cut` to the felt and the rail ends in plain `.jpg`.
    """
    folder = data / FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    kept = sorted((int(match[1]), path) for path in folder.iterdir() if (match := _NAME.fullmatch(path.name)))
    for _, path in kept[: 1 - MOST_PICTURES]:
        path.unlink()
    number = kept[-1][0] + 1 if kept else 1
    path = folder / f"{number:04}-read-{_digits(read)}-was-{_digits(right)}{CUT if cut else '.jpg'}"
    write_whole(path, cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 97])[1].tobytes())
    return path


def stored_corrections(data: Path) -> dict[Path, bool]:
    """Whether each was cut to the tray, the newest first."""
    paths = sorted((data / FOLDER).glob("*"), reverse=True)
    return {path: path.name.endswith(CUT) for path in paths if _NAME.fullmatch(path.name)}


def _digits(values: Sequence[int]) -> str:
    return "".join(map(str, sorted(values))) or "none"
