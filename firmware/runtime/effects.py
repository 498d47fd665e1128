"""Carries out what the table asks for, without keeping it waiting."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware.runtime.mailbox import Post
from firmware.runtime.parts import Parts
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.snapshots import cut_to_tray, pictures_of
from firmware.runtime.worker import Job
from firmware.store.clips import keep_clip
from firmware.store.corrections import keep_correction
from firmware.store.database import StoreError
from firmware.store.reading import open_games
from firmware.store.throws import find_throw, keep_throw
from firmware.table.effects import (
    Calibrate,
    CountFaces,
    Effect,
    FindThrow,
    HoldPicture,
    KeepClip,
    KeepPicture,
    KeepThrow,
    Say,
    ShutDown,
    Think,
)
from firmware.table.events import FacesCounted, Thought, ThrowFound, Trouble
from hardware.camera import Picture
from vision.layout import Layout
from vision.reel import Clip

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Helpers:
    """Where slow work is done, away from the table's thread."""

    paint: Callable[[Job], object]
    later: Callable[[Job], object]
    think: Callable[[Job, Callable[[object], None]], None]  # a job, and what to call with its result


class EffectRunner:
    def __init__(self, data: Path, scenes: SceneReporter, post: Post, helpers: Helpers, parts: Parts) -> None:
        self._data, self._scenes, self._post = data, scenes, post
        self._later, self._think = helpers.later, helpers.think
        self._say, self._power_off = parts.say, parts.shut_down
        self._held: tuple[Picture, Layout] | None = None

    def run(self, effect: Effect) -> None:
        match effect:
            case Say(text):
                self._say(text)
            case HoldPicture(frame):
                held = self._scenes.picture_of(frame)
                self._held = None if held is None else (held, self._scenes.layout)
            case KeepPicture() if self._held is not None:
                self._later(partial(self._keep_picture, *self._held, effect))
            case KeepClip(frame) if clip := self._scenes.clip_of(frame):
                self._later(partial(self._keep_clip, clip, self._scenes.layout, effect))
            case KeepThrow(frame=frame):
                seen = None if frame is None else self._scenes.picture_of(frame)
                self._later(partial(self._keep_throw, effect, seen, self._scenes.layout))
            case FindThrow(throw):
                self._later(lambda: self._post(ThrowFound(throw, find_throw(self._data, throw))))
            case Think(key, job):
                self._think(job, lambda result: self._post(Thought(key, result)))
            case CountFaces():
                self._later(self._count_faces)
            case Calibrate():
                self._scenes.calibrate(effect)
            case ShutDown():
                self._later(self._shut_down)

    def _keep_picture(self, frame: Picture, layout: Layout, fix: KeepPicture) -> None:
        tray = cut_to_tray(frame, layout)
        try:
            path = keep_correction(
                self._data, frame if tray is None else tray, fix.read, fix.corrected, cut=tray is not None
            )
            log.info("The picture behind that correction is %s", path)
        except OSError as error:
            log.warning("The picture behind a correction was not kept: %s", error)

    def _keep_clip(self, clip: Clip, layout: Layout, dispute: KeepClip) -> None:
        try:
            path = keep_clip(self._data, clip, dispute.dice, dispute.why, cut=layout.felt is not None)
            log.info("The film of that throw is %s", path)
        except OSError as error:
            log.warning("The film of a disputed throw was not kept: %s", error)

    def _keep_throw(self, made: KeepThrow, frame: Picture | None, layout: Layout) -> None:
        try:
            keep_throw(
                self._data, made.throw, None if frame is None else pictures_of(frame, layout, made.dice)
            )
        except OSError as error:
            log.debug("The picture of a throw was not kept: %s", error)  # the store's own warning says why

    def _count_faces(self) -> None:
        try:
            with open_games(self._data) as store:
                counts = store.face_counts()
        except StoreError as error:
            log.warning("%s", error)
            counts = (0,) * 6
        self._post(FacesCounted(counts))

    def _shut_down(self) -> None:
        try:
            self._power_off()
        except OSError as error:
            log.warning("Cannot shut down: %s", error)
            self._post(Trouble("power", "Cannot shut down: just unplug it"))
