"""Asks "New night?" when the tray has been idle for hours and its clock cannot be trusted."""

import logging
from pathlib import Path

from firmware.stats.tonight import declare_night, tonight
from firmware.store.database import StoreError
from firmware.store.repair import open_games

log = logging.getLogger(__name__)

LONG_IDLE = 4 * 3600.0  # seconds
LOOK_BACK = 20  # games
JUST_AFTER = 0.0005  # seconds: less than the store leaves between one game and the next


class NightPrompt:
    """For one thread. To such a clock, any time that the tray was off is a long idle spell."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._idle_after: float | None = None  # the time of the last game before the idle spell

    @property
    def in_doubt(self) -> bool:
        return self._idle_after is not None

    def after_idle(self, night_ends: int) -> None:
        """Only a night that has a finished game in it has anything to start afresh."""
        try:
            with open_games(self._data) as store:
                began, ends = tonight(store, night_ends)
                declare_night(store, began)  # or six by the wrong clock could end it in mid-evening
                times = (game.updated for game in store.recent(LOOK_BACK) if game.over)
                last = max((time for time in times if time < ends), default=0.0)
            self._idle_after = last if last >= began else None
        except StoreError as error:
            log.warning("%s", error)

    def answer(self, new: bool) -> None:
        """Games that were played while the question waited belong to the new night."""
        last, self._idle_after = self._idle_after, None
        if new and last is not None:
            self._declare(last + JUST_AFTER)

    def trust_the_clock(self) -> None:
        self._idle_after = None
        self._declare(None)

    def _declare(self, began: float | None) -> None:
        try:
            with open_games(self._data) as store:
                declare_night(store, began)
        except StoreError as error:
            log.warning("%s", error)
