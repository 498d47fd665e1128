"""From a picture to its dice: find the faces, weigh them, and judge what was seen."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.cascade import Cascade
from vision.classifier import Face, add_logit
from vision.confidence import ConfidenceModel
from vision.detector import Candidate
from vision.ink import descriptor_of, straightened
from vision.layout import Box
from vision.logos import Logos
from vision.network import MODEL_FOLDER, Network
from vision.pips import contrast
from vision.pyramid import Pyramid
from vision.scene import Reading
from vision.verdict import MAY_BE_A_DIE, NO_PIPS, SURE, judge, may_be_a_die

_ONE_OR_SIX = np.array([0.5, 0, 0, 0, 0, 0.5])
_FAINTEST_EDGE, _FAINTEST_LOGO = 8.0, 0.15  # pixels, and contrast, under which a face shows nothing
_SUSPECT = 0.03  # the chance of a die from which plain pips keep "no dice" unsure
_KNOWN_LOGO = 4.0  # log odds that it is a die
ENOUGH_PIXELS = 1900  # along the longer side, to read the smallest dice that are looked for
_THUMBNAIL, _PANORAMA = 480, 2.5  # pixels along the longer side, and how many times the shorter that is


class Reader:
    """Not for two threads at once."""

    def __init__(self, folder: Path = MODEL_FOLDER, logos: Logos | None = None) -> None:
        self.logos = logos or Logos()  # may be replaced at any time, from any thread
        self.folder = folder
        self.motion_network = Network(folder / "motion.onnx")
        self.cascade = Cascade(folder)
        self._confidence = ConfidenceModel(folder / "confidence.npz")

    @property
    def network_runs(self) -> int:
        stages = self.cascade.detector, self.cascade.fast_classifier, self.cascade.classifier
        return self.motion_network.runs + sum(stage.network.runs for stage in stages)

    def read(
        self, picture: Array, die_size: float | None = None, within: Box | None = None, shrunk: int = 1
    ) -> Reading:
        """Read a BGR picture. Give `die_size`, in pixels, for a tray seen from above: it is much quicker.

        If the picture was `shrunk` as it was loaded, all lengths are those of the original.
        """
        pyramid = Pyramid(picture, shrunk)
        faces = self._weighed(pyramid, die_size, within)
        reading = judge(self._kept(pyramid, faces), pyramid)
        if not reading.dice and die_size is None and within is None:
            return Reading((), _why_not_empty(pyramid, faces, reading.problem))
        return reading

    def faces_in(
        self, pyramid: Pyramid, die_size: float | None, within: Box | None, hints: Sequence[Candidate] = ()
    ) -> list[Face]:
        """All that may be a die. `hints` are places in a tray to look at, whatever the detector says."""
        return self._kept(pyramid, self._weighed(pyramid, die_size, within, hints))

    def _weighed(
        self, pyramid: Pyramid, die_size: float | None, within: Box | None, hints: Sequence[Candidate] = ()
    ) -> list[Face]:
        found = self.cascade.faces(pyramid, die_size, within, hints)
        return self._confidence.weighed(found, min(pyramid.width, pyramid.height), die_size)

    def _kept(self, pyramid: Pyramid, faces: Sequence[Face]) -> list[Face]:
        return [self._with_descriptor(pyramid, face) for face in faces if face.objectness > 1 - SURE]

    def _with_descriptor(self, pyramid: Pyramid, face: Face) -> Face:
        patch = straightened(pyramid, [face])[0] if face.pipless > NO_PIPS else None
        is_blank = patch is not None and contrast(patch) < _FAINTEST_LOGO
        is_vague = max(face.objectness, face.values.max()) < SURE
        if face.size < _FAINTEST_EDGE or is_blank or is_vague:  # nothing can be read, so it is not listed
            return replace(face, objectness=min(face.objectness, MAY_BE_A_DIE))
        return (
            face
            if patch is None
            else self.valued(replace(face, values=_ONE_OR_SIX, descriptor=descriptor_of(patch)))
        )

    def valued(self, face: Face) -> Face:
        """A face without pips is worth what the owner has said. Until then it is a guess."""
        if face.descriptor and face.pipless > NO_PIPS and (worth := self.logos.worth(face.descriptor)):
            objectness = (
                add_logit(face.objectness, _KNOWN_LOGO)
                if self.logos.recall(face.descriptor)
                else face.objectness
            )
            return replace(face, objectness=objectness, values=np.eye(6)[worth - 1], pipless=0.0)
        return face


def _why_not_empty(pyramid: Pyramid, rejected: Sequence[Face], doubt: str | None) -> str | None:
    """People seldom ask about a photo with no dice in it, so it takes less to doubt that there are none."""
    shorter, longer = sorted((pyramid.width, pyramid.height))
    if longer < _THUMBNAIL:
        return "The picture is too small to show that there are no dice"
    doubt = doubt or may_be_a_die([face for face in rejected if face.counted and face.objectness > _SUSPECT])
    too_long = longer > _PANORAMA * shorter
    return doubt or ("The picture is too long to find small dice in: crop it" if too_long else None)
