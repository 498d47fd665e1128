"""Finding the dice's size where no calibration gives it."""

import math
import statistics
from collections import deque
from collections.abc import Sequence

from vision.arrays import Array
from vision.classifier import Face
from vision.layout import Box
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.tracking.limits import DIE_PIXELS, MEMORY, RESIZE, SEARCH_STEP, SMALLEST_DIE
from vision.verdict import doubt_about


def other_size(faces: Sequence[Face], assumed: float) -> float | None:
    """That of the dice that are plain to read, if it is far from the one assumed."""
    sizes = [face.size for face in faces if not doubt_about(face, None)]
    size = statistics.median_low(sizes or [assumed])
    return None if 1 / RESIZE < size / assumed < RESIZE else size


class SizeSearch:
    """Keeps the latest frames, so that a throw can be followed again once its dice have given the scale."""

    def __init__(self, reader: Reader, first: Pyramid, time: float) -> None:
        self.pre_roll: deque[tuple[Array, float]] = deque()
        self._reader = reader
        self._searched_at, self._found = -math.inf, False
        self.add(first, time)

    def add(self, pyramid: Pyramid, time: float) -> None:
        factor = max(SMALLEST_DIE * max(pyramid.width, pyramid.height) / DIE_PIXELS, 1)
        self.pre_roll.append((pyramid.shrunk(factor).copy(), time))
        while self.pre_roll[0][1] < time - MEMORY / 2:
            self.pre_roll.popleft()

    def is_due(self, time: float, changed_at: float) -> bool:
        """Until a die has been read the scale may be so wrong that the maps show no rest, or no dice."""
        has_changed = changed_at > self._searched_at - SEARCH_STEP
        return has_changed and not self._found and time - self._searched_at > SEARCH_STEP

    def is_stale(self, time: float) -> bool:
        """For a scene that is about to be read."""
        return time - self._searched_at > (SEARCH_STEP if self._found else 0)

    def search(self, pyramid: Pyramid, time: float, within: Box | None) -> list[Face]:
        faces = self._reader.faces_in(pyramid, None, within)
        self._searched_at, self._found = time, any(not doubt_about(face, None) for face in faces)
        return faces
