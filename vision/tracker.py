"""From a camera's frames to scenes: wait for the dice to rest, read them, and say how each arrived."""

import math

import cv2

from vision.arrays import Array
from vision.finder import WORKING_EDGE, Candidate
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Arrival, Scene, Zone
from vision.tracking.foreground import Foreground, has_mover
from vision.tracking.history import History, Place
from vision.tracking.scenes import SceneMaker
from vision.tracking.search import LIKELY, STRONG, Search
from vision.tracking.snatch import SnatchWatch
from vision.tracking.spots import Spot
from vision.verdict import distinct

# Seconds.
_LEAST_STEP, _IDLE_STEP = 0.024, 0.06  # between the frames that are looked at, and while nothing happens
_REST = 0.16  # for which a die must lie still
_HAND_REST = 0.5  # for which a hand among the dice must lie still
_MOST_RESTLESS = 2.0  # after this, movement that is no die stops holding up a throw
_FURNITURE, _LONGEST_COVER = 2.0, 30.0  # after which a still thing is background, and one that covers dice is
_AWAKE = 0.8  # after the last change

_WORKING_SIDE = 320  # pixels, where the dice's size is not given


class Tracker:
    """One for each film or run of a camera."""

    def __init__(self, reader: Reader, layout: Layout | None = None) -> None:
        self.layout = layout or Layout()
        self._reader = reader
        self._frame = -1
        self._form: tuple[tuple[int, ...], float | None] | None = None
        self._scenes = SceneMaker()
        self._looked_at = self._changed_at = -math.inf

    def see(self, picture: Array, time: float) -> Scene | None:
        """Take the next BGR frame. Returns a scene when the tray has come to rest, changed."""
        self._frame += 1
        pyramid = Pyramid(picture)
        if self._form != (picture.shape, self.layout.die_size):
            self._start(pyramid, time)
        elif time - self._looked_at < (_LEAST_STEP if time - self._changed_at <= _AWAKE else _IDLE_STEP):
            return None
        self._looked_at = time
        small = self._shrink(pyramid)
        if (change := self._foreground.change_in(small, self._edge)) is not None:
            self._search.note_change(tuple(change * self._factor), time)
            covered = self._covered(self._foreground.last.time)
            if time - self._changed_at > (_LONGEST_COVER if covered else _FURNITURE):
                self._foreground.accept(hands_too=True)
            self._changed_at = time
        elif time - self._changed_at > _AWAKE:
            return None
        self._watch(pyramid, small, time)
        self._read(pyramid, time)
        return self._report(time) if self._at_rest(time) else None

    def _start(self, pyramid: Pyramid, time: float) -> None:
        self._form, self._width = (pyramid.level(0).shape, self.layout.die_size), pyramid.width
        self._search = Search(self._reader.finder, pyramid, self.layout)
        self._search.note_change((0, 0, pyramid.width, pyramid.height), time)
        if self.layout.die_size:
            self._factor = 2.0 ** round(math.log2(self._search.die_size / WORKING_EDGE))
        else:
            self._factor = max(pyramid.width, pyramid.height, _WORKING_SIDE) / _WORKING_SIDE
        self._foreground = Foreground(self._shrink(pyramid), time)
        self._history = History(self._foreground.last)
        self._snatch = SnatchWatch()
        self._spots: list[Spot] = []
        self._scenes.restart()
        self._changed_at = time
        self._rolling_at = self._hand_moved_at = -math.inf

    @property
    def _edge(self) -> float:
        """Of a die, in the small frames."""
        return self._search.die_size / self._factor

    def _shrink(self, pyramid: Pyramid) -> Array:
        return cv2.GaussianBlur(pyramid.shrunk(self._factor), (3, 3), 0)

    def _place(self, thing: Spot | Candidate) -> Place:
        return Place(thing.x / self._factor, thing.y / self._factor, thing.size / self._factor)

    def _zone(self, spot: Spot) -> Zone:
        return self.layout.zone_at(spot.x / self._width, spot.y / self._width) or Zone.FELT

    def _watch(self, pyramid: Pyramid, small: Array, time: float) -> None:
        last_time = self._foreground.last.time
        found = self._search.find(pyramid, self.layout, time)
        likely = [one for one in found if one.score > LIKELY and one.size < 1.7 * self._search.die_size]
        lying = [spot.candidate for spot in self._live(last_time) if spot.die]
        glimpse = self._foreground.see(small, time, self._edge, map(self._place, likely + lying))
        self._history.add(glimpse)
        if glimpse.hand_moves:
            self._hand_moved_at = time
        if has_mover(glimpse.loose, self._edge, was_rolling=time - self._rolling_at < _REST / 2):
            self._rolling_at = time

        shake = glimpse.shake * (1, 1, self._factor)
        for spot in self._spots:
            spot.x, spot.y = (shake @ (spot.x, spot.y, 1)).tolist()
        for spot in self._spots:
            if not any(other.is_at(spot) for other in self._live(time)):
                spot.follow(pyramid, time, last_time, self._history.calm(self._place(spot)))
        fresh = [taken for one in found if (taken := self._take(one, pyramid, time))]
        self._age_spots(time)

        rolling = [spot for spot in fresh if self._history.rolling(self._place(spot))]
        for spot in rolling:
            spot.spin(time)
        landed = any(map(self._just_thrown, self._live(time)))
        self._snatch.see(time, list(map(self._place, rolling)), self._history.touched, landed)

    def _take(self, found: Candidate, pyramid: Pyramid, time: float) -> Spot | None:
        """The spot for a find, if the find is new or looks new."""
        here = [spot for spot in self._spots if spot.is_at(found)]
        if same := [spot for spot in here if spot.seen == time]:
            same[0].score = max(same[0].score, found.score)
            return None
        stirred = self._history.stirred(self._place(found), time)
        if not (here or stirred or found.score > STRONG):
            return None
        if here:
            spot = max(here, key=lambda spot: (spot in self._scenes.known, spot.seen))
            spot.move_to(found.x, found.y, found.size)
        else:
            self._spots.append(spot := Spot(found.x, found.y, found.size, time))
        spot.score = found.score
        spot.anchor(pyramid, time, stirred)
        return spot if found.score > LIKELY else None

    def _age_spots(self, time: float) -> None:
        for spot in self._spots:
            place = self._place(spot)
            if spot.seen < time:
                spot.miss(time, self._history.touched(place))
            if not spot.explained and time - spot.changed >= _REST / 2:
                spot.explained = True
                if not self._history.only_relit(place, spot.changed):
                    # Fingers close to the lens can drop out of the hand's mask for a few frames.
                    handled = spot.touched and not (spot.bare or spot.spun)
                    spot.change = self._history.arrival(place, spot.changed, handled)
            if spot.arrival is None and time - spot.born >= _REST / 2:
                spot.arrival = self._history.arrival(place, spot.born)
        self._spots = [spot for spot in self._spots if spot in self._scenes.known or not spot.stale]

    def _live(self, time: float) -> list[Spot]:
        return [spot for spot in self._spots if spot.seen == time]

    def _just_thrown(self, spot: Spot) -> bool:
        return spot.arrival is Arrival.THROWN and spot not in self._scenes.known

    def _covered(self, time: float) -> bool:
        """Whether a hand or a cup hides a die."""
        return any(
            spot.die and spot.seen < time and self._history.touched(self._place(spot)) for spot in self._spots
        )

    def _read(self, pyramid: Pyramid, time: float) -> None:
        due = [spot for spot in self._live(time) if not spot.decided and time - spot.still_since >= _REST / 2]
        faces = self._reader.examine(pyramid, [spot.candidate for spot in due], quick=True)
        for spot, face in zip(due, faces, strict=True):
            spot.note(face, pyramid, time, overhead=self.layout.die_size is not None)
        # Reading centres a spot on its die, which shows up two spots on one die. The elder knows its past.
        for spot in due:
            twins = [other for other in self._live(time) if other.reading and other.is_at(spot)]
            for twin in sorted(twins, key=lambda twin: (twin not in self._scenes.known, twin.born))[1:]:
                self._spots.remove(twin)

    def _at_rest(self, time: float) -> bool:
        live = self._live(time)
        if self._covered(time) or any(spot.die and self._history.held(self._place(spot)) for spot in live):
            return False
        if any((spot.die or spot.reading) and 0 < time - spot.seen < _REST for spot in self._spots):
            return False
        for spot in live:
            in_hand = spot.reading is None and self._history.touched(self._place(spot))
            patience = _MOST_RESTLESS if spot.score > LIKELY else _AWAKE if spot.reading else _REST
            awaited = spot.stirred and not in_hand and time - spot.changed < patience
            if (awaited and not spot.decided) or (spot.die and time - spot.still_since < _REST):
                return False
        thrown = [spot for spot in live if spot.die and self._just_thrown(spot)]
        restless = bool(thrown) and time - max(spot.still_since for spot in thrown) > _MOST_RESTLESS
        if time - self._rolling_at < _REST and not restless:
            return False
        # The hand is often on its way back before a throw has been read: only a hand at the dice holds it up.
        in_the_way = not thrown or any(spot.die and self._history.touched(self._place(spot)) for spot in live)
        hand_in_view = bool(self._foreground.last.hand.any())
        return not in_the_way or time - self._hand_moved_at >= (_HAND_REST if hand_in_view else _REST)

    def _report(self, time: float) -> Scene | None:
        faces = distinct([spot.face for spot in self._live(time) if spot.die and spot.face])
        spots = [spot for spot in self._live(time) if spot.die and any(spot.face is face for face in faces)]
        if any(spot.arrival is not Arrival.PLACED and spot not in self._scenes.known for spot in spots):
            self._snatch.forget()
        self._snatch.finish()
        scene = self._scenes.make(spots, self._zone, self._frame, time, self._snatch.missed)
        self._snatch.missed = False
        for spot in spots:
            spot.reported()
        if scene:
            self._foreground.accept(hands_too=False)
            self._search.learn_size(scene)
        return scene
