"""From a picture to all that may be a top face. The plainer a face is, the less work it gets."""

import math
import statistics
from collections.abc import Sequence
from pathlib import Path

from vision.classifier import Classifier, Face, View
from vision.detector import WORKING_EDGE, Candidate, Detector, at_known_size, regions_of
from vision.layout import Box
from vision.neighbours import likely_dice, neighbours
from vision.pips import with_counts
from vision.pyramid import Pyramid
from vision.verdict import IS_A_DIE, LIKELY_A_DIE, beyond_doubt, suppress_duplicates

_ONE_VIEW = [View()]
_AUGMENTATIONS = [
    View(1, 0, True),
    View(1.25, 2),
    View(1.12, 9),
    View(0.9, -9),
    View(stretch=1.12),
    View(mirrored=True, stretch=0.89),
]
_HOPELESS = 0.01  # the rough chance of a die, under which a face gets no second look
_SECOND_LOOKS = 0.62, 0.86  # these shares of the dice's size show them to the detector at 17 and 12 pixels
_SETTLED = 0.1  # die edges
_CLOSER = 1.5  # what no die explains is looked at so much closer
_KEEN_SCORE, _MOST_SECOND = 0.1, 12  # the detector's score, and candidates
_SMALLEST_SHARE = 1 / 76  # of a photo's longer side: the die size for which the first scan is made


class Cascade:
    def __init__(self, folder: Path) -> None:
        self.detector = Detector(folder)
        self.classifier = Classifier(folder)
        self.fast_classifier = Classifier(folder, "fast_classifier")

    def faces(
        self, pyramid: Pyramid, die_size: float | None, within: Box | None, hints: Sequence[Candidate] = ()
    ) -> list[Face]:
        """The best first. `hints` are places in a tray to look at, whatever the detector says."""
        faces = self._in_tray(pyramid, die_size, within, hints) if die_size else self._search(pyramid, within)
        return suppress_duplicates(self._with_neighbours(pyramid, faces))

    def _in_tray(
        self, pyramid: Pyramid, size: float, within: Box | None, hints: Sequence[Candidate]
    ) -> list[Face]:
        """At the one size, and then more closely at whatever bold thing that leaves unexplained."""
        regions = regions_of(pyramid, size, within)
        candidates = at_known_size(self.detector.find_among(pyramid, size, regions.busy()), size)
        faces = self._quickly(pyramid, candidates)
        left = regions.unexplained((die.x, die.y, die.size) for die in faces if die.objectness > LIKELY_A_DIE)
        faces += self._others(pyramid, self.detector.find_among(pyramid, size, left, _CLOSER), faces)
        # The detector can mistake a die's size, and the classifier then sees none.
        liked = [one._replace(size=size) for one in candidates if one.score > IS_A_DIE and one.size != size]
        dice = [face for face in faces if face.objectness > IS_A_DIE]
        return faces + self._others(pyramid, [*hints, *liked], dice)

    def _search(self, pyramid: Pyramid, within: Box | None) -> list[Face]:
        """At every size, and then again, more keenly, at the size of the dice that were found."""
        longer = max(pyramid.width, pyramid.height)
        first = max(WORKING_EDGE, longer * _SMALLEST_SHARE)
        faces = self.examine(pyramid, self.detector.find(pyramid, first, longer, within=within))
        sizes = [face.size for face in suppress_duplicates(faces) if face.objectness > LIKELY_A_DIE]
        for share in _SECOND_LOOKS:
            size = max(statistics.median(sizes or [longer / 12]) * share, WORKING_EDGE)
            faces += self._others(
                pyramid, self.detector.find(pyramid, size, size, _KEEN_SCORE, within), faces
            )
        return faces

    def _with_neighbours(self, pyramid: Pyramid, faces: list[Face]) -> list[Face]:
        """Along each row of dice that touch, from any one that was found."""
        tried: list[Candidate] = []
        new = [face for face in faces if face.objectness > (IS_A_DIE if face.counted else LIKELY_A_DIE)]
        while places := neighbours(
            pyramid, new, [one for one in faces if one.objectness > LIKELY_A_DIE], tried
        ):
            new = likely_dice(self.examine(pyramid, places), new)
            faces, tried = faces + new, tried + places
        return faces

    def _others(self, pyramid: Pyramid, candidates: Sequence[Candidate], faces: Sequence[Face]) -> list[Face]:
        """What a second search adds to `faces`."""
        new = [one for one in candidates if not any(_is_covered(one, face) for face in faces)]
        return self.examine(pyramid, new[:_MOST_SECOND])

    def _quickly(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Face]:
        """The fast classifier settles the plain faces, and the rest are examined."""
        plain, rest = _plain(pyramid, self.fast_classifier.look(pyramid, candidates, _ONE_VIEW))
        return plain + self.examine(pyramid, [candidates[at] for at in rest])

    def examine(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Face]:
        """A face for each candidate that may be one."""
        first = self.classifier.look(pyramid, candidates, _ONE_VIEW)
        first = suppress_duplicates(list(filter(_is_hopeful, first)))
        faces, rest = _plain(pyramid, first)
        again = [first[at] for at in rest]
        seen = list(zip(again, self._closely(pyramid, again), strict=True))
        faces += [now for was, now in seen if not _is_off_centre(was, now)]
        return faces + self._closely(pyramid, [now for was, now in seen if _is_off_centre(was, now)])

    def _closely(self, pyramid: Pyramid, faces: Sequence[Face]) -> list[Face]:
        places = [Candidate(face.x, face.y, face.size, face.detected) for face in faces]
        return with_counts(pyramid, self.classifier.look(pyramid, places, _AUGMENTATIONS))


def _plain(pyramid: Pyramid, faces: Sequence[Face]) -> tuple[list[Face], list[int]]:
    """Those that need no closer look, and the indices of the rest.

    A network and the count overlook the same worn pip, so each must be sure by itself.
    """
    likely = {at: face for at, face in enumerate(faces) if beyond_doubt(face)}
    counted = zip(likely, with_counts(pyramid, list(likely.values())), strict=True)
    plain = {at: face for at, face in counted if _agrees(face)}
    return list(plain.values()), [at for at in range(len(faces)) if at not in plain]


def _is_hopeful(face: Face) -> bool:
    """Packed dice may be taken for dominoes, but they still show a plain value."""
    return bool(face.objectness > _HOPELESS or min(face.detected, face.values.max()) > IS_A_DIE)


def _is_off_centre(was: Face, now: Face) -> bool:
    """So it most often is if the count differs, or fails while the face is still moving from look to look."""
    has_moved = math.hypot(now.x - was.x, now.y - was.y) > _SETTLED * now.size
    if now.counted is None:
        return has_moved and now.objectness > LIKELY_A_DIE
    return now.objectness > IS_A_DIE and not _agrees(now)


def _is_covered(found: Candidate, face: Face) -> bool:
    """It is on a die, or is a face that has been looked at."""
    apart = math.hypot(found.x - face.x, found.y - face.y) / face.size
    return (
        apart < 0.6 if face.objectness > LIKELY_A_DIE else apart < 0.2 and 0.8 < found.size / face.size < 1.25
    )


def _agrees(face: Face) -> bool:
    """Whether the count agrees with the classifier."""
    return face.counted == face.value
