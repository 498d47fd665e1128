"""From tracks to scenes. A scene is emitted only if it says something new."""

import itertools
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from vision.layout import Layout, Tilt
from vision.pyramid import Pyramid
from vision.scene import Arrival, Blindness, Die, Doubt, Place, Scene, TrackedDie, Zone
from vision.tilt import tilts_of
from vision.tracking.grid import Grid
from vision.tracking.limits import FLAT_DICE
from vision.tracking.tracks import Track, places_of
from vision.tracking.update import Update
from vision.verdict import Hindsight, as_die, doubt_about, judge

_MISSING = "A die of the throw is missing"


@dataclass(frozen=True)
class Draft:
    """What a scene would say now."""

    dice: dict[Track, Die]
    unexplained: dict[Track, Place]
    problem: str | None
    missed_throw: bool

    @property
    def arrivals(self) -> set[Arrival]:
        """Of what has not been reported."""
        return {track.arrival for track in (*self.dice, *self.unexplained) if not track.reported}

    @property
    def thrown(self) -> list[Track]:
        return _new(self.dice, Arrival.THROWN)

    @property
    def faint(self) -> list[Track]:
        """New dice that may be rolling still: the maps hardly show them, or their pips are not plain."""
        new = [track for track in self.dice if not track.reported]
        return [one for one in new if not (one.outcome.holds_a_die and one.face and one.face.counted)]


class SceneEmitter:
    def __init__(self, layout: Layout, ids: "itertools.count[int]") -> None:
        self._layout, self._ids = layout, ids
        self._last: Scene | None = None
        self._tilts: deque[Tilt] = deque(maxlen=FLAT_DICE)

    def draft(self, update: Update, grid: Grid, pyramid: Pyramid) -> Draft:
        places = {
            track: Place(x, y, grid.die_size)
            for track, (x, y) in zip(
                update.tracks, grid.to_pixels(places_of(update.tracks)).tolist(), strict=True
            )
        }
        faces = {track: replace(track.face, x=at.x, y=at.y) for track, at in places.items() if track.face}
        stayed = {track: face for track, face in faces.items() if track.arrival is Arrival.STAYED}
        unexplained = {
            track: at
            for track, at in places.items()
            if not track.face and track.arrival is not Arrival.STAYED
        }
        hindsight = Hindsight(
            tilts=[*self._layout.tilts, *self._tilts],
            unexplained=list(unexplained.values()),
            stayed=[face for track, face in stayed.items() if track.value],
        )
        reading = judge([face for track, face in faces.items() if track not in stayed], pyramid, hindsight)
        judged = {(die.x, die.y): die for die in reading.dice}
        dice = {
            track: as_die(face, _old_doubt(track)) if track in stayed else judged[face.x, face.y]
            for track, face in faces.items()
        }
        thrown = _new(dice, Arrival.THROWN)
        was_missing = self._last and self._last.problem == _MISSING and any(track.is_open for track in dice)
        may_be_thrown = thrown or _new(dice, Arrival.UNKNOWN)
        missing = was_missing or (thrown and update.taken) or (may_be_thrown and update.is_short)
        problem = reading.problem or (_MISSING if missing else None)
        return Draft(dice, unexplained, problem, update.taken and not thrown)

    def emit(self, draft: Draft, width: int, number: int, time: float) -> tuple[Scene | None, list[Track]]:
        """The scene, or None if the tray is as it was; and the tracks to go on with."""
        dice = {track: self._tracked(track, die, width) for track, die in draft.dice.items()}
        self._tilts += tilts_of((die for track, die in dice.items() if not track.reported), width)
        unexplained = tuple(draft.unexplained.values())
        scene = Scene(tuple(dice.values()), number, time, draft.problem, draft.missed_throw, unexplained)
        tracks = [
            replace(track, reported=True, die=dice.get(track), arrival=_carried_over(track, scene))
            for track in (*dice, *draft.unexplained)
        ]
        if self._last and not scene.missed_throw and _gist(scene) == _gist(self._last):
            return None, tracks
        self._last = scene
        return scene, tracks

    def emit_blind(self, why: Blindness, tracks: Sequence[Track], number: int, time: float) -> Scene | None:
        """The dice are as they last were."""
        if self._last and self._last.blind and self._last.problem == why:
            return None
        dice = tuple(replace(track.die, arrival=track.arrival) for track in tracks if track.die)
        self._last = Scene(dice, number, time, str(why), blind=True)
        return self._last

    def _tracked(self, track: Track, die: Die, width: int) -> TrackedDie:
        return TrackedDie(
            **vars(die),
            id=track.die.id if track.die else next(self._ids),
            arrival=track.arrival,
            zone=self._layout.zone_at(die.x / width, die.y / width) or Zone.FELT,
            knocked_from=track.knocked_from if track.arrival is Arrival.THROWN else None,
        )


def _new(tracks: Iterable[Track], arrival: Arrival) -> list[Track]:
    return [track for track in tracks if track.arrival is arrival and not track.reported]


def _old_doubt(track: Track) -> Doubt | None:
    """A die may become easier to read, but it does not come to lie flat while it stays."""
    if track.die and track.die.doubt in (Doubt.COCKED, Doubt.STACKED):
        return track.die.doubt
    return doubt_about(track.face, None) if track.face else None


def _carried_over(track: Track, scene: Scene) -> Arrival:
    """An unsure throw stays open."""
    may_be_thrown = track.arrival is Arrival.THROWN or (track.arrival is Arrival.UNKNOWN and not track.face)
    return track.arrival if may_be_thrown and not scene.sure else Arrival.STAYED


def _gist(scene: Scene) -> object:
    dice = {(die.id, die.value, die.zone, die.doubt) for die in scene.dice}
    return dice, len(scene.unexplained), scene.blind
