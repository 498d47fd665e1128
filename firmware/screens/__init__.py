"""Draws the table's view as a 320x240 picture. It knows nothing of wires, and keeps no state but caches."""

from firmware.screens.display import draw, warm_up
