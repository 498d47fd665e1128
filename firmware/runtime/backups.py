"""Has the games backed up once on each day of play."""

import logging
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from firmware.errors import UserError
from firmware.store.backup import has_new_games, write_daily_backup
from firmware.store.database import StoreError
from firmware.store.restore import settle_killed_restore
from firmware.workers import Worker, WorkerProcess

log = logging.getLogger(__name__)

# Seconds of running, since a Pi may not know the date.
LOOK_EVERY, AFTER_FAILURE, DAY = 60.0, 3600.0, 24 * 3600.0


class DailyBackups:
    """The first is made a minute after the start, or once a game has changed; then one every 24 hours."""

    def __init__(self, data: Path, now: float) -> None:
        self._data = data
        self._look_at = self._due_at = now + LOOK_EVERY
        self._worker = Worker("backups", backlog=1)

    def check(self, now: float) -> None:
        """Call this often."""
        if now >= self._look_at:
            self._look_at = now + LOOK_EVERY
            self._worker.submit(lambda: self.back_up_if_due(now))

    def back_up_if_due(self, now: float) -> None:
        """Blocks until any backup that is due has been made."""
        settle_killed_restore(self._data)
        with suppress(StoreError):  # the display already warns of it
            if now >= self._due_at and has_new_games(self._data):
                with closing(WorkerProcess("backups")) as process:
                    failure = process.run(partial(_back_up, self._data))
                if failure:
                    log.warning("The daily backup failed. %s", failure)
                self._due_at = now + (DAY if failure == "" else AFTER_FAILURE)

    def close(self) -> None:
        self._worker.close()


def _back_up(data: Path) -> str:
    """Returns why it failed, or nothing."""
    try:
        write_daily_backup(data)
    except (UserError, OSError) as error:
        return str(error)
    return ""
