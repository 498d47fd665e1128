"""Plays a game from films, with no page, panel or threads."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from firmware.errors import UserError
from firmware.runtime.eye import Eye
from firmware.runtime.recorder import Recorder
from firmware.runtime.session import Opening, Session
from firmware.runtime.sources import checked_sources
from firmware.setup.care import CameraCare
from firmware.setup.settings import load_settings
from firmware.store.lock import sole_use
from firmware.store.model import Played, Status
from firmware.store.records import to_record
from firmware.table.effects import Effect, Say
from firmware.table.events import Event, InputEnded, Tick
from hardware.camera import Camera
from hardware.errors import CameraError
from vision.layout import Layout
from vision.reader import Reader


def play_headless(data: Path, game: Played, cameras: Sequence[str], record: Path | None) -> None:
    with ExitStack() as stack:
        stack.enter_context(sole_use(data))
        settings = load_settings(data).camera
        sources = checked_sources(stack, cameras, settings)
        recorder = None if record is None else stack.enter_context(closing(Recorder(record)))
        table = _Table(
            stack.enter_context(closing(Session(data, Opening(game, headless=True), 0.0))), recorder
        )
        reader, care = Reader(), None
        if sources.live is not None:
            care = CameraCare(data, replace(settings, source=sources.live), reader, table.handle)
        eye = Eye(reader, Layout(), care, table.handle)
        try:
            for name, source in zip(cameras, sources.openers, strict=True):
                if table.over:
                    print(f"The game is over, so {name} was not played.", file=sys.stderr)
                    continue
                with source() as camera:
                    _watch(name, camera, eye, table)
        except CameraError as error:
            raise UserError(str(error)) from error
        table.handle(InputEnded())
        print(_standing(table.played))


class _Table:
    """A session whose clock is the films', however fast they are played."""

    def __init__(self, session: Session, recorder: Recorder | None) -> None:
        self.now = 0.0
        self._session = session
        self._recorder = recorder
        self._tick_at = 0.0
        self._report(session.opening_effects)

    @property
    def played(self) -> Played:
        assert self._session.step.played is not None
        return self._session.step.played

    @property
    def over(self) -> bool:
        return self.played.status is not Status.PLAYING

    def handle(self, event: Event) -> None:
        self._report(self._session.handle(event, self.now))

    def tick(self) -> None:
        if self.now >= self._tick_at:
            self.handle(Tick())

    def _report(self, effects: Iterable[Effect]) -> None:
        self._tick_at = self.now + self._session.step.tick_after
        if self._recorder is not None:
            self._recorder.follow(self._session.step)
        for effect in effects:
            if isinstance(effect, Say):
                tqdm.write(effect.text)
                sys.stdout.flush()


def _watch(name: str, camera: Camera, eye: Eye, table: _Table) -> None:
    eye.begin(camera)
    offset = None
    total = getattr(camera, "frame_count", None)
    with tqdm(
        camera, Path(name).name, total, leave=False, unit="frame", disable=camera.live or None
    ) as frames:
        for frame in frames:
            offset = table.now - frame.time if offset is None else offset
            table.now = offset + frame.time
            eye.see(frame)
            table.tick()
            if table.over:
                return


def _standing(played: Played) -> str:
    end = to_record(played).end
    scores = ", ".join(f"{name} {score}" for name, score in zip(end.players, end.scores, strict=True))
    winners = " and ".join(end.players[seat] for seat in end.winners)
    return f"{f'Won by {winners}' if winners else 'Game over' if end.over else 'Unfinished'}: {scores}"
