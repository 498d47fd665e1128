"""Writing a file so that a kill or a power cut leaves the old one or the new one, whole."""

import contextlib
import os
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from secrets import token_hex

from firmware.errors import UserError


def write_whole(path: Path, content: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(content)


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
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


def remove_drafts(folder: Path, name: str = "*") -> None:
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
