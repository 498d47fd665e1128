"""The parts of `vision.tracker`."""
