"""From a picture to its dice: find candidates, look at each, and judge what was seen."""

from collections.abc import Sequence
from pathlib import Path

from vision.arrays import Array
from vision.faces import Face, FaceReader, View
from vision.finder import WORKING_EDGE, Candidate, Finder
from vision.layout import Box
from vision.network import MODEL_FOLDER
from vision.pyramid import Pyramid
from vision.scene import Reading
from vision.verdict import beyond_doubt, distinct, judge

_GLANCE = [View()]
_STUDY = [
    View(1, 0, True),
    View(1, 2),
    View(1.12, 9),
    View(0.9, -9),
    View(stretch=1.12),
    View(mirrored=True, stretch=0.89),
]
_WORTH_STUDY = 0.01
_SMALLEST_SHARE = 1 / 100  # of a photo's longer side: smaller dice are not looked for


class Reader:
    """Not for two threads at once."""

    def __init__(self, folder: Path = MODEL_FOLDER) -> None:
        self.finder = Finder(folder)
        self.faces = FaceReader(folder)

    def read(self, picture: Array, die_size: float | None = None, within: Box | None = None) -> Reading:
        """Read a BGR picture. Give `die_size`, in pixels, for a tray seen from above: it is much quicker."""
        pyramid = Pyramid(picture)
        if die_size is None:
            longer = max(picture.shape[:2])
            candidates = self.finder.find(
                pyramid, max(WORKING_EDGE, longer * _SMALLEST_SHARE), longer, within=within
            )
        else:
            candidates = self.finder.find(pyramid, die_size, die_size, within=within)
        faces = self.examine(pyramid, candidates, quick=die_size is not None)
        return judge(distinct([face for face in faces if face]), pyramid, overhead=die_size is not None)

    def examine(self, pyramid: Pyramid, candidates: Sequence[Candidate], quick: bool) -> list[Face | None]:
        """A face for each candidate that may be one. If `quick`, a glance that leaves no doubt will do."""
        glances = self.faces.look(pyramid, candidates, _GLANCE)
        faces = [face if face.present >= _WORTH_STUDY else None for face in glances]
        again = {
            at: Candidate(face.x, face.y, face.size, candidates[at].score)
            for at, face in enumerate(faces)
            if face and not (quick and beyond_doubt(face))
        }
        for at, face in zip(again, self.faces.look(pyramid, list(again.values()), _STUDY), strict=True):
            faces[at] = face
        return faces
