"""From frames of one size to scenes: motion maps, rest, reading, arrival."""

import math
from dataclasses import dataclass, replace

from vision.arrays import Array
from vision.classifier import Face
from vision.detector import Candidate
from vision.layout import Layout
from vision.pyramid import Pyramid
from vision.reader import Reader
from vision.scene import Arrival, Blindness, Scene
from vision.tracking.arrival import ArrivalModel
from vision.tracking.grid import Grid, at
from vision.tracking.history import History
from vision.tracking.limits import BLINK, LIKELY, LINGER, MEMORY, PATIENCE, REST, STALL, USUAL_DIE
from vision.tracking.motion import Motion, MotionDetector
from vision.tracking.quality import Repeats, fault_in, is_blurred, is_flash
from vision.tracking.scenes import Draft, SceneEmitter
from vision.tracking.sizing import SizeSearch, other_size
from vision.tracking.status import TrackingPhase, TrackingStatus
from vision.tracking.tracks import Track, followed, places_of
from vision.tracking.update import Update, updated
from vision.tracking.waiting import reason_to_wait

Step = tuple[TrackingStatus, Scene | None]
_UNCHANGED = TrackingStatus(TrackingPhase.RESTING, "nothing has changed")


@dataclass
class _Rereading:
    """Of the next scene, while it is in doubt."""

    seconds: float = 0.0
    was_unsure: bool = False  # at the last reading
    draft: Draft | None = None  # what was last made of it before a hand came back


class Pipeline:
    grid: Grid
    history: History
    _detector: MotionDetector

    def __init__(
        self, reader: Reader, layout: Layout, emitter: SceneEmitter, first: Pyramid, time: float
    ) -> None:
        self.tracks: list[Track] = []
        self._reader, self._layout, self._emitter, self._logos = reader, layout, emitter, reader.logos
        self._model = ArrivalModel(reader.folder / "arrival.npz")
        self._size, self._within = (first.width, first.height), layout.bounds(first.width)
        self._search = None if layout.die_size else SizeSearch(reader, first, time)
        self._repeats = Repeats()
        self._settled: Motion | None = None  # the maps of the last scene, until anything differs from them
        self._waiting = _UNCHANGED, time  # the reason, and since when
        self._has_rested = False
        self._rereading = _Rereading()
        self._saw_at = self._started_at = time
        self._judged_at = -math.inf  # when dice that seemed to be thrown were last found not to be
        size = layout.die_size * first.width if layout.die_size else USUAL_DIE * max(self._size)
        self._rescale(size, [(first, time)])

    def see(self, pyramid: Pyramid, number: int, time: float) -> Step:
        frame = self.grid.shrink(pyramid)
        in_the_air = time - self.history.tumbled_at < STALL + REST and time - self._repeats.fresh_at < STALL
        repeat = self._repeats.is_repeat(frame, time)
        if self._repeats.is_frozen(time, BLINK):
            return self._blind(Blindness.FROZEN, number, time, since=self._repeats.fresh_at)
        if (
            repeat
            and self.history.now.time == self.history.tumbled_at
            and (in_the_air or self._repeats.is_frozen(time, 0))
        ):
            return TrackingStatus(TrackingPhase.BLIND, "this frame repeats the last"), None
        if fault := fault_in(frame, self._detector.background):
            return self._blind(fault, number, time, self._saw_at)
        if is_flash(frame, self.history.now.picture):
            if time - self._saw_at < STALL:
                return TrackingStatus(TrackingPhase.BLIND, "a light flashed"), None
            self._detector.background = frame  # the light has come on, or the camera has warmed up
        self._follow(frame, time)
        if self._search:
            self._search.add(pyramid, time)
            if self._search.is_due(time, self._detector.changed_at) and self.history.tumbled_at < time:
                self._find_size(self._search, pyramid, time)
                frame = self.grid.shrink(pyramid)
        if self._logos is not self._reader.logos:
            self._revalue()
        status, scene = self._step(pyramid, frame, number, time)
        self._saw_at = self._saw_at if status.phase is TrackingPhase.BLIND else time
        return status, scene

    def _follow(self, frame: Array, time: float) -> None:
        before = self.history.now
        self.history.add(motion := self._detector.see(frame, time))
        if motion.maps is not before.maps:
            self.tracks = followed(self.tracks, motion)
            self._settled = None if self._settled and motion.differs_from(self._settled) else self._settled

    def _step(self, pyramid: Pyramid, frame: Array, number: int, time: float) -> Step:
        history = self.history
        if self._settled and time - self._saw_at < BLINK and not self._may_be_blurred(frame, time):
            self._rest(frame)
            return self._wait(_UNCHANGED, time)
        if (doubtful := self._rereading.draft) and at(history.now.covered, places_of(doubtful.thrown)).any():
            return self._emit(doubtful, pyramid, number, time)  # before the hand has taken it
        may_be_thrown = max(history.tumbled_at, history.cup_at) > self._judged_at
        waiting = reason_to_wait(history, places_of(self.tracks), self._detector.changed_at, may_be_thrown)
        if time - self._started_at < REST:
            waiting = TrackingStatus(TrackingPhase.READING, "the video has only begun")
        if waiting and self._waited(waiting, time) < MEMORY:
            return self._wait(waiting, time)
        if is_blurred(frame, self._detector.background):
            self._settled = None
            return self._blind(Blindness.BLURRED, number, time, self._saw_at)
        if self._search and self._search.is_stale(time) and self._find_size(self._search, pyramid, time):
            return self._step(pyramid, self.grid.shrink(pyramid), number, time)
        update = updated(self.tracks, self._read(pyramid), history, self.grid, self._model)
        draft = self._emitter.draft(update, self.grid, pyramid)
        has_hand = history.hand_at == time
        if may_be_thrown and has_hand and not draft.arrivals & {Arrival.THROWN, Arrival.UNKNOWN}:
            self._judged_at, self._rereading = time, _Rereading()
            return self._wait(TrackingStatus(TrackingPhase.HANDLING, "a hand may yet throw"), time)
        # Of many readings of a doubtful die, one may be sure by luck.
        is_unconfirmed = self._rereading.was_unsure and not draft.problem
        if is_unconfirmed or self._rereading.seconds < self._patience(update, draft, has_hand):
            self._rereading.was_unsure = bool(draft.problem)
            self._rereading.seconds += time - self._saw_at
            self._rereading.draft = draft if draft.problem and not has_hand else self._rereading.draft
            return self._wait(TrackingStatus(TrackingPhase.READING, "a die is in doubt"), time)
        return self._emit(draft, pyramid, number, time)

    def _patience(self, update: Update, draft: Draft, has_hand: bool) -> float:
        """Seconds for which such a scene is worth reading again."""
        arrivals = draft.arrivals
        may_be_handling = has_hand and Arrival.UNKNOWN in arrivals and Arrival.THROWN not in arrivals
        in_doubt = may_be_handling or (arrivals and draft.problem)
        if in_doubt or self.history.is_moving_near(places_of(draft.faint)):
            return LINGER if has_hand and update.is_short and not update.taken else PATIENCE
        return 0

    def _may_be_blurred(self, frame: Array, time: float) -> bool:
        return self._detector.changed_at == time and is_blurred(frame, self._detector.background)

    def _rest(self, frame: Array) -> None:
        """The maps begin afresh from here. The tray is the background, unless a hand or a doubt is in it."""
        now = self.history.now
        self.history = History(now, self.grid.tray, from_rest=True)
        in_the_way = now.covered.any() or any(track.is_open for track in self.tracks)
        if not in_the_way or now.time - self._detector.changed_at > 4 * MEMORY:
            self._detector.background = frame

    def _find_size(self, search: SizeSearch, pyramid: Pyramid, time: float) -> bool:
        """Whether the scale has changed."""
        if size := other_size(search.search(pyramid, time, self._within), self.grid.die_size):
            self._rescale(size, [(Pyramid(picture), when) for picture, when in search.pre_roll])
        return size is not None

    def _read(self, pyramid: Pyramid) -> list[Face]:
        grid, width = self.grid, pyramid.width
        marked = grid.to_pixels(self.history.in_tray(self.history.now.dice[:, :2])).tolist()
        hints = [Candidate(x, y, grid.die_size, LIKELY) for x, y in marked]
        faces = self._reader.faces_in(pyramid, grid.die_size, self._within, hints)
        return [face for face in faces if self._layout.zone_at(face.x / width, face.y / width)]

    def _emit(self, draft: Draft, pyramid: Pyramid, number: int, time: float) -> Step:
        scene, self.tracks = self._emitter.emit(draft, pyramid.width, number, time)
        self._has_rested = True
        if self._search and draft.arrivals:
            self._search.pre_roll.clear()
            self._search.add(pyramid, time)
        if scene and scene.sure and scene.thrown:
            self._search = None
            if size := other_size([track.face for track in self.tracks if track.face], self.grid.die_size):
                self._rescale(size, [(pyramid, time)])
        self._settled = self.history.now
        self._rest(self.grid.shrink(pyramid))
        self._waiting, self._rereading = (_UNCHANGED, time), _Rereading()
        if scene is None:
            return TrackingStatus(TrackingPhase.RESTING, "the dice are as they were"), None
        reason = (scene.problem or "every die is accounted for").lower()
        return TrackingStatus(TrackingPhase.TELLING, reason), scene

    def _rescale(self, die_size: float, frames: list[tuple[Pyramid, float]]) -> None:
        """Follow these frames again, for dice of another size."""
        grid = Grid(self._layout, *self._size, die_size)
        if self.tracks:
            self.tracks = [
                replace(one, place=grid.to_cells(self.grid.to_pixels(one.place))) for one in self.tracks
            ]
        self.grid, self._settled, self._rereading.draft = grid, None, None
        (first, began), *rest = [(grid.shrink(pyramid), time) for pyramid, time in frames]
        self._detector = MotionDetector(self._reader.motion_network, first)
        self.history = History(self._detector.see(first, began), grid.tray, self._has_rested)
        for frame, time in rest:
            self.history.add(self._detector.see(frame, time))

    def _revalue(self) -> None:
        """The worth of a logo has been given, so the dice that show it are reported again."""
        self._logos, self._settled = self._reader.logos, None
        self.tracks = [replace(one, face=one.face and self._reader.valued(one.face)) for one in self.tracks]

    def _waited(self, status: TrackingStatus, time: float) -> float:
        reason, since = self._waiting
        return time - since if reason == status else 0

    def _wait(self, status: TrackingStatus, time: float) -> Step:
        self._waiting = status, time - self._waited(status, time)
        return status, None

    def _blind(self, why: Blindness, number: int, time: float, since: float) -> Step:
        status = TrackingStatus(TrackingPhase.BLIND, why.lower())
        if time - since < BLINK:
            return status, None
        self._settled = None
        return status, self._emitter.emit_blind(why, self.tracks, number, time)
