"""Carries out what the table asks for, without keeping it waiting."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from firmware.runtime.crops import cut_to_tray, pictures_of
from firmware.runtime.parts import Parts
from firmware.runtime.scenes import SceneReporter
from firmware.store.clips import save_clip, save_correction
from firmware.store.database import StoreError
from firmware.store.repair import open_games
from firmware.store.throw_pictures import find_throw, keep_throw
from firmware.table import effects
from firmware.table.events import FacesCounted, Fault, Post, Solved, ThrowFound
from firmware.workers import Job
from hardware.camera import Picture
from vision.layout import Layout

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Executors:
    """Where slow work is done, away from the table's thread."""

    paint: Callable[[Job], object]
    later: Callable[[Job], object]
    solve: Callable[[Job, Callable[[object], None]], None]  # a job, and what to call with its result


class EffectRunner:
    def __init__(
        self, data: Path, scenes: SceneReporter, post: Post, executors: Executors, parts: Parts
    ) -> None:
        self._data, self._scenes, self._post = data, scenes, post
        self._later, self._solve = executors.later, executors.solve
        self._say, self._power_off = parts.say, parts.shut_down
        self._held: tuple[Picture, Layout] | None = None

    def run(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Say(text):
                self._say(text)
            case effects.HoldPicture(frame):
                held = self._scenes.picture_of(frame)
                self._held = None if held is None else (held, self._scenes.layout)
            case effects.SavePicture() if self._held is not None:
                self._save("The picture behind a correction", self._save_picture, *self._held, effect)
            case effects.SaveClip(frame) if clip := self._scenes.clip_of(frame):
                save = partial(save_clip, cut=self._scenes.layout.felt is not None)
                self._save("The video of a disputed throw", save, self._data, clip, effect.dice, effect.why)
            case effects.SaveThrow(frame=frame):
                seen = None if frame is None else self._scenes.picture_of(frame)
                self._later(partial(self._save_throw, effect, seen, self._scenes.layout))
            case effects.FindThrow(throw):
                self._later(lambda: self._post(ThrowFound(throw, find_throw(self._data, throw))))
            case effects.Solve(key, job):
                self._solve(job, lambda result: self._post(Solved(key, result)))
            case effects.CountFaces():
                self._later(self._count_faces)
            case effects.Calibrate():
                self._scenes.calibrate(effect)
            case effects.ShutDown():
                self._later(self._shut_down)

    def _save(self, what: str, save: Callable[..., Path], *args: object) -> None:
        def attempt() -> None:
            try:
                log.info("%s is %s", what, save(*args))
            except OSError as error:
                log.warning("%s was not kept: %s", what, error)

        self._later(attempt)

    def _save_picture(self, frame: Picture, layout: Layout, fix: effects.SavePicture) -> Path:
        tray = cut_to_tray(frame, layout)
        picture = frame if tray is None else tray
        return save_correction(self._data, picture, fix.read, fix.corrected, cut=tray is not None)

    def _save_throw(self, made: effects.SaveThrow, frame: Picture | None, layout: Layout) -> None:
        with contextlib.suppress(OSError):  # the store's own warning says why
            keep_throw(
                self._data, made.throw, None if frame is None else pictures_of(frame, layout, made.dice)
            )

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
            self._post(Fault("power", "Cannot shut down: just unplug it"))
