"""Points by place, with the same average at a table of any size."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

DEFAULT_SCALE = (12.0, 0.0)


@lru_cache(maxsize=256)
def scale_for(scale: tuple[float, ...], size: int) -> tuple[float, ...]:
    """Adds or drops a place at a time, blending neighbours with weights that keep the mean.

    Adding is the degree elevation of a Bézier curve, so the first and last places keep their points.
    Dropping gives each place what it would expect if one more player, of any strength, had been there.
    """
    count, pairs = len(scale), list(enumerate(pairwise(scale), 1))
    if count < size:
        between = ((at * above + (count - at) * below) / count for at, (above, below) in pairs)
        return scale_for((scale[0], *between, scale[-1]), size)
    if count > size:
        blended = (((count - at) * above + at * below) / count for at, (above, below) in pairs)
        return scale_for(tuple(blended), size)
    return scale


@lru_cache(maxsize=4096)
def points_for(scale: tuple[float, ...], places: tuple[int, ...]) -> tuple[float, ...]:
    """Players who tie share the points of the places that they fill."""
    by_place = scale_for(scale, len(places))
    return tuple(fmean(by_place[place : place + places.count(place)]) for place in places)


def shown_points(points: float) -> float:
    """To two decimals, and a whole number without any."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def shown_scale(scale: Sequence[float]) -> list[float]:
    return [shown_points(points) for points in scale]
