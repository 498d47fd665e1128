"""One file that holds all that a tray would be sorry to lose: a zip, with a checksum for each entry."""

import contextlib
import json
import time
import zipfile
import zlib
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

from firmware.errors import UserError
from firmware.store import database, identity, logos
from firmware.store.database import NewerStoreError, StoreError, in_memory, worded_errors
from firmware.store.files import drafting, refuse_other_file
from firmware.store.games import GameStore
from firmware.store.lock import replacing_games
from firmware.store.mending import replace_games
from firmware.store.reading import open_games
from firmware.store.rows import GARBLED, is_time

VERSION = 1
MANIFEST = "dicetray-backup.json"
GAMES = database.FILE_NAME
# What goes in beside the games, as patterns in the data folder. The rest is worked out again, or is film.
KEPT = ("settings.toml", "calibration.json", "*.pem", identity.FILE_NAME, logos.FILE_NAME)
REPLACED = "replaced"  # the folder in which a restore keeps what was there
MOST_BYTES = 500_000_000  # unpacked; some 200,000 games

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError)


@dataclass(frozen=True)
class Backup:
    games: int
    made: float  # Unix time
    files: tuple[str, ...]  # beside the games


@dataclass(frozen=True)
class Restored:
    backup: Backup
    replaced: Path  # a backup of what was there


class _GamesInMemory(GameStore):
    def __init__(self, image: bytes, file: Path) -> None:
        self.path = file
        self._connection = self.connection = in_memory(bytearray(image), file)


def write_backup(data: Path, file: Path) -> Backup:
    """`file` is replaced only by a backup that has been read back and found whole."""
    refuse_other_file(file)
    try:
        with open_games(data) as store:
            for _ in store:  # so that damage is mended, not copied
                pass
            entries = {GAMES: store.image()}
        entries |= {path.relative_to(data).as_posix(): path.read_bytes() for path in _kept_files(data)}
        sums = {name: sha256(content).hexdigest() for name, content in entries.items()}
        manifest = {"version": VERSION, "made": time.time(), "sha256": sums}
        with drafting(file) as draft:
            draft.chmod(0o600)  # the settings may hold a password
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in {MANIFEST: json.dumps(manifest).encode(), **entries}.items():
                    archive.writestr(name, content)
            return check_backup(draft)
    except OSError as error:
        raise UserError(f"No backup was made. {error.filename}: {error.strerror}.") from error


def check_backup(file: Path) -> Backup:
    """Raises `UserError` unless every entry and every game in it can be read."""
    return _unpack(file)[0]


def restore_backup(data: Path, file: Path) -> Restored:
    """Checks the backup, backs up what is there, and only then replaces it."""
    backup, entries = _unpack(file)
    try:
        (data / REPLACED).mkdir(parents=True, exist_ok=True)
        names = (data / REPLACED / f"before-restore-{number}.zip" for number in count(1))
        replaced = next(name for name in names if not name.exists())
        write_backup(data, replaced)
        # Every file is on the disk before any takes its place, so a full disk changes nothing.
        with worded_errors(data / GAMES), replacing_games(data), contextlib.ExitStack() as drafts:
            for name in backup.files:
                (data / name).parent.mkdir(parents=True, exist_ok=True)
                drafts.enter_context(drafting(data / name)).write_bytes(entries[name])
            with _GamesInMemory(entries[GAMES], file) as games:
                replace_games(data, games.connection)
        for path in _kept_files(data):
            if path.relative_to(data).as_posix() not in (*entries, identity.FILE_NAME):
                path.unlink()
    except OSError as error:
        raise UserError(f"Cannot restore. {error.filename}: {error.strerror}.") from error
    return Restored(backup, replaced)


def _kept_files(data: Path) -> list[Path]:
    return sorted(path for pattern in KEPT for path in data.glob(pattern) if path.is_file())


def _is_kept(name: str) -> bool:
    path = PurePosixPath("/", name)
    plain = str(path) == f"/{name}" and ".." not in path.parts and not {"\\", ":", "\0"} & set(name)
    return plain and any(path.match(f"/{pattern}") for pattern in KEPT)


def _unpack(file: Path) -> tuple[Backup, dict[str, bytes]]:
    try:
        source = file.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from error
    try:
        with source, zipfile.ZipFile(source) as archive:
            made, entries = _entries(archive, file)
        with _GamesInMemory(entries[GAMES], file) as store:
            store.check()
            games = sum(1 for _ in store)
    except NewerStoreError as error:
        raise _from_a_newer(file) from error
    except (*_UNREADABLE, *GARBLED, KeyError, StoreError) as error:
        raise UserError(f"{file.name} is not a dicetray backup, or is damaged. Try another copy.") from error
    return Backup(games, made, tuple(filter(_is_kept, entries))), entries


def _entries(archive: zipfile.ZipFile, file: Path) -> tuple[float, dict[str, bytes]]:
    if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
        raise UserError(f"{file.name} is too large for a backup: the limit is {MOST_BYTES // 10**6} MB.")
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["version"] > VERSION:
        raise _from_a_newer(file)
    entries = {name: archive.read(name) for name in manifest["sha256"]}
    sums = {name: sha256(content).hexdigest() for name, content in entries.items()}
    if sums != manifest["sha256"] or not is_time(manifest["made"]):
        raise ValueError("the entries are not those that were written")
    return manifest["made"], entries


def _from_a_newer(file: Path) -> UserError:
    return UserError(f"{file.name} is from a newer dicetray. Upgrade this one first.")
