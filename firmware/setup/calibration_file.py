import os
from pathlib import Path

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
    draft = data / f"{CALIBRATION_FILE}.new"
    with draft.open("w", encoding="utf-8") as file:
        file.write(calibration.to_json())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(data / CALIBRATION_FILE)
    if os.name == "posix":  # elsewhere a folder cannot be opened
        folder = os.open(data, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
