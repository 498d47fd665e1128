"""Backing up a data folder: when asked, and by itself on each day of play."""

import contextlib
from datetime import date
from hashlib import sha256
from pathlib import Path

from firmware.errors import UserError
from firmware.store.backup_file import Backup, pack
from firmware.store.files import DAILY, refuse_other_file, remove_temporaries
from firmware.store.games import LEAGUE_NOTES, GameStore
from firmware.store.repair import open_games
from firmware.store.restore import between_restores

DAYS_KEPT = 5
BACKED_UP = "backed up"  # a note in the store: its position at the last daily backup


def write_backup(data: Path, file: Path) -> Backup:
    """`file` is replaced only by a backup that has been read back and found whole."""
    refuse_other_file(file)
    try:
        with between_restores(data), open_games(data) as store:
            store.check_games()  # so that damage is repaired, not copied
            return pack(file, store.image(), data)
    except OSError as error:
        raise UserError(f"No backup was made. {error.filename}: {error.strerror}.") from error


def has_new_games(data: Path) -> bool:
    """Whether any game or dice night has changed since the last daily backup."""
    with open_games(data) as store:
        backed_up = store.note(BACKED_UP) == _position(store) and DAILY.newest_first(data)
        return bool(store.last_change or store.stored_notes(LEAGUE_NOTES)) and not backed_up


def write_daily_backup(data: Path) -> None:
    """It replaces any earlier one of today, and the oldest is dropped. Raises `UserError` or `OSError`."""
    with open_games(data) as store:
        store.check_games()
        store.add_missing_checksums()
        position = _position(store)
    earlier, file = DAILY.newest_first(data), DAILY.next_file(data)
    remove_temporaries(file.parent)
    write_backup(data, file)
    today = [path for path in earlier[:1] if date.fromtimestamp(path.stat().st_mtime) == date.today()]
    for path in today or earlier[DAYS_KEPT - 1 :]:
        with contextlib.suppress(FileNotFoundError):
            path.unlink()
    with open_games(data) as store:
        store.set_note(BACKED_UP, position)
        store.add_missing_scores()  # last, since the first time it replays every game


def _position(store: GameStore) -> list[object]:
    league = sorted(store.stored_notes(LEAGUE_NOTES).items())
    return [store.identity, store.last_change, sha256(ascii(league).encode()).hexdigest()]
