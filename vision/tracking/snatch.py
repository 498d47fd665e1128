"""Noticing dice that tumbled in and were swept up before they could be read."""

from collections.abc import Callable

from vision.tracking.history import Place

_LEAST_TUMBLE_SECONDS = 0.15
_GRAB_SECONDS = 0.6  # from the last sight of a rolling die to the hand closing on it


class SnatchWatch:
    def __init__(self) -> None:
        self.missed = False
        self._rolling: list[Place] = []
        self._first = self._last = 0.0
        self._grabbed = False

    def see(
        self, time: float, rolling: list[Place], touched: Callable[[Place], bool], any_landed: bool
    ) -> None:
        """`rolling` are dice moving freely now. `any_landed`: thrown dice lie there, not yet reported."""
        if rolling:
            self._first = self._first if self._rolling else time
            self._rolling, self._last, self._grabbed = rolling, time, False
        elif time - self._last < _GRAB_SECONDS or any_landed:
            self._grabbed |= any(map(touched, self._rolling))
        else:
            self.finish()

    def finish(self) -> None:
        """The dice have stopped rolling, and none of them is there."""
        self.missed |= self._grabbed and self._last - self._first >= _LEAST_TUMBLE_SECONDS
        self.forget()

    def forget(self) -> None:
        self._rolling, self._grabbed = [], False
