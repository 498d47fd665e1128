"""One zip file for a bug report. No password goes into it, and no name of a player, table or user."""

import contextlib
import platform
import re
import socket
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import Field, fields, replace
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from firmware import log
from firmware.doctor.finding import Finding
from firmware.errors import UserError
from firmware.store import clips
from firmware.store.calibration_file import CALIBRATION_FILE, stored_calibration
from firmware.store.database import FILE_NAME
from firmware.store.files import atomic_path, refuse_other_file
from firmware.store.repair import open_games
from firmware.store.settings_file import SETTINGS_FILE, load_settings
from firmware.table.seat_names import is_guest
from hardware.camera_source import without_addresses
from hardware.settings import Settings
from vision.calibration import CalibrationError

HIDDEN = "(hidden)"
MOST_PICTURE_BYTES = 20_000_000  # bytes of the newest clips, and again of pictures: what an e-mail takes
_MISTAKE = re.compile(rf"({re.escape(SETTINGS_FILE)}, line \d+).*")  # the rest may quote a password


def write_report(data: Path, file: Path, findings: Iterable[Finding], *, uncut: bool = False) -> list[str]:
    """Returns what it holds: its files and folders. `uncut` adds pictures of more than the tray."""
    refuse_other_file(file)
    try:
        with atomic_path(file) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            settings = _settings(data)
            texts = {"versions.txt": _versions(), "doctor.txt": "".join(f"{each}\n" for each in findings)}
            for path in sorted((data / log.FOLDER).glob("*.log*")):
                with contextlib.suppress(OSError):
                    texts[path.relative_to(data).as_posix()] = path.read_text("utf-8", errors="replace")
            censor = _censor(data, settings)
            for name, text in texts.items():
                archive.writestr(name, censor(text))
            archive.writestr("settings.txt", "".join(_listed_settings(settings)))
            with contextlib.suppress(CalibrationError):  # the doctor's findings say so
                if calibration := stored_calibration(data):  # a hash would let a password be guessed
                    archive.writestr(CALIBRATION_FILE, replace(calibration, source="").to_json())
            _add_pictures(archive, data, uncut)
            return list(dict.fromkeys(name.split("/")[0] for name in archive.namelist()))
    except OSError as error:
        raise UserError(f"No report was made. {error.filename}: {error.strerror}.") from error


def count_uncut(data: Path) -> int:
    """The clips and pictures that a report leaves out unless it is asked for them."""
    stored = clips.stored_clips(data) | clips.stored_corrections(data)
    return sum(not cut for cut in stored.values())


def _add_pictures(archive: zipfile.ZipFile, data: Path, uncut: bool) -> None:
    videos, pictures = (
        list(_within_limit(path for path, cut in stored.items() if cut or uncut))
        for stored in (clips.stored_clips(data), clips.stored_corrections(data))
    )
    for path in (*videos, *pictures):
        with contextlib.suppress(FileNotFoundError):  # the tray drops the oldest
            archive.writestr(path.relative_to(data).as_posix(), path.read_bytes())
    if labels := clips.labels_of(videos, data / clips.LABELS):
        archive.writestr(clips.LABELS, "".join(f"{line}\n" for line in labels))


def _versions() -> str:
    packages = sorted({f"{each.name} {each.version}" for each in metadata.distributions()}, key=str.lower)
    return "\n".join([platform.platform(), f"Python {platform.python_version()}", *packages, ""])


def _settings(data: Path) -> Settings:
    try:
        return load_settings(data)
    except UserError:  # the doctor's findings give the line
        return Settings()


def _each_setting(settings: Settings) -> Iterator[tuple[str, Field[Any], Any]]:
    for section in fields(settings):
        values = getattr(settings, section.name)
        for setting in fields(values):
            yield section.name, setting, getattr(values, setting.name)


def _is_private(setting: Field[Any], value: object) -> bool:
    """Any text that the owner made up, a webcam's number aside."""
    if not isinstance(value, str) or value == setting.default or setting.metadata["allowed"]:
        return False
    return setting.metadata["secret"] or not (setting.name == "source" and value.isdecimal())


def _listed_settings(settings: Settings) -> Iterator[str]:
    for section, setting, value in _each_setting(settings):
        yield f"{section}.{setting.name} = {HIDDEN if _is_private(setting, value) else repr(value)}\n"


def _censor(data: Path, settings: Settings) -> Callable[[str], str]:
    """The log is written without names. This is for those that an error's message has quoted."""
    private = {socket.gethostname(), *_players(data)}
    with contextlib.suppress(RuntimeError):
        private.add(str(Path.home()).rstrip("/"))
    for _, setting, value in _each_setting(settings):
        if _is_private(setting, value):
            private.add(value)
            with contextlib.suppress(ValueError):
                url = urlsplit(value)
                private |= {url.hostname or "", url.username or "", url.password or ""}
    words = sorted(filter(None, private - {"dicetray"}), key=len, reverse=True)
    pattern = re.compile("|".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words) or "(?!)", re.I)
    return lambda text: pattern.sub(HIDDEN, without_addresses(_MISTAKE.sub(r"\1", text)))


def _players(data: Path) -> set[str]:
    with contextlib.suppress(UserError, OSError):
        if (data / FILE_NAME).exists():
            with open_games(data) as store:
                return {name for game in store for name in game.played.players if not is_guest(name)}
    return set()


def _within_limit(paths: Iterable[Path]) -> Iterator[Path]:
    room = MOST_PICTURE_BYTES
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            if (room := room - path.stat().st_size) >= 0:
                yield path
