"""From frames that can be trusted to scenes: follow, count, account for every change, and tell."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vision.faces import Face
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.scene import Arrival, Place, Scene
from vision.tracking.arrival import arrival_of
from vision.tracking.census import Census
from vision.tracking.frames import SmallFrame
from vision.tracking.glimpse import Knowledge
from vision.tracking.history import History
from vision.tracking.masks import discs, tray_mask
from vision.tracking.memory import RememberedTable
from vision.tracking.phases import REST, Signs, TrackingPhase, TrackingStatus, reason_to_wait
from vision.tracking.search import Search
from vision.tracking.signs import signs_of
from vision.tracking.snatch import SnatchWatch
from vision.tracking.spots import Spot
from vision.tracking.teller import Draft, Teller
from vision.tracking.throws import COIN_TIME, NEAR_THROW, fresh_throw, picked_over

# Seconds.
_COUNT_STEP = 0.095  # between runs of the finder
_LETTING_GO = 0.25  # before dice are seen to roll, in which one may drop from the hand
_PATIENCE = 0.4  # spent on what is doubtful before it is told as that
_LONGEST_SPIN = 4.0  # for which a throw waits on something that flickers
_AWAKE = 0.5  # after the last change
_FURNITURE, _LONGEST_COVER = 2.0, 30.0  # after which a still hand is table, and one that covers dice is

_UNCHANGED = TrackingStatus(TrackingPhase.RESTING, "nothing has changed")


class Lookout:
    def __init__(
        self, first: SmallFrame, table: RememberedTable, layout: Layout, search: Search, teller: Teller
    ) -> None:
        tray = tray_mask(layout, first.picture.shape)
        self.history = History(first, table, Knowledge(search.die_size / first.scale, tray))
        self.census = Census(search, self.history, tray)
        self._search, self._teller = search, teller
        self._snatch = SnatchWatch()
        self._due_until = -math.inf

    def is_idle(self, time: float) -> bool:
        """Whether all has been told, and nothing will come of looking again."""
        return time > max(self.history.changed_at + _AWAKE, self._due_until)

    def revalue(self, valued: Callable[[Face], Face], time: float) -> None:
        """The worth of a logo has been told, so the dice that show it are to be told again."""
        self.census.spots = [
            replace(spot, readings=tuple(map(valued, spot.readings))) for spot in self.census.spots
        ]
        self._due_until = max(self._due_until, time + _AWAKE)

    def see(
        self, frame: SmallFrame, pyramid: Pyramid, number: int, resting: bool
    ) -> tuple[TrackingStatus, Scene | None]:
        """`resting`: all that came before this frame has been told."""
        history, census = self.history, self.census
        history.add(frame, census.knowledge)
        census.follow(pyramid)
        if resting and not (
            history.changed_at > census.counted_at or census.missing or frame.time < self._due_until
        ):
            return _UNCHANGED, None
        signs = signs_of(census, history)
        if counted := self._is_count_due(signs, resting):
            signs = self._count(pyramid)
        self._snatch.see(frame.time, self._rolling() if counted else (), history.now.touches)
        if signs.hand_in_view and frame.time - history.changed_at > (
            _LONGEST_COVER if signs.covered else _FURNITURE
        ):
            history.remember(but=np.zeros_like(history.now.hand))
        if waiting := reason_to_wait(signs):
            return waiting, None
        return self._speak(pyramid, number, signs) if counted else (_UNCHANGED, None)

    def _is_count_due(self, signs: Signs, resting: bool) -> bool:
        """Now and then; just as the dice stop; and before anything is said."""
        waited = self.history.now.time - self.census.counted_at
        only_a_hand = signs.hand_in_view and signs.loose_thing_moved > _AWAKE
        just_stopped = 0 < signs.loose_thing_moved <= min(waited, _COUNT_STEP)
        return (
            waited >= _COUNT_STEP * (1 + only_a_hand)
            or just_stopped
            or not (resting or reason_to_wait(signs))
        )

    def _count(self, pyramid: Pyramid) -> Signs:
        self.census.count(pyramid)
        signs = signs_of(self.census, self.history)
        if signs.loose_thing_moved == 0 and reason_to_wait(signs):
            return signs  # what still rolls needs no accounting for
        self.census.account(pyramid)
        return signs_of(self.census, self.history)

    def _rolling(self) -> list[Place]:
        time = self.history.now.time
        return [
            place for place in self.census.turning if arrival_of(place, time, self.history) is Arrival.THROWN
        ]

    def _speak(self, pyramid: Pyramid, number: int, signs: Signs) -> tuple[TrackingStatus, Scene | None]:
        draft = self._draft(pyramid)
        time = self.history.now.time
        doubtful = draft.problem or not all(spot.confirmed for spot in draft.new)
        hopeful = any(time - spot.since < _PATIENCE for spot in draft.new)
        if doubtful and hopeful and not (signs.thrown and signs.die_moved > _LONGEST_SPIN):
            # One glance can be sure of the value, and out in the lean.
            askew = [spot.place for spot, die in draft.dice.items() if die.doubt and spot.confirmed]
            self.census.read_again(pyramid, [spot for spot in self.census.in_view if spot.place in askew])
            return TrackingStatus(
                TrackingPhase.READING, (draft.problem or "a die needs a second look").lower()
            ), None
        scene = self._tell(draft, number)
        if scene is None:
            return TrackingStatus(TrackingPhase.RESTING, "the dice are as they were"), None
        return TrackingStatus(
            TrackingPhase.TELLING, (scene.problem or "every change is accounted for").lower()
        ), scene

    def _draft(self, pyramid: Pyramid) -> Draft:
        self.census.review()
        spots = picked_over(self.census.in_view, self.census.lost)
        return self._teller.draft(spots, self.history.now.frame, pyramid, self._start_of(fresh_throw(spots)))

    def _start_of(self, throw: Sequence[Spot]) -> float:
        history = self.history
        if not self.census.surveyed and history.first_roll < history.began + REST:
            return -math.inf  # the film cut into it, so what lay still may only just have stopped
        landed = min((spot.since for spot in throw), default=history.now.time)
        start = history.rolling_from(landed) - _LETTING_GO
        if self.census.surveyed:  # faint dice roll unseen, but they were not in the last scene
            start = min(start, landed - NEAR_THROW)
        return max(start, history.began)

    def _tell(self, draft: Draft, number: int) -> Scene | None:
        now, census = self.history.now, self.census
        scene, census.spots = self._teller.tell(draft, census.lost, self._snatch.grabbed, number, now.time)
        self._snatch, census.surveyed = SnatchWatch(), True
        self._search.size_known |= bool(scene and scene.sure and scene.thrown)
        if draft.problem:  # a doubtful die may yet be read, and a coin be known for one
            self._due_until = max(spot.since for spot in census.spots) + COIN_TIME + _AWAKE
        unsettled = now.hand | discs(
            now.hand.shape, [now.frame.locate(spot.place) for spot in draft.unexplained], 0.7
        )
        if scene or now.is_stir(now.things & ~unsettled):
            self.history.remember(but=unsettled)
        return scene
