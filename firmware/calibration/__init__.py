"""Calibrating the camera with the person at the tray, and keeping it so."""
