"""Starts a tray: picks its parts, real, virtual or none, and runs it."""
