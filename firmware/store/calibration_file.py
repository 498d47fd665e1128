"""The calibration in the data folder. It names a stream by a hash, as the address may hold a password."""

import contextlib
import hashlib
import re
from dataclasses import replace
from pathlib import Path

from firmware.store.files import write_atomic
from hardware.camera import is_stream
from vision.calibration import Calibration, CalibrationError

CALIBRATION_FILE = "calibration.json"

# Version 0.2.0 stored an address with these replaced, so a changed login has always kept the calibration.
_LOGIN = re.compile(r"(?<=://).*@", re.DOTALL)
_CREDENTIAL = re.compile(r"((?:pass|pw|token|key|auth|secret)\w*=)[^&;]*", re.IGNORECASE)


def load_calibration(data: Path, source: str) -> Calibration | None:
    """None if this camera has not been calibrated. Raises CalibrationError."""
    calibration = stored_calibration(data)
    return calibration if calibration and calibration.source == _camera_key(source) else None


def stored_calibration(data: Path) -> Calibration | None:
    """Of whichever camera. An address in an older file is replaced by its hash. Raises CalibrationError."""
    try:
        calibration = Calibration.from_json((data / CALIBRATION_FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise CalibrationError(f"The calibration cannot be read: {error.strerror}.") from error
    if is_stream(calibration.source):
        with contextlib.suppress(OSError):
            save_calibration(data, calibration)
    return replace(calibration, source=_camera_key(calibration.source))


def save_calibration(data: Path, calibration: Calibration) -> None:
    """A power cut leaves the old file or the new one, whole."""
    data.mkdir(parents=True, exist_ok=True)
    stored = replace(calibration, source=_camera_key(calibration.source))
    write_atomic(data / CALIBRATION_FILE, stored.to_json().encode())


def _camera_key(source: str) -> str:
    """The hash is a slow one, as the rest of an address is easy to guess."""
    if not is_stream(source):
        return source.lower()
    address = _CREDENTIAL.sub(r"\1•••", _LOGIN.sub("•••@", source)).lower().encode(errors="replace")
    return f"scrypt:{hashlib.scrypt(address, salt=b'dicetray camera', n=2**14, r=8, p=1, dklen=16).hex()}"
