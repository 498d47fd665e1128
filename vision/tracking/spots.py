"""Places where something like a die lies, each watched for as long as it looks the same."""

import math
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.finder import Candidate, alike_in_size
from vision.pyramid import Pyramid, patch_axes
from vision.scene import Arrival, Die, Doubt
from vision.verdict import IS_A_DIE, MAY_BE_A_DIE, as_die, doubt_about, overhead_lean

# Pixels of the die, of its remembered look, and of the patch searched for it.
_EDGE, _LOOK, _SEARCH = 14, 16, 24
_SAME_LOOK, _ALIKE = 0.87, 0.65  # correlations; the second does where nothing has been seen to move
_SAME_PLACE = 0.35  # die edges
_MEMORY = 0.4  # seconds for which a spot outlives its die
_LEAST_SPIN, _LONGEST_SPIN = 0.12, 1.5  # seconds
_PATIENCE = 0.4  # seconds spent on reading a doubtful die again
_MOST_CREEP = 0.1  # die edges that a die may slide while it is taken to have stopped


@dataclass(eq=False)
class Spot:
    """Lengths are pixels of the full frame."""

    x: float
    y: float
    size: float
    born: float
    score: float = 0.0  # the finder's best, for its present look
    arrival: Arrival | None = None  # how the die came to lie as it does
    look: Array = field(init=False)
    changed: float = field(init=False)  # when it last took a new look
    change: Arrival = Arrival.PLACED  # how that came about
    explained: bool = False  # whether `change` is up to date
    still_since: float = field(init=False)
    seen: float = field(init=False)
    touched: bool = False  # by a hand, since it was last seen
    travel: Array = field(default_factory=lambda: np.zeros(2))  # since it was last reported, in die edges
    bare: bool = False  # seen to be empty since then
    stale: bool = False  # not seen for so long that it can be forgotten
    stirred: bool = False  # its look came with movement, so a scene waits for it to be read
    spun: list[float] = field(default_factory=list)  # when it turned with no hand near
    face: Face | None = None
    reading: Die | None = None  # the latest, of its present look
    read_since: float = math.inf
    die: Die | None = None
    decided: bool = False  # whether `die` is the answer for its present look
    _last: Die | None = None
    _last_travel: Array = field(default_factory=lambda: np.zeros(2))
    _was_away: bool = False
    _clear_since: float = -math.inf
    _crept: Array = field(default_factory=lambda: np.zeros(2))

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.x, self.y, self.size, self.score)

    def edges_from(self, other: "Spot | Candidate") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.size

    def is_at(self, found: "Spot | Candidate") -> bool:
        return self.edges_from(found) < _SAME_PLACE and alike_in_size(found.size / self.size)

    def move_to(self, x: float, y: float, size: float) -> None:
        self.travel = self.travel + np.array([x - self.x, y - self.y]) / self.size
        self.x, self.y, self.size = x, y, size

    def reported(self) -> None:
        self.arrival = self.change = Arrival.PLACED  # what any change that goes unexplained will count as
        self.touched = self.bare = False
        self.travel = self._last_travel = np.zeros(2)

    def anchor(self, pyramid: Pyramid, time: float, stirred: bool) -> None:
        """Remember how the place looks now, and start reading it afresh."""
        self.look = self._patch(pyramid, _LOOK)
        self.changed = self.still_since = self.seen = time
        self.explained, self.reading, self.read_since, self.decided = False, None, math.inf, False
        self.stirred, self.stale, self._crept = stirred, False, np.zeros(2)

    def spin(self, time: float) -> None:
        """A die that goes on turning by itself was thrown, however it seemed to arrive."""
        self.spun.append(time)
        if len(self.spun) > 2 and time - self.spun[0] > _LEAST_SPIN and time - self.born < _LONGEST_SPIN:
            self.arrival = Arrival.THROWN

    def miss(self, time: float, touched: bool) -> None:
        """It was not seen in this frame."""
        self.touched |= touched
        self._clear_since = time if touched else max(self._clear_since, self.seen)
        self.stale = time - self._clear_since > _MEMORY or (self.die is None and time - self.seen > _MEMORY)
        self.bare |= self.stale
        self._was_away |= self.stale

    def note(self, face: Face | None, pyramid: Pyramid, time: float, overhead: bool) -> None:
        """Take in one reading. Two running that agree beyond doubt decide it, as does loss of patience."""
        earlier, self.face = self.reading, face
        if face is None or face.present < MAY_BE_A_DIE:
            self.reading, settled = None, earlier is None
        else:
            self.reading = now = as_die(
                face, doubt_about(face, overhead_lean(face, pyramid) if overhead else None)
            )
            settled = earlier is not None and earlier.value == now.value and not (earlier.doubt or now.doubt)
            if face.present >= IS_A_DIE:
                self.move_to(face.x, face.y, face.size)
                self.look = self._patch(pyramid, _LOOK)
        self.read_since = min(self.read_since, time)
        if settled:
            self._decide(self.reading)
        elif time - self.read_since >= _PATIENCE:
            # What is probably no die is still worth a question if it tumbled in.
            if face and self.reading and (face.present >= IS_A_DIE or self.arrival is Arrival.THROWN):
                self._decide(replace(self.reading, doubt=self.reading.doubt or Doubt.UNCLEAR))
            else:
                self._decide(None)

    def _decide(self, die: Die | None) -> None:
        """A new look is a new arrival only if the die has turned, moved or been away."""
        self.decided, self.die = True, die
        if die is None:
            return
        if self._last:
            moved = np.hypot(*self.travel - self._last_travel) > _SAME_PLACE
            turned = die.value != self._last.value and not (
                self._last.doubt and self.arrival is Arrival.THROWN
            )
            if moved or turned or self._was_away:
                self.arrival = self.change
        self._last, self._last_travel, self._was_away = die, self.travel, False

    def _likeness(self, pyramid: Pyramid) -> tuple[float, list[float]]:
        """The best match for its look near where it lay, and the way there in die edges."""
        scores = cv2.matchTemplate(self._patch(pyramid, _SEARCH), self.look, cv2.TM_CCOEFF_NORMED)
        _, score, _, corner = cv2.minMaxLoc(scores)
        return score, [(at - (_SEARCH - _LOOK) / 2) / _EDGE for at in corner]

    def follow(self, pyramid: Pyramid, time: float, last_time: float, calm: bool) -> None:
        """Count it as seen, if it still looks the same."""
        score, offset = self._likeness(pyramid)
        if score < (_ALIKE if calm and self.decided and self.seen == last_time else _SAME_LOOK):
            return
        self.move_to(self.x + offset[0] * self.size, self.y + offset[1] * self.size, self.size)
        self._crept = self._crept + offset
        if self.decided:
            self._last_travel = self.travel
        if self.seen < last_time and self.decided:
            self.touched = self.bare = self._was_away = False  # the very same die is back in view
        if self.seen < last_time or (not self.decided and np.hypot(*self._crept) > _MOST_CREEP):
            self.still_since, self._crept = time, np.zeros(2)
        self.seen, self.stale = time, False

    def _patch(self, pyramid: Pyramid, side: int) -> Array:
        patch = pyramid.patch(self.x, self.y, patch_axes(self.size / _EDGE), side + 2)
        return cv2.GaussianBlur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (3, 3), 0)[1:-1, 1:-1]
