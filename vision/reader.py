"""From a picture to its dice: find candidates, look at each, and judge what was seen."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.classifier import Classifier, Face, View, add_logit
from vision.context import rescored
from vision.detector import WORKING_EDGE, Candidate, Detector, at_known_size, regions_of
from vision.ink import descriptor_of, straightened
from vision.layout import Box
from vision.logos import Logos
from vision.neighbours import likely_dice, neighbours
from vision.network import MODEL_FOLDER, Network
from vision.pips import with_second_opinion
from vision.pyramid import Pyramid
from vision.scene import Reading
from vision.verdict import (
    IS_A_DIE,
    MAY_BE_A_DIE,
    NO_DOUBT,
    NO_PIPS,
    beyond_doubt,
    judge,
    may_be_a_die,
    suppress_duplicates,
)

_ONE_VIEW = [View()]
_AUGMENTATIONS = [
    View(1, 0, True),
    View(1.25, 2),
    View(1.12, 9),
    View(0.9, -9),
    View(stretch=1.12),
    View(mirrored=True, stretch=0.89),
]
_WORTH_CLASSIFYING, _LIKED = 0.01, 0.5  # the chance of a die, and the detector's score
_ONE_OR_SIX = np.array([0.5, 0, 0, 0, 0, 0.5])
_KNOWN_LOGO = 4.0  # log odds that it is a die
_SECOND_LOOKS = 0.62, 0.86  # these shares of the dice's size show them to the detector at 17 and 12 pixels
# A die that fills this share of the picture has plain pips. From far enough off, much else is like one.
_GIANT, _BLURRED_GIANT = 0.25, -2.5
_CLOSER, _EXPLAINS = 1.5, 0.97  # a place is looked at so much closer, unless it has this chance of a die
_KEEN_SCORE, _MOST_SECOND, _LEAST_SECOND = 0.1, 12, 0.4  # detector's score, candidates, and chance of a die
_SMALLEST_SHARE = 1 / 100  # of a photo's longer side: smaller dice are not looked for
_FAINTEST_EDGE = 8.0  # pixels at which the detector is shown those, and below which no die is listed
ENOUGH_PIXELS = 1900  # along the longer side, to read the smallest of those
_THUMBNAIL, _PANORAMA = 480, 2.5  # pixels along the longer side, and how many times the shorter that is


class Reader:
    """Not for two threads at once."""

    def __init__(self, folder: Path = MODEL_FOLDER, logos: Logos | None = None) -> None:
        self.logos = logos or Logos()  # may be replaced at any time, from any thread
        self.folder = folder
        self.motion_network = Network(folder / "motion.onnx")
        self.detector = Detector(folder)
        self.classifier = Classifier(folder)
        self.fast_classifier = Classifier(folder, "fast_classifier")

    @property
    def network_runs(self) -> int:
        stages = self.detector, self.fast_classifier, self.classifier
        return self.motion_network.runs + sum(stage.network.runs for stage in stages)

    def read(
        self, picture: Array, die_size: float | None = None, within: Box | None = None, shrunk: int = 1
    ) -> Reading:
        """Read a BGR picture. Give `die_size`, in pixels, for a tray seen from above: it is much quicker.

        If the picture was `shrunk` as it was loaded, all lengths are those of the original.
        """
        pyramid = Pyramid(picture, shrunk)
        faces = (
            self._search(pyramid, within) if die_size is None else self._in_tray(pyramid, die_size, within)
        )
        reading = judge(suppress_duplicates(faces), pyramid)
        if not reading.dice and die_size is None and within is None:
            return Reading((), _why_not_empty(pyramid, faces, reading.problem))
        return reading

    def faces_in(
        self, pyramid: Pyramid, die_size: float | None, within: Box | None, hints: Sequence[Candidate] = ()
    ) -> list[Face]:
        """All that may be a die. `hints` are places to look at, whatever the detector says."""
        if die_size is None:
            return suppress_duplicates(self._search(pyramid, within))
        return suppress_duplicates(self._in_tray(pyramid, die_size, within, hints))

    def _in_tray(
        self, pyramid: Pyramid, size: float, within: Box | None, hints: Sequence[Candidate] = ()
    ) -> list[Face]:
        """At the one size, and then more closely at whatever bold thing that leaves unexplained."""
        regions = regions_of(pyramid, size, within)
        candidates = at_known_size(self.detector.find_among(pyramid, size, regions.busy()), size)
        faces = [face for face in self.examine(pyramid, candidates, quick=True) if face]
        dice = [face for face in faces if face.objectness >= _EXPLAINS]
        left = regions.unexplained((die.x, die.y, die.size) for die in dice)
        faces += self._others(pyramid, self.detector.find_among(pyramid, size, left, _CLOSER), dice)
        faces += self._others(pyramid, hints, [face for face in faces if face.objectness >= IS_A_DIE])
        faces = self._with_neighbours(pyramid, faces + self._suspects(pyramid, candidates, faces, size))
        return faces if all(map(beyond_doubt, faces)) else rescored(faces)

    def _search(self, pyramid: Pyramid, within: Box | None) -> list[Face]:
        """At every size, and then again, more keenly, at the size of the dice that were found."""
        longer = max(pyramid.width, pyramid.height)
        # The detector sees dice somewhat smaller than those that it is asked for.
        first = max(WORKING_EDGE, longer * _SMALLEST_SHARE * WORKING_EDGE / _FAINTEST_EDGE)
        candidates = self.detector.find(pyramid, first, longer, within=within)
        faces = [face for face in self.examine(pyramid, candidates, quick=False) if face]
        dice = [face for face in suppress_duplicates(faces) if face.objectness >= IS_A_DIE]
        usual = statistics.median(face.size for face in dice) if dice else longer / 12
        for share in _SECOND_LOOKS:
            size = max(usual * share, WORKING_EDGE)
            faces += self._others(pyramid, self.detector.find(pyramid, size, size, _KEEN_SCORE, within), dice)
        return rescored(self._with_neighbours(pyramid, faces))

    def _with_neighbours(self, pyramid: Pyramid, faces: list[Face]) -> list[Face]:
        """Along each row of dice that touch, from any one that was found."""
        settled: list[Face | Candidate] = [face for face in faces if face.objectness >= _EXPLAINS]
        new = [face for face in faces if face.objectness >= IS_A_DIE and face.counted]
        while places := neighbours(pyramid, new, settled):
            likely = likely_dice(self.examine(pyramid, places, quick=False), new)
            new = [face for face in likely if face.objectness >= MAY_BE_A_DIE]
            faces, settled = faces + likely, [*settled, *places]
        return faces

    def _suspects(
        self, pyramid: Pyramid, found: Sequence[Candidate], faces: Sequence[Face], size: float
    ) -> list[Face]:
        """What the detector liked, and has plain pips at the very size of the dice, is not passed over."""
        kept = [face for face in faces if face.objectness >= MAY_BE_A_DIE]
        left = [one._replace(size=size) for one in _clear_of(kept, found) if one.score > _LIKED]
        counted = (self._counted(pyramid, face) for face in self.classifier.look(pyramid, left, _ONE_VIEW))
        return [
            replace(face, objectness=max(face.objectness, MAY_BE_A_DIE)) for face in counted if face.counted
        ]

    def _others(self, pyramid: Pyramid, candidates: Sequence[Candidate], dice: Sequence[Face]) -> list[Face]:
        """What a second search adds to `dice`."""
        seen = self.examine(pyramid, _clear_of(dice, candidates)[:_MOST_SECOND], quick=False)
        return [face for face in seen if face and face.objectness >= _LEAST_SECOND]

    def examine(self, pyramid: Pyramid, candidates: Sequence[Candidate], quick: bool) -> list[Face | None]:
        """A face for each candidate that may be one. If `quick`, the fast classifier looks first."""
        first = self.fast_classifier.look(pyramid, candidates, _ONE_VIEW) if quick else []
        # The small network and the count overlook the same worn pip, so each must be sure by itself.
        likely = {
            at: self._counted(pyramid, one)
            for at, one in enumerate(first)
            if one.objectness > IS_A_DIE and one.values.max() > NO_DOUBT
        }
        plain = {at: face for at, face in likely.items() if _is_plain(face)}
        rest = iter(self._classify(pyramid, [one for at, one in enumerate(candidates) if at not in plain]))
        return [plain.get(at) or next(rest) for at in range(len(candidates))]

    def _classify(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> list[Face | None]:
        faces = [
            self._counted(pyramid, face) if face.objectness >= _WORTH_CLASSIFYING else None
            for face in self.classifier.look(pyramid, candidates, _ONE_VIEW)
        ]
        again = {
            at: Candidate(face.x, face.y, face.size, candidates[at].score)
            for at, face in enumerate(faces)
            if face and not _is_plain(face)
        }
        for at, face in zip(
            again, self.classifier.look(pyramid, list(again.values()), _AUGMENTATIONS), strict=True
        ):
            faces[at] = self._counted(pyramid, face)
        return [face and self._with_descriptor(pyramid, face) for face in faces]

    def _counted(self, pyramid: Pyramid, face: Face) -> Face:
        face = with_second_opinion(face, straightened(pyramid, face))
        if face.size < _FAINTEST_EDGE:  # each pip is one pixel
            return replace(face, objectness=min(face.objectness, MAY_BE_A_DIE))
        if face.counted is None and face.size > _GIANT * min(pyramid.width, pyramid.height):
            return replace(face, objectness=add_logit(face.objectness, _BLURRED_GIANT))
        return face

    def _with_descriptor(self, pyramid: Pyramid, face: Face) -> Face:
        if face.pipless <= NO_PIPS:
            return face
        return self.valued(replace(face, values=_ONE_OR_SIX, look=descriptor_of(straightened(pyramid, face))))

    def valued(self, face: Face) -> Face:
        """A face without pips is worth what the owner has said. Until then it is a guess."""
        if face.look and face.pipless > NO_PIPS and (worth := self.logos.worth(face.look)):
            objectness = (
                add_logit(face.objectness, _KNOWN_LOGO) if self.logos.recall(face.look) else face.objectness
            )
            return replace(face, objectness=objectness, values=np.eye(6)[worth - 1], pipless=0.0)
        return face


def _clear_of(dice: Sequence[Face], candidates: Sequence[Candidate]) -> list[Candidate]:
    return [
        found
        for found in candidates
        if all(math.hypot(found.x - die.x, found.y - die.y) > 0.6 * die.size for die in dice)
    ]


def _is_plain(face: Face) -> bool:
    """One look will do if it leaves no doubt, and the pips agree."""
    return face.counted is not None and beyond_doubt(face)


def _why_not_empty(pyramid: Pyramid, rejected: Sequence[Face], doubt: str | None) -> str | None:
    """People seldom ask about a photo with no dice in it, so it takes less to doubt that there are none."""
    shorter, longer = sorted((pyramid.width, pyramid.height))
    if longer < _THUMBNAIL:
        return "The picture is too small to show that there are no dice"
    if doubt := doubt or may_be_a_die([face for face in rejected if face.counted]):
        return doubt
    return "The picture is too long to find small dice in: crop it" if longer > _PANORAMA * shorter else None
