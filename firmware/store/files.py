"""Files in the data folder: written atomically, locked, and kept in numbered series."""

import contextlib
import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout

from firmware.errors import UserError

LONGEST_WAIT = 3600.0  # seconds


def write_atomic(path: Path, content: bytes, *, private: bool = False) -> None:
    with atomic_path(path) as draft:
        if private:
            draft.chmod(0o600)
        draft.write_bytes(content)


def file_version(path: Path) -> object:
    """Differs once the file has been changed or replaced."""
    with contextlib.suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


@contextlib.contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes the place and permissions of `path` if the block ends well."""
    real = Path(os.path.realpath(path))  # a link stays a link
    draft = real.with_name(f".{real.name[:100]}.{token_hex(4)}.new")
    try:
        draft.touch()
        with contextlib.suppress(OSError):
            shutil.copymode(real, draft)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(real)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    sync_folder(real.parent)


def remove_temporaries(folder: Path, name: str = "*") -> None:
    """Those that a kill left behind. Call it only when nothing else is writing there."""
    for draft in folder.glob(f".{name}.*.new"):
        draft.unlink()


def refuse_other_file(file: Path) -> None:
    """A zip may take the place of an older zip, but of no other file: a slip must not cost the games."""
    if file.is_dir():
        raise UserError(f"{file} is a folder. Name a file, such as {file / 'dicetray.zip'}.")
    if file.exists() and (not file.is_file() or (file.stat().st_size and not zipfile.is_zipfile(file))):
        raise UserError(f"{file} is there already, and is not a zip file. Choose another name.")


def sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextlib.contextmanager
def exclusive_use(data: Path) -> Iterator[None]:
    """Keeps a second tray off a data folder that one is using."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(data / "tray.lock", timeout=0))
        except Timeout:
            raise UserError(
                f"Another dicetray is already using {data}. Stop it, or name another folder with --data."
            ) from None
        except OSError:
            pass  # the folder cannot be written, so neither copy could harm it; the store will warn
        yield


def replacing_games(data: Path) -> FileLock:
    """Held while the database is made, salvaged or restored."""
    return FileLock(data / "games.lock", LONGEST_WAIT)


def restoring(data: Path) -> FileLock:
    """Held while the folder is restored or backed up."""
    return FileLock(data / "restore.lock", LONGEST_WAIT)


@dataclass(frozen=True)
class Series:
    """Files that are ordered by number, since a Pi's clock cannot be trusted to."""

    folder: str
    pattern: str  # of their names, with the number as its group
    template: str  # for the next name

    def newest_first(self, data: Path) -> list[Path]:
        return [path for _, path in sorted(self._numbered(data), reverse=True)]

    def next_file(self, data: Path, ending: str = "") -> Path:
        (data / self.folder).mkdir(parents=True, exist_ok=True)
        last, _ = max(self._numbered(data), default=(0, None))
        return data / self.folder / (self.template.format(last + 1) + ending)

    def _numbered(self, data: Path) -> list[tuple[int, Path]]:
        paths = (data / self.folder).glob("*")
        return [(int(match[1]), path) for path in paths if (match := re.fullmatch(self.pattern, path.name))]


DAILY = Series("backups", r"daily-([0-9]+)\.zip", "daily-{}.zip")
BEFORE_RESTORE = Series("replaced", r"before-restore-([0-9]+)\.zip", "before-restore-{}.zip")
