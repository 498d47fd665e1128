"""Finds felt and rail in a picture, stores what it found, and notices when that stops being true."""

from vision.calibration.calibration import Calibration, CalibrationError
from vision.calibration.monitor import Monitor, TrayStatus
from vision.calibration.survey import FEWEST_DICE, Survey

__all__ = ["FEWEST_DICE", "Calibration", "CalibrationError", "Monitor", "Survey", "TrayStatus"]
