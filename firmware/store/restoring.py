"""Replaces the games and the files beside them as one step.

The new files are first written to a staging folder. One SQLite commit then replaces the games and records the
restore's id, and the files are moved into place. After a kill, that id says whether to finish or discard.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from firmware.store import identity, lineage
from firmware.store.archive import kept_files, pack
from firmware.store.database import FILE_NAME, IDENTITY, StoreError, new_identity, worded_errors
from firmware.store.files import sync_folder, write_whole
from firmware.store.games import GameStore
from firmware.store.lock import replacing_games, restoring
from firmware.store.mending import NEWS
from firmware.store.reading import open_games
from firmware.store.rotation import BEFORE_RESTORE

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
        store.check_games()  # so that damage is mended, not copied
        tray = identity.stored_identity(data)
        following = lineage.lineage_of(store).after_restore(tray.id if tray else "")
    staging = data / STAGING
    staging.mkdir()
    try:
        for name, content in files.items():
            write_whole(staging / name, content)
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(data / name, staging / name)
        write_whole(staging / _PLAN, json.dumps({"restore": following.restore, "files": [*files]}).encode())
        sync_folder(data)
        notes = {IDENTITY: json.loads(new_identity()), NEWS: None, lineage.NOTE: following.as_note()}
        with (
            worded_errors(data / FILE_NAME),
            replacing_games(data),
            GameStore(data, patience=10) as live,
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
