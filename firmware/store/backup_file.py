"""The backup file: a zip with a checksum for each entry."""

import contextlib
import json
import time
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath

from firmware.errors import UserError
from firmware.store import database, identity
from firmware.store.database import NewerStoreError, StoreError
from firmware.store.files import atomic_path
from firmware.store.games import GamesInMemory
from firmware.store.rows import GARBLED, is_time

VERSION = 1
MANIFEST = "dicetray-backup.json"
GAMES = database.FILE_NAME
# What goes in beside the games, as patterns in the data folder. The rest is worked out again, or is video.
KEPT = ("settings.toml", "calibration.json", "*.pem", identity.FILE_NAME, "logos.json")
MOST_BYTES = 500_000_000  # unpacked; some 200,000 games
LARGEST_MANIFEST = 1_000_000
_CHUNK = 1 << 20

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError)


@dataclass(frozen=True)
class Backup:
    games: int
    made: float  # Unix time
    files: tuple[str, ...]  # beside the games


def kept_files(data: Path) -> list[Path]:
    return sorted(path for pattern in KEPT for path in data.glob(pattern) if path.is_file())


def pack(file: Path, games: bytes, data: Path) -> Backup:
    """Writes the games with the kept files in `data`. `file` is replaced only once they have read back."""
    entries = {GAMES: games, **{path.name: path.read_bytes() for path in kept_files(data)}}
    sums = {name: sha256(content).hexdigest() for name, content in entries.items()}
    manifest = {"version": VERSION, "made": time.time(), "sha256": sums}
    with atomic_path(file) as draft:
        draft.chmod(0o600)  # the settings may hold a password
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in {MANIFEST: json.dumps(manifest).encode(), **entries}.items():
                archive.writestr(name, content)
        return check_backup(draft)


def check_backup(file: Path) -> Backup:
    """Raises `UserError` unless every entry and every game in it can be read."""
    return unpack(file)[0]


def unpack(file: Path) -> tuple[Backup, dict[str, bytearray]]:
    with _opened(file) as archive:
        made, sums = _manifest(archive, file)
        entries, room = {}, MOST_BYTES
        for name in sums:
            entries[name] = _read(archive, name, room)
            room -= len(entries[name])
        if sums != {name: sha256(content).hexdigest() for name, content in entries.items()}:
            raise ValueError("the entries are not those that were written")
        with GamesInMemory(entries[GAMES], file) as store:
            store.check()
            games = sum(1 for _ in store)
    return Backup(games, made, tuple(filter(_is_kept, entries))), entries


def time_made(file: Path) -> float:
    """Without reading the games. Raises `UserError`."""
    with _opened(file) as archive:
        return _manifest(archive, file)[0]


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        source = file.open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from error
    try:
        with source, zipfile.ZipFile(source) as archive:
            yield archive
    except NewerStoreError as error:
        raise _from_a_newer(file) from error
    except (*_UNREADABLE, *GARBLED, KeyError, StoreError) as error:
        raise UserError(f"{file.name} is not a dicetray backup, or is damaged. Try another copy.") from error


def _manifest(archive: zipfile.ZipFile, file: Path) -> tuple[float, Mapping[str, str]]:
    if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
        raise UserError(f"{file.name} is too large for a backup: the limit is {MOST_BYTES // 10**6} MB.")
    manifest = json.loads(_read(archive, MANIFEST, LARGEST_MANIFEST))
    if manifest["version"] > VERSION:
        raise _from_a_newer(file)
    if not is_time(manifest["made"]):
        raise ValueError("it has no date")
    return manifest["made"], manifest["sha256"]


def _read(archive: zipfile.ZipFile, name: str, limit: int) -> bytearray:
    """A header can lie about the size, so the bytes are counted as they come."""
    # zipfile unpacks the other methods without any limit.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is not deflated")
    content = bytearray()
    with archive.open(name) as entry:
        while chunk := entry.read(_CHUNK):
            content += chunk
            if len(content) > limit:
                raise ValueError(f"{name} is too large")
    return content


def _is_kept(name: str) -> bool:
    path = PurePosixPath("/", name)
    plain = str(path) == f"/{name}" and ".." not in path.parts and not {"\\", ":", "\0"} & set(name)
    return plain and any(path.match(f"/{pattern}") for pattern in KEPT)


def _from_a_newer(file: Path) -> UserError:
    return UserError(f"{file.name} is from a newer dicetray. Upgrade this one first.")
