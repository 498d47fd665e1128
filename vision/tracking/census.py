"""What lies in the tray: each spot is followed while it looks the same, and read again when it does not."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.faces import Face
from vision.finder import Candidate
from vision.pyramid import Pyramid
from vision.scene import Arrival, Place
from vision.tracking.account import Change, ChangeKind, changes, vacated
from vision.tracking.arrival import arrival_of, swept
from vision.tracking.glimpse import Glimpse, Knowledge
from vision.tracking.history import History
from vision.tracking.looks import ALIKE, find_look, look_at
from vision.tracking.search import LIKELY, TUMBLED, Search, as_candidate, whole_dice
from vision.tracking.spots import SAME_THING, Spot, edges_apart, forerunner, knowing, succeed
from vision.verdict import IS_A_DIE, beyond_doubt

_SLACK = 3  # fourteenths of an edge that a spot may shift
_OVERLAP, _TOUCHING = 0.5, 1.2  # die edges between two spots that are one die, and two in a row
_LAST_TRY = 1.5  # seconds after its rest for which a doubtful die is read again
_HEAP = 4  # faces that a die and its shadow may cover
_SPREAD = 1.25  # times more ground that dice cover in flight
_FLIGHT = 0.7  # seconds before its rest that tell how a die arrived


class Census:
    def __init__(self, search: Search, history: History, tray: Array) -> None:
        self.spots: list[Spot] = []
        self.turning: list[Place] = []  # dice that the last count saw in motion, with no hand at them
        self.counted_at = -math.inf
        self.surveyed = False  # until it is, a place that is as remembered may hold a die
        self._search, self._history, self._tray = search, history, tray

    @property
    def in_view(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.seen == self._now.time]

    @property
    def lost(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.seen < self._now.time]

    @property
    def missing(self) -> list[Spot]:
        """Lost, but not known to have gone."""
        return [spot for spot in self.lost if not spot.gone]

    @property
    def knowledge(self) -> Knowledge:
        lying = [spot.place for spot in self.spots if spot.is_die and not (spot.gone or spot.handled)]
        return Knowledge(self._search.die_size / self._now.frame.scale, self._tray, lying)

    def follow(self, pyramid: Pyramid) -> None:
        """For each frame."""
        now = self._now
        for spot in sorted(self.missing, key=lambda spot: -spot.seen):
            if not self._overlapped(spot.place) and find_look(spot.look, now.frame, spot.place, _SLACK):
                self._put(spot, replace(spot, seen=now.time, handled=False))
            elif now.touches(spot.place):
                self._put(spot, replace(spot, handled=True))
        self.read_again(pyramid, [spot for spot in self.in_view if not spot.confirmed])

    def read_again(self, pyramid: Pyramid, spots: Sequence[Spot]) -> None:
        now = self._now
        spots = [spot for spot in spots if spot.face and now.time - spot.since < _LAST_TRY]
        faces = self._search.read(pyramid, list(map(self._as_candidate, spots)), quick=False)
        for spot, face in zip(spots, faces, strict=True):
            if face is None or self._overlapped(place := now.frame.place_of(face), but=spot):
                self._put(spot, replace(spot, readings=()))
            else:
                readings = *spot.readings[-1:], knowing(spot.arrival, face)
                self._put(spot, replace(spot, place=place, look=look_at(now.frame, place), readings=readings))
        if spots:
            self._learn_size(())

    def count(self, pyramid: Pyramid) -> None:
        """Find the dice that have come to rest since the last count."""
        now, self.counted_at = self._now, self._now.time
        still, self.turning = (
            [self._as_candidate(spot) for spot in self.missing if spot.face and now.is_clear(spot.place)],
            [],
        )
        for found in (self._search.everywhere if self.surveyed else self._search.thoroughly)(pyramid):
            place = now.frame.place_of(found)
            bare = self.surveyed and found.score <= LIKELY and not now.differs_at(place)
            if bare or self._taken(place):
                continue
            if self._history.is_still(place):
                still.append(found)
            elif self._search.is_likely(found) and now.differs_at(place) and not now.touches(place):
                self.turning.append(place)
        if (gone := vacated(now)).any():
            self._history.forget(
                gone, [now.frame.place_of(one) for one in still if self._search.is_likely(one)]
            )
            was_hand = now.is_stir(gone & now.arm)
            self._history.reconsider(now.time - _FLIGHT * was_hand, self.knowledge)
        self._read(pyramid, still)

    def account(self, pyramid: Pyramid) -> None:
        """Look harder at each change that no die explains. What may still be a die becomes a spot."""
        self._read_rows(pyramid)
        left = self._changes()
        places = [change.place for change in left] + [
            spot.place for spot in self.in_view if spot.told and not spot.face
        ]
        keen = [
            found
            for place in filter(self._history.is_still, places)
            for found in self._search.keenly(pyramid, self._now.frame.in_pixels(place))
        ]
        if self._read(pyramid, keen):
            left = self._changes()
        unread = [change for change in left if change.kind in (ChangeKind.UNREAD, ChangeKind.ROUND)]
        self.spots = [
            spot
            for spot in self.spots
            if spot.face
            or spot.told
            or any(edges_apart(spot.place, one.place) < SAME_THING for one in unread)
        ]
        for change in unread:
            if not self._unread_at(change.place):
                self._add(change.place, None, is_round=change.kind is ChangeKind.ROUND)
        for spot in self.missing:
            if self._now.is_clear(spot.place):
                self._put(spot, self._gone_or_relit(spot))

    def review(self) -> None:
        """Dice in a heap, or at the picture's edge, pass for a hand until they have all been read."""
        new = [spot for spot in self.in_view if spot.is_die and not spot.told]
        handed = [
            spot for spot in new if spot.arrival in (Arrival.PLACED, Arrival.UNKNOWN) and not spot.reviewed
        ]
        flights = {spot: sum(abs(spot.since - other.since) < _FLIGHT for other in new) for spot in handed}
        if heaped := [spot for spot in handed if self._was_only_dice(spot, flights[spot])]:
            flying = min(map(flights.__getitem__, heaped)) - 1
            start = min(spot.since for spot in heaped) - _FLIGHT
            self._history.reconsider(start, replace(self.knowledge, flying=flying))
        for spot in handed:
            tumbled = arrival_of(spot.place, spot.since, self._history) is Arrival.THROWN
            self._put(spot, replace(spot, arrival=Arrival.THROWN if tumbled else spot.arrival, reviewed=True))

    @property
    def _now(self) -> Glimpse:
        return self._history.now

    def _read(self, pyramid: Pyramid, candidates: Sequence[Candidate]) -> bool:
        """Make spots of those that may be dice. Returns whether any was."""
        fresh = [one for one in candidates if not self._taken(self._now.frame.place_of(one))]
        return self._take([face for face in self._search.read(pyramid, fresh) if face])

    def _take(self, faces: Sequence[Face]) -> bool:
        if not faces:
            return False
        frame = self._now.frame
        known = {spot: spot.face_at(frame) for spot in self.in_view if spot.is_die}
        kept = set(map(id, whole_dice([*known.values(), *faces])))
        for spot in known:
            if id(known[spot]) not in kept:  # a better look at the same die may take its place
                self._put(spot, replace(spot, seen=math.nextafter(spot.seen, -math.inf)))
        faces = [face for face in faces if id(face) in kept]
        self._learn_size(faces)
        for face in faces:
            self._add(frame.place_of(face), face)
        return bool(faces)

    def _read_rows(self, pyramid: Pyramid) -> None:
        """From each new die to those that are pushed against it, and on from them."""
        frame, done = self._now.frame, {spot for spot in self.spots if spot.told}
        while new := [spot for spot in self.in_view if spot.is_die and spot not in done]:
            done.update(new)
            dice = {spot: spot.face_at(frame) for spot in self.in_view if spot.is_die}
            found = self._search.beside(pyramid, [dice[spot] for spot in new], list(dice.values()))
            self._take([face for face in found if self._history.is_still(frame.place_of(face))])

    def _learn_size(self, faces: Sequence[Face]) -> None:
        confirmed = [spot.readings[-1] for spot in self.in_view if spot.confirmed]
        self._search.learn_size([*confirmed, *filter(beyond_doubt, faces)])
        known = self.knowledge
        if not 0.75 < known.edge / self._now.edge < 1.33:
            dice = [*known.dice, *map(self._now.frame.place_of, faces)]
            self._history.reconsider(self._now.time - _FLIGHT, replace(known, dice=dice))

    def _add(self, place: Place, face: Face | None, is_round: bool = False) -> None:
        now, since = self._now, self._history.still_since(place)
        read = face is not None and face.present >= IS_A_DIE
        came = read or swept(place, since, self._history)
        arrival = arrival_of(place, since, self._history, read) if came else Arrival.STAYED
        readings = (knowing(arrival, face),) if face else ()
        spot = Spot(place, look_at(now.frame, place), since, now.time, arrival, readings, is_round)
        outdone = self._unread_at(place)
        old = forerunner(spot, self.missing + outdone, unchanged=not now.differs_at(place))
        self.spots = [one for one in self.spots if one is not old and one not in outdone]
        spot = succeed(old, spot) if old else spot
        self.spots.append(replace(spot, look=look_at(now.frame, spot.place)))

    def _was_only_dice(self, spot: Spot, dice: int) -> bool:
        """Whether what passed for a hand as it came to rest was hardly more than lies there now."""

        def faces(glimpse: Glimpse, mask: Array) -> float:
            return np.count_nonzero(glimpse.around(mask, spot.place, 4)) / spot.place.size**2

        then = [one for one in self._history.leading_to(spot.since) if one.time > spot.since - _FLIGHT / 2]
        lying = min(_SPREAD * faces(self._now, self._now.things), _HEAP * dice)
        return all(faces(one, one.hand) < lying + _HEAP for one in then)

    def _gone_or_relit(self, spot: Spot) -> Spot:
        """For a spot that cannot be found again, though nothing hides its place."""
        now = self._now
        as_remembered = spot.told and not (spot.handled or now.differs_at(spot.place))
        if as_remembered and find_look(spot.look, now.frame, spot.place, least=ALIKE):
            return replace(spot, look=look_at(now.frame, spot.place), seen=now.time)
        return replace(spot, gone=True)

    def _changes(self) -> list[Change]:
        dice = [spot.face_at(self._now.frame) for spot in self.in_view if spot.is_die]
        return changes(self._now, dice, self._tray)

    def _as_candidate(self, spot: Spot) -> Candidate:
        in_a_row = any(
            other.is_die and other is not spot and edges_apart(spot.place, other.place) < _TOUCHING
            for other in self.in_view
        )
        vouched = spot.is_die and spot.seen == self._now.time and (in_a_row or spot.arrival is Arrival.THROWN)
        return as_candidate(self._now.frame.in_pixels(spot.place), TUMBLED if vouched else LIKELY)

    def _taken(self, place: Place) -> bool:
        return any(spot.is_die and spot.is_at(place) for spot in self.in_view)

    def _overlapped(self, place: Place, but: Spot | None = None) -> bool:
        return any(
            spot.is_die and spot is not but and edges_apart(spot.place, place) < _OVERLAP
            for spot in self.in_view
        )

    def _unread_at(self, place: Place) -> list[Spot]:
        return [
            spot for spot in self.in_view if not spot.is_die and edges_apart(spot.place, place) < SAME_THING
        ]

    def _put(self, old: Spot, new: Spot) -> None:
        self.spots[self.spots.index(old)] = new
