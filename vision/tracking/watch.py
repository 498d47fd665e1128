"""From frames that can be trusted to scenes: follow, count, account for every change, and tell."""

import math

import numpy as np

from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.scene import Arrival, Scene
from vision.tracking.arrival import arrival_of
from vision.tracking.census import Census
from vision.tracking.frames import Frame
from vision.tracking.glimpse import Knowledge
from vision.tracking.history import History
from vision.tracking.masks import tray_mask
from vision.tracking.memory import RememberedTable
from vision.tracking.phases import Phase, Signs, Status, reason_to_wait
from vision.tracking.search import Search
from vision.tracking.signs import signs_of
from vision.tracking.snatch import SnatchWatch
from vision.tracking.teller import Teller
from vision.tracking.throws import COIN_TIME, fresh_throw

# Seconds.
_COUNT_STEP = 0.095  # between runs of the finder
_LETTING_GO = 0.25  # before dice are seen to roll, in which one may drop from the hand
_PATIENCE = 0.4  # spent on what is doubtful before it is told as that
_AWAKE = 0.5  # after the last change
_FURNITURE, _LONGEST_COVER = 2.0, 30.0  # after which a still hand is table, and one that covers dice is


class Watch:
    def __init__(
        self, first: Frame, table: RememberedTable, layout: Layout, search: Search, teller: Teller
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

    def see(self, frame: Frame, pyramid: Pyramid, number: int, resting: bool) -> tuple[Status, Scene | None]:
        self.history.add(frame, self.census.knowledge)
        self.census.follow(pyramid)
        if resting and self.is_idle(frame.time) and not self.census.missing:
            return Status(Phase.RESTING, "nothing has changed"), None
        signs = signs_of(self.census, self.history)
        if self._is_count_due(signs, resting):
            self._count(pyramid, signs)
            signs = signs_of(self.census, self.history)
        self._snatch.see(frame.time, (), self.history.now.touches)
        if (
            frame.time - self.history.changed_at > (_LONGEST_COVER if signs.covered else _FURNITURE)
            and signs.hand_in_view
        ):
            self.history.remember(but=np.zeros_like(self.history.now.hand))
        if waiting := reason_to_wait(signs):
            return waiting, None
        if self.census.counted_at < frame.time:
            return Status(Phase.RESTING, "nothing has changed"), None
        return self._speak(pyramid, number)

    def _is_count_due(self, signs: Signs, resting: bool) -> bool:
        """Now and then; just as the dice stop; and before anything is said."""
        waited = self.history.now.time - self.census.counted_at
        news = (
            self.history.changed_at > self.census.counted_at
            or self.census.missing
            or self.history.now.time < self._due_until
        )
        if resting and not news:
            return False
        step = _COUNT_STEP if signs.loose_thing_moved < _AWAKE or not signs.hand_in_view else 2 * _COUNT_STEP
        just_stopped = 0 < signs.loose_thing_moved <= min(waited, _COUNT_STEP)
        return waited >= step or just_stopped or not (resting or reason_to_wait(signs))

    def _count(self, pyramid: Pyramid, signs: Signs) -> None:
        census, time = self.census, self.history.now.time
        census.count(pyramid)
        if signs.loose_thing_moved > 0 or not reason_to_wait(signs):
            census.account(pyramid)
        rolling = [
            place for place in census.turning if arrival_of(place, time, self.history) is Arrival.THROWN
        ]
        self._snatch.see(time, rolling, self.history.now.touches)

    def _speak(self, pyramid: Pyramid, number: int) -> tuple[Status, Scene | None]:
        self.census.review()
        now = self.history.now
        landed = min((spot.since for spot in fresh_throw(self.census.in_view)), default=now.time)
        began = max(self.history.rolling_from(landed) - _LETTING_GO, self.history.began)
        draft = self._teller.draft(self.census.in_view, now.frame, pyramid, began)
        hopeful = any(now.time - spot.since < _PATIENCE for spot in draft.new)
        if hopeful and (draft.problem or not all(spot.confirmed for spot in draft.new)):
            # One glance can be sure of the value, and out in the lean.
            askew = [spot.place for spot, die in draft.dice.items() if die.doubt and spot.confirmed]
            self.census.read_again(pyramid, [spot for spot in self.census.in_view if spot.place in askew])
            return Status(Phase.READING, (draft.problem or "a die needs a second look").lower()), None
        scene, self.census.spots = self._teller.tell(
            draft, self.census.lost, self._snatch.grabbed, number, now.time
        )
        self._snatch = SnatchWatch()
        self._search.size_known |= bool(scene and scene.sure and scene.thrown)
        if draft.problem:  # a doubtful die may yet be read, and a coin be known for one
            self._due_until = max(spot.since for spot in self.census.spots) + COIN_TIME + _AWAKE
        if scene or now.is_stir(now.things & ~now.hand):
            self.history.remember(but=now.hand)
        if scene is None:
            return Status(Phase.RESTING, "the dice are as they were"), None
        return Status(Phase.TELLING, (scene.problem or "every change is accounted for").lower()), scene
