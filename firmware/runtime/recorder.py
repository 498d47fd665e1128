"""Keeps the file of `--record` up to date."""

import logging
import os
from pathlib import Path

from firmware.errors import UserError
from firmware.runtime.session import game_id
from firmware.store.files import write_atomic
from firmware.store.model import Played
from firmware.store.records import record_text
from firmware.table.flow import Step

log = logging.getLogger(__name__)


class Recorder:
    """Follows the game that the command began, and no later one."""

    def __init__(self, path: Path) -> None:
        """Tries the file at once, so that nobody plays a whole game before learning that it is no good."""
        self._path = path
        self._is_stream = path.absolute().parts[1:2] in (("dev",), ("proc",))  # /dev/stdout may be a file
        self._game_id: object = None
        self._written: Played | None = None
        self._latest: Played | None = None
        try:
            if not path.exists():
                path.touch()
                path.resolve().unlink()  # it appears with the game in it, so no kill leaves it empty
            elif path.is_dir() or path.is_file():
                path.open("ab").close()
        except OSError as error:
            raise self._refusal(error) from error

    def follow(self, step: Step) -> None:
        played, before = step.played, self._latest
        self._game_id = self._game_id or game_id(step)
        if played is None or game_id(step) != self._game_id:
            return
        self._latest = played
        changed = before is None or (played.moves, played.players) != (before.moves, before.players)
        if changed and self._is_file():  # a pipe cannot be rewritten, so it waits for the end
            try:
                self._write(played)
            except OSError as error:
                log.warning("%s", self._refusal(error))

    def close(self) -> None:
        if self._latest is not None and self._latest != self._written:
            try:
                self._write(self._latest)
            except OSError as error:
                raise self._refusal(error) from error

    def _is_file(self) -> bool:
        return self._path.is_file() or not self._path.exists()

    def _write(self, played: Played) -> None:
        content = record_text(played).encode()
        # Only a file whose folder takes a draft can be replaced in one step.
        if self._is_file() and os.access(self._path.resolve().parent, os.W_OK) and not self._is_stream:
            write_atomic(self._path, content)
        else:
            self._path.write_bytes(content)
        self._written = played

    def _refusal(self, error: OSError) -> UserError:
        return UserError(
            f"Cannot write the record {self._path}: {error.strerror}. Give --record another file."
        )
