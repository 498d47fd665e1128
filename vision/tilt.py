"""How a flat die leans at each place in the picture, learnt from dice that lay flat."""

from collections.abc import Iterable, Sequence

import numpy as np

from vision.arrays import Array
from vision.layout import Tilt
from vision.scene import Die

_FEWEST = 3  # dice, before most of them can be trusted to lie flat
_WIDE_LENS = 0.75  # focal length in longer sides of the picture
_LENSES = 0, 0.4, 0.8, 1.2  # how much of that lens's splay a camera may have


def tilts_of(dice: Iterable[Die], width: int) -> tuple[Tilt, ...]:
    """Of those that lie flat."""
    return tuple(
        (round(die.x / width, 4), round(die.y / width, 4), round(die.tilt[0], 3), round(die.tilt[1], 3))
        for die in dice
        if die.tilt and not die.doubt
    )


def splay(places: Array, size: tuple[int, int]) -> Array:
    """Under a wide lens that looks straight down, flat dice at these pixels point away from the middle."""
    offsets = places - np.array(size) / 2
    return offsets / np.hypot(np.linalg.norm(offsets, axis=-1, keepdims=True), _WIDE_LENS * max(size))


def flat_tilts(seen: Sequence[Tilt], known: Sequence[Tilt], size: tuple[int, int]) -> list[Array | None]:
    """For each of `seen`, the tilt of a flat die there, by the view and the lens that suit most dice."""
    if len(seen) + len(known) < _FEWEST:
        return [None] * len(seen)
    dice = np.array([*seen, *known])
    tilts, wide = dice[:, 2:], splay(dice[:, :2] * size[0], size)
    splays = np.multiply.outer(_LENSES, wide)
    fits = splays + np.median(tilts - splays, 1, keepdims=True)
    return list(fits[np.linalg.norm(tilts - fits, axis=2).sum(1).argmin(), : len(seen)])
