from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Self

import numpy as np

Picture = np.ndarray  # rows, columns, and blue, green and red
Box = tuple[float, float, float, float]  # left, top, width and height, as shares of the picture's own


class Frame(NamedTuple):
    picture: Picture
    time: float  # seconds: `time.monotonic()` from a camera, and from its start in a file


@dataclass(frozen=True)
class Exposure:
    """All that a camera would otherwise keep adjusting. None is what it cannot set, or has not settled."""

    microseconds: int
    gain: float
    red_gain: float | None = None
    blue_gain: float | None = None
    dioptres: float | None = None


class Focus(Enum):
    FIXED = auto()  # by the lens, or by a lock
    SCANNING = auto()
    FOCUSED = auto()
    FAILED = auto()


class Camera(ABC):
    """Iterating yields frames until a file ends. Use each camera from one thread."""

    live = True  # frames come at their own pace, and never end

    @abstractmethod
    def read(self) -> Frame | None:
        """The next frame, or None at the end of a file. After a CameraError, close and open anew."""

    @abstractmethod
    def close(self) -> None: ...

    def exposure(self) -> Exposure | None:
        """How the last frame was taken, or None from a source that cannot be locked."""
        return None

    def lock(self, exposure: Exposure | None) -> None:  # noqa: B027 (most sources have nothing to lock)
        """Holds focus, exposure and white balance, from a few frames on. None makes them automatic."""

    def focus_on(self, boxes: Sequence[Box]) -> None:  # noqa: B027 (most sources have no autofocus to steer)
        """Starts one autofocus scan of those parts of the picture. `focus` tells how it ends."""

    def focus(self) -> Focus:
        """As of the last frame."""
        return Focus.FIXED

    def __iter__(self) -> Iterator[Frame]:
        while (frame := self.read()) is not None:
            yield frame

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
