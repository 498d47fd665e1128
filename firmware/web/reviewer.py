"""Splits a finished game into luck and choices, off every other thread: new house rules can take a minute."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from firmware.stats.game_report import GameReport
from firmware.workers import Worker

log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, data: Path, on_review: Callable[[dict[str, Any] | None], None]) -> None:
        self._cache, self._on_review = data / "odds", on_review
        self._lock = threading.Lock()
        self._wanted: GameReport | None = None
        self._worker = Worker("review", backlog=1)

    def follow(self, report: GameReport | None) -> None:
        """Withdraws any review of an earlier game or revision, and starts one if this game is over."""
        with self._lock:
            wanted = self._wanted
            if report and wanted and (report.uid, report.revision) == (wanted.uid, wanted.revision):
                return
            self._wanted = report if report and report.state.over else None
            self._on_review(None)
            if self._wanted:
                self._worker.submit(partial(self._work, self._wanted))

    def _work(self, report: GameReport) -> None:
        review = self._review(report)
        with self._lock:
            if report is self._wanted:
                self._on_review(review)

    def _review(self, report: GameReport) -> dict[str, Any]:
        # Imported here: numpy is not needed until a game has ended.
        from games.odds import load_odds
        from games.review import review

        try:
            return review(load_odds(report.record.start, self._cache), report.record).as_json()
        except (ValueError, MemoryError) as error:
            log.warning("The game cannot be reviewed: %s", error)
            return {"players": [], "note": "This game cannot be split into luck and choices."}
