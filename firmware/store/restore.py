"""Restores a backup as one step, without taking the tray off the venue board or the broker that it is on.

The new files are first written to a staging folder. One SQLite commit then replaces the games and records the
restore's id, and the files are moved into place. After a kill, that id says whether to finish or discard.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from firmware.errors import UserError
from firmware.store import identity, lineage
from firmware.store.backup_file import GAMES, Backup, kept_files, pack, unpack
from firmware.store.database import FILE_NAME, IDENTITY, StoreError, new_identity, store_errors
from firmware.store.files import BEFORE_RESTORE, replacing_games, restoring, sync_folder, write_atomic
from firmware.store.games import GameStore
from firmware.store.repair import SALVAGE_NOTE, open_games
from firmware.store.settings_file import SETTINGS_FILE, load_settings
from games import GameError
from games.records.text import decode_text
from hardware.settings import Settings, SettingsError, parse_settings, settings_template
from hardware.settings.editing import edited

STAGING = "restoring"
_PLAN, _SAFETY_COPY = "plan.json", "before.zip"


@contextlib.contextmanager
def between_restores(data: Path) -> Iterator[None]:
    """Waits for any restore in progress, settles one that was killed, and holds up the next."""
    with contextlib.ExitStack() as stack:
        # Nobody can restore a folder that cannot be written, and it can still be backed up.
        with contextlib.suppress(OSError):
            stack.enter_context(restoring(data))
        with contextlib.suppress(StoreError):
            _settle(data)
        yield


def settle_killed_restore(data: Path) -> None:
    if os.path.isdir(data / STAGING):  # noqa: PTH112 (Path's raises for a folder that is closed to us)
        with contextlib.suppress(OSError), between_restores(data):
            pass


def replace_contents(data: Path, games: bytes, files: Mapping[str, bytes]) -> Path:
    """Returns a backup of what was there. Call it `between_restores`. Raises `StoreError` or `OSError`."""
    with open_games(data) as store:
        store.check_games()  # so that damage is repaired, not copied
        tray = identity.stored_identity(data)
        following = lineage.lineage_of(store).after_restore(tray.id if tray else "")
    staging = data / STAGING
    staging.mkdir()
    try:
        for name, content in files.items():
            write_atomic(staging / name, content)
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(data / name, staging / name)
        write_atomic(staging / _PLAN, json.dumps({"restore": following.restore, "files": [*files]}).encode())
        sync_folder(data)
        notes = {IDENTITY: new_identity(), SALVAGE_NOTE: None, lineage.NOTE: following.as_note()}
        with (
            store_errors(data / FILE_NAME),
            replacing_games(data),
            GameStore(data, timeout=10) as live,
            live.replacing(games, notes) as before,
        ):
            pack(staging / _SAFETY_COPY, before, data)
            replaced = (staging / _SAFETY_COPY).rename(BEFORE_RESTORE.next_file(data))
            sync_folder(replaced.parent)
    finally:
        _settle(data)
    return replaced


def _settle(data: Path) -> None:
    staging = data / STAGING
    if (staging / _PLAN).exists():
        plan = json.loads((staging / _PLAN).read_bytes())
        with open_games(data) as store:
            committed = lineage.lineage_of(store).restore == plan["restore"]
        if committed:
            _move_into_place(data, plan["files"])
        (staging / _PLAN).unlink()
    shutil.rmtree(staging, ignore_errors=True)


def _move_into_place(data: Path, names: list[str]) -> None:
    for name in names:
        if (data / STAGING / name).exists():
            shutil.move(data / STAGING / name, os.path.realpath(data / name))  # a link stays a link
    for path in kept_files(data):
        if path.name not in (*names, identity.FILE_NAME):
            path.unlink()
    sync_folder(data)


@dataclass(frozen=True)
class Restored:
    backup: Backup
    replaced: Path  # a backup of what was there
    kept_board: bool  # the tray's own [venue] and [mqtt] settings took the place of the backup's


def restore_backup(data: Path, file: Path) -> Restored:
    """Checks the backup, backs up what is there, and only then replaces it."""
    backup, entries = unpack(file)
    files = {name: bytes(entries[name]) for name in backup.files}
    try:
        data.mkdir(parents=True, exist_ok=True)
        with between_restores(data):
            kept = _files_of_the_board(data, files.get(SETTINGS_FILE))
            replaced = replace_contents(data, bytes(entries.pop(GAMES)), files | kept)
    except OSError as error:
        raise UserError(f"Cannot restore. {error.filename}: {error.strerror}.") from error
    return Restored(backup, replaced, SETTINGS_FILE in kept)


def _files_of_the_board(data: Path, restored: bytes | None) -> dict[str, bytes]:
    """What must take the place of the backup's files, for the tray to go on publishing where it does."""
    try:
        present = load_settings(data)
    except UserError:  # so it is not using them
        return {}
    if not present.publishes:
        return {}
    files = {path.name: path.read_bytes() for path in data.glob("*.pem")}  # the broker's certificate
    # Settings with a mistake come back as they are, for the owner to correct.
    with contextlib.suppress(GameError, SettingsError):
        text = decode_text(restored) if restored else settings_template()
        theirs = _board_settings(parse_settings(text))
        if changes := dict(sorted(_board_settings(present).items() - theirs.items())):
            files[SETTINGS_FILE] = edited(text, changes).encode()
    return files


def _board_settings(settings: Settings) -> dict[tuple[str, ...], object]:
    sections = {"venue": asdict(settings.venue), "mqtt": asdict(settings.mqtt)}
    return {(section, name): value for section, values in sections.items() for name, value in values.items()}
