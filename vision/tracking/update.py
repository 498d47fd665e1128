"""The tracks as they are once the tray is at rest and has been read: how the new dice came."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.classifier import Face
from vision.scene import Arrival
from vision.tracking.arrival import KEPT, LOST, NEW, UNREAD, ArrivalModel, Outcome
from vision.tracking.grid import Grid, are_distinct, gaps
from vision.tracking.history import History
from vision.tracking.limits import KNOCK, LIKELY, NUDGE, SAME_PLACE
from vision.tracking.tracks import Track, apart, matched, places_of
from vision.verdict import IS_A_DIE, SURE, having_tumbled

Fates = Mapping[Track, Outcome]  # of each, given the others


class Update(NamedTuple):
    tracks: Sequence[Track] = ()
    taken: bool = False  # a thrown die was taken, or rolled out of the picture
    is_short: bool = False  # a thrown die may be missing


def updated(
    old: Sequence[Track], faces: Sequence[Face], history: History, grid: Grid, model: ArrivalModel
) -> Update:
    read = [Track(grid.to_cells(np.array([face.x, face.y])), face) for face in faces]
    unread = [Track(place, None) for place in history.unread(places_of([one for one in read if one.value]))]
    if not (old or read or unread):
        return Update()
    old, read, unread = _with_maps(model, history, old, read, unread)
    kept, lost, new = matched(history, old, list(filter(_is_a_die, read)))
    unread = [one for one in unread if all(apart(one, die) > _reach(die, grid) for die in (*kept, *new))]

    roles = {KEPT: kept, LOST: lost, NEW: new, UNREAD: unread}
    asked = {track: role for role, group in roles.items() for track in group}
    states = [one.state for one in asked]
    outcomes, is_short = model.together(history, places_of(list(asked)), states, list(asked.values()))
    fates = dict(zip(asked, outcomes, strict=True))

    new += _thrown_but_unread(model, history, fates, new, unread)
    tracks = _joined(history, kept, lost, _with_arrivals(model, history, fates, new, lost))
    return Update(tracks, any(fates[track].taken > LIKELY for track in unread), is_short)


def _with_maps(model: ArrivalModel, history: History, *groups: Sequence[Track]) -> list[list[Track]]:
    """With what the maps show at each place alone."""
    tracks = list(itertools.chain(*groups))
    states, seen = model.states(history, places_of(tracks)), {}
    for track, outcome, state in zip(tracks, model.alone(states), states, strict=True):
        has_tumbled = outcome.thrown > LIKELY and not track.reported
        face = having_tumbled(track.face) if track.face and has_tumbled else track.face
        seen[track] = replace(track, face=face, outcome=outcome, state=state)
    return [[seen[track] for track in group] for group in groups]


def _thrown_but_unread(
    model: ArrivalModel, history: History, fates: Fates, new: Sequence[Track], unread: Sequence[Track]
) -> list[Track]:
    """What cannot be read is taken for no die, unless it may have been thrown."""
    is_throw = any(fates[track].thrown > LIKELY for track in new)
    is_marked = gaps(places_of(unread), history.now.centres) < SAME_PLACE
    least = np.where(is_marked & is_throw, model.negligible, LIKELY)
    likely = [one for one, limit in zip(unread, least, strict=True) if fates[one].thrown > limit]
    return list(itertools.compress(likely, are_distinct(places_of(likely), NUDGE)))


def _with_arrivals(
    model: ArrivalModel, history: History, fates: Fates, new: Sequence[Track], lost: Sequence[Track]
) -> list[Track]:
    arrivals = model.arrivals([one.outcome if _may_be_old(one, lost) else fates[one] for one in new])
    tracks = []
    for track, arrival in zip(new, arrivals, strict=True):
        # A die of the throw may have stopped before the video began, or been knocked over unseen.
        may_belong = Arrival.THROWN in arrivals and (history.began_mid_throw or _has_turned(track, lost))
        is_unknown = may_belong and arrival is Arrival.STAYED
        tracks.append(replace(track, arrival=Arrival.UNKNOWN if is_unknown else arrival))
    return tracks


def _joined(history: History, kept: list[Track], lost: list[Track], new: list[Track]) -> list[Track]:
    thrown = [track for track in new if track.arrival is Arrival.THROWN]
    knocked = [track for track in lost if track.die and history.left_untouched(track.place)]
    if kept and not history.touched.any() and len(thrown) <= len(knocked):  # a bump: no die has come
        new, thrown = [replace(one, arrival=Arrival.PLACED) if one in thrown else one for one in new], []
    origins = {}
    for was in knocked:
        if was.die and len(close := [one for one in thrown if apart(was, one) < KNOCK]) == 1:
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


def _is_a_die(track: Track) -> bool:
    """The classifier's word needs that of the maps or of the pip count, unless it has no doubt."""
    face = track.face
    has_pips = face and face.counted and not face.descriptor  # a printed letter may be counted as one
    likely = face and face.objectness >= IS_A_DIE and (track.outcome.holds_a_die or has_pips)
    return bool(track.value or likely or (face and face.objectness > SURE > face.hidden))


def _may_be_old(track: Track, lost: Sequence[Track]) -> bool:
    """Overlooked before, or turned where it lay. Being new to the reader then says nothing of how it came."""
    return track.outcome.stayed > LIKELY or any(apart(track, was) < NUDGE for was in lost)


def _has_turned(track: Track, lost: Sequence[Track]) -> bool:
    return any(was.value not in (None, track.value) and apart(track, was) < NUDGE for was in lost)


def _reach(track: Track, grid: Grid) -> float:
    """Die edges within which what the maps show is this die, which may be bigger than the others."""
    return NUDGE * (max(track.face.size / grid.die_size, 1) if track.face else 1)
