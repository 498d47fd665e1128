"""One track for each die in the tray: which lay there before, and how the rest came."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.scene import Arrival, TrackedDie
from vision.tracking.arrival import KEPT, LOST, NEW, UNREAD, ArrivalModel, Outcome
from vision.tracking.grid import EDGE, Grid, are_distinct, gaps, near
from vision.tracking.history import History
from vision.tracking.limits import KNOCK, LIKELY, NUDGE, SAME_PLACE
from vision.tracking.motion import RESTING, Motion
from vision.verdict import IS_A_DIE, SURE, doubt_about, having_tumbled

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
    apart = np.linalg.norm(places_of(tracks)[:, None] - resting, axis=2) / EDGE
    return [
        replace(track, place=resting[row.argmin()]) if row.min() < SAME_PLACE else track
        for track, row in zip(tracks, apart, strict=True)
    ]


class Update:
    """The tracks as they are now that the tray is at rest and has been read."""

    def __init__(
        self, old: Sequence[Track], faces: Sequence[Face], history: History, grid: Grid, model: ArrivalModel
    ) -> None:
        self._history = history
        self.tracks: list[Track] = []
        self.taken = False  # a thrown die was taken, or rolled out of the picture
        self.is_short = False  # a thrown die may be missing
        read = [Track(grid.to_cells(np.array([face.x, face.y])), face) for face in faces]
        unread = [
            Track(place, None) for place in history.unread(places_of([one for one in read if one.value]))
        ]
        if not (old or read or unread):
            return
        states = model.states(history, places_of([*old, *read, *unread]))
        outcomes = zip(model.alone(states), states, strict=True)
        old, read, unread = (
            [_with_maps(one, *next(outcomes)) for one in group] for group in (old, read, unread)
        )

        kept, lost, new = self._matched(old, list(filter(_is_a_die, read)))
        unread = [one for one in unread if all(_apart(one, die) > _reach(die, grid) for die in (*kept, *new))]
        roles = {KEPT: kept, LOST: lost, NEW: new, UNREAD: unread}
        asked = {track: role for role, group in roles.items() for track in group}
        answers, self.is_short = model.together(history, [one.state for one in asked], list(asked.values()))
        fates = dict(zip(asked, answers, strict=True))

        self.taken = any(fates[track].taken > LIKELY for track in unread)
        # What cannot be read is taken for no die, unless it may have been thrown.
        is_throw = any(fates[track].thrown > LIKELY for track in new)
        is_marked = gaps(places_of(unread), history.now.centres) < SAME_PLACE
        least = np.where(is_marked & is_throw, model.negligible, LIKELY)
        likely = [one for one, limit in zip(unread, least, strict=True) if fates[one].thrown > limit]
        new += itertools.compress(likely, are_distinct(places_of(likely), NUDGE))
        arrivals = model.arrivals([one.outcome if _may_be_old(one, lost) else fates[one] for one in new])
        if Arrival.THROWN in arrivals and history.began_mid_throw:  # some may have stopped already
            arrivals = [Arrival.UNKNOWN if one is Arrival.STAYED else one for one in arrivals]
        new = [replace(track, arrival=arrival) for track, arrival in zip(new, arrivals, strict=True)]
        self.tracks = self._joined(kept, lost, new)

    def _matched(
        self, old: Sequence[Track], seen: list[Track]
    ) -> tuple[list[Track], list[Track], list[Track]]:
        """Those that stayed, those that have gone, and those that are new."""
        pairs = [(_apart(was, now), was, now) for was in old for now in seen if _apart(was, now) < NUDGE]
        kept, left = [], list(old)
        for _, was, now in sorted(pairs, key=lambda pair: pair[0]):
            if was in left and now in seen and self._is_same(was, now):
                left.remove(was)
                seen.remove(now)
                kept.append(replace(was, place=now.place, face=self._better_face(was, now)))
        hidden = [was for was in left if was.outcome.stayed > LIKELY]
        hidden = [was for was in hidden if gaps(was.place[None], places_of(seen))[0] > SAME_PLACE]
        return kept + hidden, [was for was in left if was not in hidden], seen

    def _better_face(self, was: Track, now: Track) -> Face | None:
        """Two readings of a thrown die that differ leave it in doubt, unless a hand was in the way."""
        differ = was.is_open and was.face and now.face and was.face.value != now.face.value
        return was.face if was.value or (differ and not self._history.was_touched(was.place)) else now.face

    def _is_same(self, was: Track, now: Track) -> bool:
        history, stayed = self._history, now.outcome.stayed > now.outcome.placed + now.outcome.thrown
        if now.outcome.thrown > SURE and history.was_vacated(was.place):
            return False
        if was.value and now.face and was.value == now.face.value:
            return stayed or _apart(was, now) < SAME_PLACE or not history.was_touched(was.place)
        may_have_turned = history.was_touched(was.place) or math.isfinite(history.tumbled_at)
        return stayed and not (was.value and now.value and may_have_turned)

    def _joined(self, kept: list[Track], lost: list[Track], new: list[Track]) -> list[Track]:
        history = self._history
        thrown = [track for track in new if track.arrival is Arrival.THROWN]
        knocked = [track for track in lost if track.die and history.left_untouched(track.place)]
        if kept and not history.touched.any() and len(thrown) <= len(knocked):  # a bump: no die has come
            new, thrown = [replace(one, arrival=Arrival.PLACED) if one in thrown else one for one in new], []
        origins = {}
        for was in knocked:
            if was.die and len(close := [one for one in thrown if _apart(was, one) < KNOCK]) == 1:
                origins[close[0]] = was.die.id
        # An unsure throw stays open, unless players throw on without taking out the doubt, or pick it over.
        taken = [track for track in lost if track.is_open and history.was_touched(track.place)]
        if thrown and (not taken or any(track.is_open and not track.is_sure for track in kept)):
            kept = [replace(track, arrival=Arrival.STAYED) for track in kept]
        unread = [track for track in lost if not track.face or track.face.hidden > LIKELY]
        strayed = any(track.is_open and track not in taken for track in unread)
        if strayed or any(track.is_sure for track in taken):
            kept = [replace(track, arrival=Arrival.UNKNOWN) if track.is_open else track for track in kept]
        return kept + [replace(track, knocked_from=origins.get(track)) for track in new]


def _with_maps(track: Track, outcome: Outcome, state: Array) -> Track:
    has_tumbled = outcome.thrown > LIKELY and not track.reported
    face = having_tumbled(track.face) if track.face and has_tumbled else track.face
    return replace(track, face=face, outcome=outcome, state=state)


def _is_a_die(track: Track) -> bool:
    """The classifier's word needs that of the maps or of the pip count, unless it has no doubt."""
    face = track.face
    has_pips = face and face.counted and not face.descriptor  # a printed letter may be counted as one
    likely = face and face.objectness >= IS_A_DIE and (track.outcome.holds_a_die or has_pips)
    return bool(track.value or likely or (face and face.objectness > SURE > face.hidden))


def _may_be_old(track: Track, lost: Sequence[Track]) -> bool:
    """Overlooked before, or turned where it lay. Being new to the reader then says nothing of how it came."""
    return track.outcome.stayed > LIKELY or any(_apart(track, was) < NUDGE for was in lost)


def _reach(track: Track, grid: Grid) -> float:
    """Die edges within which what the maps show is this die, which may be bigger than the others."""
    return NUDGE * (max(track.face.size / grid.die_size, 1) if track.face else 1)


def _apart(one: Track, other: Track) -> float:
    return float(np.hypot(*one.place - other.place)) / EDGE
