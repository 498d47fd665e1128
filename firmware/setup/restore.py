"""Restoring a backup, without taking the tray off the venue board or the broker that it is on."""

import contextlib
from dataclasses import asdict, dataclass
from pathlib import Path

from firmware.errors import UserError
from firmware.setup.settings import SETTINGS_FILE, load_settings
from firmware.store.archive import GAMES, Backup, unpack
from firmware.store.restoring import between_restores, replace_contents
from games import GameError
from games.records.text import decode_text
from hardware.settings import Settings, SettingsError, parse_settings, settings_template
from hardware.settings.editing import edited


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
