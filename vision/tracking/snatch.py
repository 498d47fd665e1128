"""Noticing dice that tumbled in and were swept up before they could be read."""

from collections.abc import Callable, Sequence

from vision.scene import Place

_LEAST_TUMBLE, _GRAB = 0.08, 0.6  # seconds: of rolling, and from the last sight of it to the hand closing


class SnatchWatch:
    def __init__(self) -> None:
        self.grabbed = False
        self._rolling: Sequence[Place] = ()
        self._first = self._last = 0.0

    def see(self, time: float, rolling: Sequence[Place], touched: Callable[[Place], bool]) -> None:
        """`rolling` are dice that move freely now."""
        if time - self._last > _GRAB:
            self._rolling = ()
        if rolling:
            self._first = self._first if self._rolling else time
            self._rolling, self._last = rolling, time
        elif self._last - self._first >= _LEAST_TUMBLE:
            self.grabbed |= any(map(touched, self._rolling))
