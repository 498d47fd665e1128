"""Joins camera, buttons, table flow, store and display into the running tray."""
