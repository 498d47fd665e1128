"""Drivers for the camera, buttons, lamps, piezo and display."""
