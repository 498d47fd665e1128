"""The same picture as Frozen's: a selected unfreezing shows as the dice leaving the row."""

from firmware.screens.pictures.frozen import draw

__all__ = ["draw"]
