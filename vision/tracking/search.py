"""Where the networks look in a frame, and for dice of what size."""

import itertools
import math
import statistics
from collections.abc import Iterable, Sequence

from vision.faces import Face
from vision.finder import SIZE_RANGE, WORKING_EDGE, Candidate, alike_in_size, at_known_size
from vision.layout import Layout
from vision.neighbours import fellows, neighbours
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Place
from vision.verdict import beyond_doubt, distinct

_SMALLEST, _USUAL = 1 / 72, 1 / 24  # dice of unknown size, as shares of the picture's longer side
_LARGEST = 0.6  # of its shorter side
_ZOOMS = 1, 0.8  # the finder overlooks different dice at different scales
# The finder's scores. Having tumbled is better evidence of being a die than any that it gives.
_KEEN_SCORE, _SOME_SCORE, LIKELY, TUMBLED = 0.1, 0.4, 0.6, 0.95
_GIANT = 2.5  # times the size of a die
_MOST_KEEN = 4  # candidates at each place


class Search:
    """Lengths are pixels of the whole frame."""

    def __init__(self, reader: Reader, layout: Layout, width: int, height: int) -> None:
        self._reader, self._layout, self._longer = reader, layout, max(width, height)
        self.size_known = layout.die_size is not None
        self.die_size = layout.die_size * width if layout.die_size else self._longer * _USUAL
        self._smallest, self._biggest = 0.0, math.inf  # that a doubtful die may be
        self._zooms = itertools.cycle(_ZOOMS)

    def learn_size(self, dice: Sequence[Face]) -> None:
        if dice:
            self.die_size = statistics.median(die.size for die in dice)
            self._smallest, self._biggest = self.die_size / _GIANT, _GIANT * self.die_size

    def is_likely(self, found: Candidate) -> bool:
        return found.score > LIKELY and found.size > self._smallest

    def everywhere(self, pyramid: Pyramid) -> list[Candidate]:
        tray, zoom = self._layout.bounds(pyramid.width), next(self._zooms)
        if self.size_known:
            found = self._reader.finder.find_in_tray(pyramid, max(zoom * self.die_size, WORKING_EDGE), tray)
            found = at_known_size(found, self.die_size)
        else:
            smallest = max(self._longer * _SMALLEST, WORKING_EDGE) / zoom
            found = self._reader.finder.find(pyramid, smallest, self._longer, within=tray)
        return self._in_tray(found, pyramid)

    def thoroughly(self, pyramid: Pyramid) -> list[Candidate]:
        return [found for _ in _ZOOMS for found in self.everywhere(pyramid)]

    def keenly(self, pyramid: Pyramid, place: Place) -> list[Candidate]:
        """At a place that has changed, for a die of any size, however faint."""
        reach = 2 * place.size
        box = place.x - reach, place.y - reach, place.x + reach, place.y + reach
        smallest = max(next(self._zooms) * place.size / SIZE_RANGE, WORKING_EDGE)
        found = self._reader.finder.find(pyramid, smallest, 1.5 * place.size, _KEEN_SCORE, box)
        near = [one for one in found if max(abs(one.x - place.x), abs(one.y - place.y)) < place.size]
        return self._in_tray([*near[:_MOST_KEEN], as_candidate(place)], pyramid)

    def beside(self, pyramid: Pyramid, dice: Sequence[Face], others: Sequence[Face]) -> list[Face]:
        """What lies square against `dice`, and is none of `others`."""
        return fellows(self.read(pyramid, self._in_tray(neighbours(pyramid, dice, others), pyramid)), dice)

    def read(
        self, pyramid: Pyramid, candidates: Sequence[Candidate], quick: bool = True
    ) -> list[Face | None]:
        faces = self._reader.examine(pyramid, candidates, quick)
        return [face if face and (self._is_usual(face) or beyond_doubt(face)) else None for face in faces]

    def _is_usual(self, face: Face) -> bool:
        if face.look and self.size_known:  # only its size tells a logo from a beer mat
            return bool(alike_in_size(face.size / self.die_size))
        if self.size_known:
            return 1 / SIZE_RANGE < face.size / self.die_size < SIZE_RANGE
        return face.size < self._biggest

    def _in_tray(self, found: Iterable[Candidate], pyramid: Pyramid) -> list[Candidate]:
        return [
            one
            for one in found
            if one.size < _LARGEST * min(pyramid.width, pyramid.height)
            and self._layout.zone_at(one.x / pyramid.width, one.y / pyramid.width)
        ]


def as_candidate(place: Place, score: float = _SOME_SCORE) -> Candidate:
    return Candidate(place.x, place.y, place.size, score)


def whole_dice(faces: Sequence[Face]) -> list[Face]:
    """Each die once, and no giants: from far enough off, a few dice look like the pips of one."""
    plain = [face for face in faces if beyond_doubt(face)]
    return distinct([face for face in faces if not any(_engulfs(face, die) for die in plain)])


def _engulfs(face: Face, die: Face) -> bool:
    return face.size > _GIANT * die.size and math.hypot(face.x - die.x, face.y - die.y) < face.size
