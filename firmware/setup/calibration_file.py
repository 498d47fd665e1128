from pathlib import Path

from firmware.store.files import write_whole
from hardware.camera import shown_source
from vision.calibration import Calibration, CalibrationError

CALIBRATION_FILE = "calibration.json"


def load_calibration(data: Path, source: str) -> Calibration | None:
    """None if this camera has not been calibrated. Raises CalibrationError."""
    try:
        calibration = Calibration.from_json((data / CALIBRATION_FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise CalibrationError(f"The calibration cannot be read: {error.strerror}.") from error
    return calibration if calibration.source == shown_source(source).lower() else None


def save_calibration(data: Path, calibration: Calibration) -> None:
    """A power cut leaves the old file or the new one, whole."""
    data.mkdir(parents=True, exist_ok=True)
    write_whole(data / CALIBRATION_FILE, calibration.to_json().encode())
