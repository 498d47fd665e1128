"""Plays a game from films: the tray's own event loop, with no console, no threads and the films' clock."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from tqdm import tqdm

from firmware.errors import UserError
from firmware.runtime.assembly import Parts, assemble
from firmware.runtime.effects import Helpers
from firmware.runtime.loop import EventLoop
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.recorder import Recorder
from firmware.runtime.session import Opening
from firmware.runtime.sources import checked_sources
from firmware.setup.settings import load_settings
from firmware.store.lock import sole_use
from firmware.store.model import Played, Status
from firmware.store.records import to_record
from firmware.table.events import InputEnded
from hardware.camera import Camera, shown_source
from hardware.errors import CameraError

# There is no display to paint, no house to think for and nobody to coach.
_HELPERS = Helpers(paint=lambda job: None, later=lambda job: job(), think=lambda job, answer: None)


class _FilmClock:
    """Keeps the films' time, however fast they are played."""

    now = 0.0

    def __call__(self) -> float:
        return self.now


def play_headless(
    data: Path, game: Played, cameras: Sequence[str], record: Path | None, die_size: float | None = None
) -> None:
    clock = _FilmClock()
    mailbox = Mailbox(clock)
    with ExitStack() as stack:
        stack.enter_context(sole_use(data))
        settings = load_settings(data)
        sources = checked_sources(stack, cameras, settings.camera)
        recorder = record and stack.enter_context(closing(Recorder(record)))
        parts = Parts(settings, None, None, sources.live, mailbox.close, die_size=die_size, say=_print)
        loop = assemble(stack, data, parts, Opening(game, headless=True), mailbox, lambda _: _HELPERS)
        if recorder:
            loop.watchers.append(recorder.follow)
        loop.open()
        try:
            for name, source in zip(cameras, sources.openers, strict=True):
                if _is_over(loop):
                    print(f"The game is over, so {name} was not played.", file=sys.stderr)
                    continue
                with source() as camera:
                    _watch(name, camera, loop, clock)
        except CameraError as error:
            raise UserError(str(error)) from error
        mailbox.post(InputEnded())
        loop.settle()
        print(_standing(_played(loop)))


def _print(line: str) -> None:
    tqdm.write(line)
    sys.stdout.flush()


def _played(loop: EventLoop) -> Played:
    assert loop.session.step.played is not None
    return loop.session.step.played


def _is_over(loop: EventLoop) -> bool:
    return _played(loop).status is not Status.PLAYING


def _watch(name: str, camera: Camera, loop: EventLoop, clock: _FilmClock) -> None:
    loop.scenes.begin(camera)
    offset = None
    total = getattr(camera, "frame_count", None)
    with tqdm(
        camera, Path(shown_source(name)).name, total, leave=False, unit="frame", disable=camera.live or None
    ) as frames:
        for frame in frames:
            offset = clock.now - frame.time if offset is None else offset
            clock.now = offset + frame.time
            loop.scenes.see(frame)
            loop.settle()
            if _is_over(loop):
                return


def _standing(played: Played) -> str:
    end = to_record(played).end
    scores = ", ".join(f"{name} {score}" for name, score in zip(end.players, end.scores, strict=True))
    winners = " and ".join(end.players[seat] for seat in end.winners)
    return f"{f'Won by {winners}' if winners else 'Game over' if end.over else 'Unfinished'}: {scores}"
