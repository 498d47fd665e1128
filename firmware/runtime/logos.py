"""Keeps the reader's logos and the stored ones the same."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from firmware.errors import UserError
from firmware.store.files import file_version
from firmware.store.logos import FILE_NAME, load_logos, save_logos
from firmware.table.effects import ForgetLogos, LearnLogo
from firmware.table.events import Fault, Post
from firmware.table.flow import Step
from firmware.workers import Job
from vision.logos import Logos
from vision.reader import Reader

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0  # seconds, for a change made from a phone or by a restore
_TROUBLE = "logos"


class LogoSync:
    """The reader knows an answer at once, and even if it cannot be stored."""

    def __init__(self, data: Path, reader: Reader, post: Post, later: Callable[[Job], object]) -> None:
        self._data, self._reader, self._post, self._later = data, reader, post, later
        self._lock = threading.Lock()
        self._stamp: object = None  # of the file, as it was last read or written
        self._unreadable = False
        self._looked_at = -LOOK_EVERY
        self._load_if_changed()

    def follow(self, step: Step) -> None:
        for effect in step.effects:
            if isinstance(effect, LearnLogo):
                self._reader.logos = self._reader.logos.told(effect.descriptor, effect.value)
                if not self._unreadable:  # what is there may be a newer release's
                    self._later(self._save)
            elif isinstance(effect, ForgetLogos):
                self._reader.logos = Logos()
                self._later(self._save)

    def check(self, now: float) -> None:
        if now - self._looked_at >= LOOK_EVERY and not self._lock.locked():
            self._looked_at = now
            self._load_if_changed()

    def _load_if_changed(self) -> None:
        with self._lock:
            if (stamp := file_version(self._data / FILE_NAME)) == self._stamp:
                return
            self._stamp = stamp
            try:
                self._reader.logos = load_logos(self._data)
                self._warn(None)
            except UserError as error:
                log.warning("%s", error)
                self._warn("Logos cannot be read: see the owner's menu")

    def _save(self) -> None:
        with self._lock:
            try:
                save_logos(self._data, self._reader.logos)
            except UserError as error:
                log.warning("The logos are known only until the tray is switched off. %s", error)
                return
            self._stamp = file_version(self._data / FILE_NAME)
            self._warn(None)

    def _warn(self, text: str | None) -> None:
        if text or self._unreadable:
            self._post(Fault(_TROUBLE, text))
        self._unreadable = text is not None
