"""Telling a scene, if it says anything new."""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.faces import Face
from vision.layout import Layout, Lean
from vision.lean import leans_of
from vision.pyramid import Pyramid
from vision.scene import Arrival, Blindness, Die, Doubt, Place, Scene, TrackedDie, Zone
from vision.tracking.frames import SmallFrame
from vision.tracking.spots import Spot
from vision.tracking.throws import is_bump, joined, knocked_dice, may_be_a_die, thrown_on, was_taken
from vision.verdict import Hindsight, as_die, doubt_about, judge

_MOST_LEANS = 60
_TAKEN = "A die was picked up before the others had stopped"


@dataclass(frozen=True)
class Draft:
    """What a scene would say now. Each spot has the arrival that it would be told with."""

    dice: dict[Spot, Die]
    unexplained: dict[Spot, Place]
    problem: str | None

    @property
    def new(self) -> list[Spot]:
        return [spot for spot in (*self.dice, *self.unexplained) if not spot.told]


class Teller:
    """Places are in the pixels of the camera's picture."""

    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self.restart(Layout(), 1)

    def restart(self, layout: Layout, width: int) -> None:
        """Forget the scenes so far."""
        self._last: Scene | None = None
        self._layout, self._width = layout, width
        self._leans: deque[Lean] = deque(maxlen=_MOST_LEANS)

    def draft(self, in_view: Sequence[Spot], frame: SmallFrame, pyramid: Pyramid, began: float) -> Draft:
        spots = joined(
            thrown_on(in_view), lambda spot: self._zone(frame.in_pixels(spot.place)) is Zone.FELT, began
        )
        unread = [spot for spot in spots if not spot.is_die and may_be_a_die(spot, spots, frame.time)]
        unexplained = {spot: frame.in_pixels(spot.place) for spot in unread}
        faces = {spot: spot.face_at(frame) for spot in spots if spot.is_die}
        stayed = {spot: face for spot, face in faces.items() if spot.arrival is Arrival.STAYED}
        hindsight = Hindsight(
            leans=[*self._layout.leans, *self._leans],
            unexplained=list(unexplained.values()),
            stayed=[face for spot, face in stayed.items() if spot.confirmed],
        )
        reading = judge(
            [face for spot, face in faces.items() if spot not in stayed], pyramid, hindsight=hindsight
        )
        judged = {(die.x, die.y): die for die in reading.dice}
        dice = {
            spot: as_die(face, _old_doubt(spot, face)) if spot in stayed else judged[face.x, face.y]
            for spot, face in faces.items()
        }
        return Draft(dice, unexplained, reading.problem)

    def tell(
        self, draft: Draft, lost: Sequence[Spot], grabbed: bool, number: int, time: float
    ) -> tuple[Scene | None, list[Spot]]:
        """The scene, or None if the tray is as it was; and the spots to go on with."""
        dice = self._track(draft, [spot for spot in lost if spot.die])
        new = [spot for spot in dice if not spot.told]
        self._leans += leans_of((dice[spot] for spot in new), self._width)
        problem = draft.problem or (_TAKEN if was_taken(lost, new) else None)
        missed = not new and (grabbed or was_taken(lost, lost))
        scene = Scene(tuple(dice.values()), number, time, problem, missed, tuple(draft.unexplained.values()))
        spots = [
            replace(
                spot, told=True, die=die, arrival=_carried_over(die.arrival if die else Arrival.THROWN, scene)
            )
            for spot, die in (*dice.items(), *((spot, None) for spot in draft.unexplained))
        ]
        if self._last and not missed and _gist(scene) == _gist(self._last):
            return None, spots
        self._last = scene
        return scene, spots

    def tell_blind(self, why: Blindness, pyramid: Pyramid, number: int, time: float) -> Scene | None:
        """The dice are as they last were."""
        last, problem = self._last or Scene(()), judge((), pyramid, hindsight=Hindsight(blind=why)).problem
        if last.blind and last.problem == problem:
            return None
        dice = tuple(replace(die, arrival=_carried_over(die.arrival, last)) for die in last.dice)
        self._last = Scene(dice, number, time, str(problem), blind=True)
        return self._last

    def _track(self, draft: Draft, lost: Sequence[Spot]) -> dict[Spot, TrackedDie]:
        bumped = is_bump(list(draft.dice), lost)
        knocked = {} if bumped else knocked_dice(list(draft.dice), lost)
        tracked = {}
        for spot, die in draft.dice.items():
            was, tumbled = spot.die, spot.arrival is Arrival.THROWN
            tracked[spot] = TrackedDie(
                **vars(die),
                id=was.id if was else next(self._ids),
                arrival=Arrival.PLACED if bumped and tumbled and not spot.told else spot.arrival,
                zone=self._zone(die),
                knocked_from=was.knocked_from if was and tumbled else knocked.get(spot),
            )
        return tracked

    def _zone(self, at: Place | Die) -> Zone:
        return self._layout.zone_at(at.x / self._width, at.y / self._width) or Zone.FELT


def _old_doubt(spot: Spot, face: Face) -> Doubt | None:
    """A die may become easier to read, but it does not come to lie flat while it stays."""
    askew = spot.die and spot.die.doubt in (Doubt.COCKED, Doubt.STACKED)
    return spot.die.doubt if spot.die and askew else doubt_about(face, None)


def _carried_over(arrival: Arrival, scene: Scene) -> Arrival:
    """An unsure throw stays open."""
    return Arrival.THROWN if arrival is Arrival.THROWN and not scene.sure else Arrival.STAYED


def _gist(scene: Scene) -> object:
    return (
        {(die.id, die.value, die.zone, die.doubt) for die in scene.dice},
        len(scene.unexplained),
        scene.blind,
    )
