"""One track for each die in the tray, and which of those that are read lay there before."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.scene import Arrival, TrackedDie
from vision.tracking.arrival import Outcome
from vision.tracking.grid import EDGE, gaps, near
from vision.tracking.history import History
from vision.tracking.limits import LIKELY, NUDGE, SAME_PLACE
from vision.tracking.motion import RESTING, Motion
from vision.verdict import SURE, doubt_about

_NOTHING = Outcome(empty=1, stayed=0, placed=0, thrown=0, taken=0)


@dataclass(frozen=True, eq=False)
class Track:
    place: Array  # in cells
    face: Face | None  # None where the maps have a die that the reader cannot read
    arrival: Arrival = Arrival.STAYED
    reported: bool = False
    die: TrackedDie | None = None  # as it was reported
    knocked_from: int | None = None
    outcome: Outcome = _NOTHING  # by the maps at its place, since the last scene
    state: Array = field(default_factory=partial(np.zeros, 0))  # of the arrival model there

    @property
    def value(self) -> int | None:
        """If it was read beyond doubt."""
        return self.face.value if self.face and not doubt_about(self.face, None) else None

    @property
    def is_sure(self) -> bool:
        """As it was reported."""
        return bool(self.die and not self.die.doubt)

    @property
    def is_open(self) -> bool:
        """Part of a throw that was reported as unsure."""
        return self.reported and self.arrival is not Arrival.STAYED


def places_of(tracks: Sequence[Track]) -> Array:
    return np.array([track.place for track in tracks]).reshape(-1, 2)


def followed(tracks: Sequence[Track], motion: Motion) -> list[Track]:
    """Lying dice move in the picture when the tray is bumped, or the camera."""
    if not tracks:
        return []
    resting = motion.places(RESTING)
    resting = resting[~near(motion.covered, resting, NUDGE)]  # a die that is half hidden seems to shift
    if not len(resting):
        return list(tracks)
    distances = np.linalg.norm(places_of(tracks)[:, None] - resting, axis=2) / EDGE
    return [
        replace(track, place=resting[row.argmin()]) if row.min() < SAME_PLACE else track
        for track, row in zip(tracks, distances, strict=True)
    ]


def matched(
    history: History, old: Sequence[Track], seen: list[Track]
) -> tuple[list[Track], list[Track], list[Track]]:
    """Those that stayed, those that have gone, and those that are new."""
    pairs = [(apart(was, now), was, now) for was in old for now in seen if apart(was, now) < NUDGE]
    kept, left = [], list(old)
    for _, was, now in sorted(pairs, key=lambda pair: pair[0]):
        if was in left and now in seen and _is_same(history, was, now):
            left.remove(was)
            seen.remove(now)
            kept.append(replace(was, place=now.place, face=_better_face(history, was, now)))
    hidden = [was for was in left if was.outcome.stayed > LIKELY]
    hidden = [was for was in hidden if gaps(was.place[None], places_of(seen))[0] > SAME_PLACE]
    return kept + hidden, [was for was in left if was not in hidden], seen


def _better_face(history: History, was: Track, now: Track) -> Face | None:
    """Two readings of a thrown die that differ leave it in doubt, unless a hand was in the way."""
    differ = was.is_open and was.face and now.face and was.face.value != now.face.value
    return was.face if was.value or (differ and not history.was_touched(was.place)) else now.face


def _is_same(history: History, was: Track, now: Track) -> bool:
    stayed = now.outcome.stayed > now.outcome.placed + now.outcome.thrown
    if now.outcome.thrown > SURE and history.was_vacated(was.place):
        return False
    if was.value and now.face and was.value == now.face.value:
        return stayed or apart(was, now) < SAME_PLACE or not history.was_touched(was.place)
    may_have_turned = history.was_touched(was.place) or math.isfinite(history.tumbled_at)
    return stayed and not (was.value and now.value and may_have_turned)


def apart(one: Track, other: Track) -> float:
    return float(np.hypot(*one.place - other.place)) / EDGE
