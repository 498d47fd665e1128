"""Setting a tray up: its settings file, and the calibration of its camera."""
