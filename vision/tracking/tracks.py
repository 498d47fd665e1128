"""One track for each die in the tray: which lay there before, and how the rest came."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.classifier import Face
from vision.scene import Arrival, TrackedDie
from vision.tracking.arrival import ArrivalModel, Outcome
from vision.tracking.grid import EDGE, Grid, gaps, near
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
    outcome: Outcome = _NOTHING  # at its place, since the last scene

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
        self._history, self._model = history, model
        groups = (
            [Track(grid.to_cells(np.array([face.x, face.y])), face) for face in faces],
            [Track(place, None) for place in grid.in_tray(history.now.centres)],
            [Track(place, None) for place in history.vanished],
            old,
        )
        outcomes = iter(model.outcomes(history, places_of([track for group in groups for track in group])))
        read, marked, vanished, old = (
            [replace(one, outcome=next(outcomes)) for one in group] for group in groups
        )

        seen = [self._judged(track, track.outcome) for track in map(_with_maps, read) if _is_a_die(track)]
        # The maps count the dice apart from the reader.
        for track in (*marked, *(one for one in vanished if one.outcome.holds_a_die)):
            if all(_apart(track, one) > NUDGE * _size_of(one, grid) for one in seen):
                seen.append(self._judged(track, track.outcome))
        kept, lost, new = self._matched(old, seen)
        self.tracks = self._joined(kept, lost, new := self._arrived(new, lost))
        # Where a die of the throw was taken, or rolled out of the picture.
        gone = places_of([track for track in vanished if track.outcome.taken > LIKELY])
        self.taken = bool((gaps(gone, places_of([one for one in new if one.face])) > NUDGE).any())
        # More dice were in play at once, for two frames running, than are accounted for now.
        counts = history.counts(places_of(old))
        most = max(map(min, itertools.pairwise(counts)), default=0)
        self.short = most > max(len(old), len(self.tracks), counts[-1])

    def _arrived(self, new: list[Track], lost: list[Track]) -> list[Track]:
        """Those that are dice, judged again now that they are known to be new."""
        history = self._history
        moved = [one for one in lost if not history.was_touched(one.place)]
        came = history.has_rolled or any(history.may_be_handled(one.place) for one in new)
        if history.from_rest and came and len(new) > len(moved):
            new = [self._as_new(one) if one.face and history.has_changed(one.place) else one for one in new]
        if is_throw := any(track.arrival is Arrival.THROWN for track in new):
            new = [replace(one, arrival=self._model.beside_a_throw(one.outcome, one.arrival)) for one in new]
        # A new die has not stayed if a hand left it, and may not have if the video began during its throw.
        for at, track in enumerate(new):
            if track.arrival is Arrival.STAYED and is_throw and history.began_mid_throw:
                new[at] = replace(track, arrival=Arrival.UNKNOWN)
            elif track.arrival is Arrival.STAYED and history.from_rest and history.was_touched(track.place):
                new[at] = replace(track, arrival=Arrival.PLACED)
        # What cannot be read is taken for no die, unless it may have been thrown.
        least = self._model.placed_below if is_throw else LIKELY
        likely = [one for one in new if one.outcome.holds_a_die and one.outcome.thrown_if_a_die > least]
        return [track for track in new if track.face or track in likely]

    def _as_new(self, track: Track) -> Track:
        handled = self._history.may_be_handled(track.place)
        rolled_up = not handled and self._history.rolled_up_to(track.place)
        return self._judged(track, track.outcome.if_new(handled, rolled_up))

    def _judged(self, track: Track, outcome: Outcome) -> Track:
        arrival = self._model.arrival(outcome)
        # A die that the maps hardly have may have rolled unseen.
        is_marked = track.face and gaps(track.place[None], self._history.now.centres)[0] < SAME_PLACE
        is_known = outcome.holds_a_die or is_marked or arrival is Arrival.THROWN
        return replace(track, arrival=arrival if is_known else Arrival.UNKNOWN)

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
                face = was.face if was.value else now.face or was.face
                kept.append(replace(was, place=now.place, face=face))
        hidden = [was for was in left if was.outcome.stayed > LIKELY]
        hidden = [was for was in hidden if gaps(was.place[None], places_of(seen))[0] > SAME_PLACE]
        return kept + hidden, [was for was in left if was not in hidden], seen

    def _is_same(self, was: Track, now: Track) -> bool:
        history = self._history
        if now.arrival is Arrival.THROWN and now.outcome.holds_a_die and history.was_vacated(was.place):
            return False
        if was.value and now.face and was.value == now.face.value:
            unmoved = now.arrival is Arrival.STAYED or _apart(was, now) < SAME_PLACE
            return unmoved or not history.was_touched(was.place)
        turned_over = was.value and now.value and history.was_touched(was.place)
        return now.arrival is Arrival.STAYED and not turned_over

    def _joined(self, kept: list[Track], lost: list[Track], new: list[Track]) -> list[Track]:
        history = self._history
        thrown = [track for track in new if track.arrival is Arrival.THROWN]
        knocked = [track for track in lost if track.die and history.left_untouched(track.place)]
        if kept and not history.touched.any() and len(thrown) <= len(knocked):  # a bump: no die has come
            new, thrown = [replace(one, arrival=Arrival.PLACED) if one in thrown else one for one in new], []
        if not thrown and not history.has_rolled:
            overlooked = [
                one for one in new if not (one.outcome.holds_a_die or history.has_changed(one.place))
            ]
            new = [replace(one, arrival=Arrival.STAYED) if one in overlooked else one for one in new]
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


def _with_maps(track: Track) -> Track:
    return (
        replace(track, face=having_tumbled(track.face))
        if track.face and track.outcome.thrown > LIKELY
        else track
    )


def _is_a_die(track: Track) -> bool:
    """The classifier's word needs that of the maps or of the pip count, unless it has no doubt."""
    face = track.face
    has_pips = face and face.counted and not face.descriptor  # a printed letter may be counted as one
    likely = face and face.objectness >= IS_A_DIE and (track.outcome.holds_a_die or has_pips)
    return bool(track.value or likely or (face and face.objectness > SURE > face.hidden))


def _size_of(track: Track, grid: Grid) -> float:
    """In die edges, for a die that is bigger than the others."""
    return max(track.face.size / grid.die_size, 1) if track.face else 1


def _apart(one: Track, other: Track) -> float:
    return float(np.hypot(*one.place - other.place)) / EDGE
