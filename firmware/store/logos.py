"""What each logo on the house's dice is worth, in `logos.json`. A running tray notices any change to it."""

from pathlib import Path

from firmware.errors import UserError
from firmware.store.files import write_atomic
from vision.logos import Logos, LogosError

FILE_NAME = "logos.json"


def load_logos(data: Path) -> Logos:
    path = data / FILE_NAME
    try:
        return Logos.from_json(path.read_bytes())
    except FileNotFoundError:
        return Logos()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}") from error
    except LogosError as error:
        raise UserError(f"{path} {error}") from error


def save_logos(data: Path, logos: Logos) -> None:
    """Save `Logos()` to forget them all."""
    try:
        write_atomic(data / FILE_NAME, logos.to_json().encode())
    except OSError as error:
        raise UserError(f"{data / FILE_NAME} cannot be written: {error.strerror}") from error
