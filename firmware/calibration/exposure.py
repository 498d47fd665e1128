"""Choosing the camera's exposure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace

import numpy as np

from hardware.camera import Exposure, Picture
from hardware.settings import CameraSettings
from vision.scene import Die

_QUIET_GAIN = 4.0  # more than this is noisy, so a longer time is tried first
_HIGHEST_GAIN = 16.0
_SHORTEST_MICROSECONDS = 100
_CLIPPED = 250
_DIMMING, _MOST_DIMMINGS = 0.7, 6


def scaled(exposure: Exposure, factor: float, settings: CameraSettings) -> Exposure:
    """`factor` times as bright, and for whole flickers of the mains where there is little enough light."""
    flicker = 500_000 / settings.mains_hz
    wanted = exposure.microseconds * exposure.gain * factor
    most_flickers = max(1, int(1_000_000 / settings.fps / flicker))
    flickers = min(most_flickers, int(np.ceil(wanted / flicker / _QUIET_GAIN)))
    microseconds = max(_SHORTEST_MICROSECONDS, min(wanted, flickers * flicker))
    gain = min(max(wanted / microseconds, 1.0), _HIGHEST_GAIN)
    return replace(exposure, microseconds=round(microseconds), gain=gain)


def ever_dimmer(automatic: Exposure, settings: CameraSettings) -> Iterator[Exposure]:
    """The exposures to try in turn, until the dice are not burnt out."""
    exposure = automatic
    for dimmings in range(_MOST_DIMMINGS + 1):
        yield (exposure := scaled(exposure, _DIMMING if dimmings else 1.0, settings))


def top_face(picture: Picture, die: Die) -> Picture:
    """The middle of it, which is within the face however the die is turned."""
    half = die.size * 0.35
    left, top = max(0, round(die.x - half)), max(0, round(die.y - half))
    return picture[top : round(die.y + half) + 1, left : round(die.x + half) + 1]


def burnt_out(picture: Picture, dice: Sequence[Die]) -> bool:
    """Left to itself a camera exposes for the dark felt, and the white of the dice eats into their pips."""
    return any((top_face(picture, die).max(axis=2) >= _CLIPPED).mean() > 0.25 for die in dice)


def to_stored(exposure: Exposure | None) -> dict[str, float]:
    controls = asdict(exposure) if exposure else {}
    return {name: value for name, value in controls.items() if value is not None}


def from_stored(controls: Mapping[str, float]) -> Exposure | None:
    if controls.get("microseconds", 0) <= 0 or controls.get("gain", 0) <= 0:
        return None
    optional = (controls.get(name) for name in ("red_gain", "blue_gain", "dioptres"))
    return Exposure(round(controls["microseconds"]), controls["gain"], *optional)
