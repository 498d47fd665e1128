"""Reads `settings.toml` from the data folder."""

from pathlib import Path

from firmware.errors import UserError
from games import GameError
from games.records.text import decode_text
from hardware.settings import Settings, SettingsError, parse_settings

SETTINGS_FILE = "settings.toml"
_LARGEST_FILE = 64 * 1024


def load_settings(data: Path) -> Settings:
    """The settings in a data folder, or the defaults if it has none."""
    try:
        return parse_settings(settings_text(data))
    except SettingsError as error:
        raise UserError(f"{data / SETTINGS_FILE}, {error}") from error


def settings_text(data: Path) -> str:
    path = data / SETTINGS_FILE
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > _LARGEST_FILE:
        raise UserError(f"{path} is too large for settings: the limit is {_LARGEST_FILE // 1024} KiB")
    try:
        return decode_text(content)
    except GameError as error:
        raise UserError(f"{path} is not plain text: save it as UTF-8 text") from error
