"""Plays a game from videos: the tray's own event loop, with no console, no threads and the videos' clock."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from tqdm import tqdm

from firmware.devices.invitations import TerminalDevices
from firmware.errors import UserError
from firmware.runtime.assembly import assemble
from firmware.runtime.camera_feed import checked_sources
from firmware.runtime.effects import Executors
from firmware.runtime.loop import EventLoop, EventQueue
from firmware.runtime.parts import Parts
from firmware.runtime.recorder import Recorder
from firmware.runtime.session import StartOptions
from firmware.store.files import exclusive_use
from firmware.store.model import Played, Status
from firmware.store.records import to_record
from firmware.store.settings_file import load_settings
from firmware.table.events import CameraLost, InputEnded
from hardware.camera import Camera, shown_source

# There is no display to paint, no house to think for and nobody to coach.
_EXECUTORS = Executors(paint=lambda job: None, later=lambda job: job(), solve=lambda job, answer: None)


class _VideoClock:
    """Keeps the videos' time, however fast they are played."""

    now = 0.0

    def __call__(self) -> float:
        return self.now


def play_headless(
    data: Path, game: Played, cameras: Sequence[str], record: Path | None, die_size: float | None = None
) -> None:
    clock = _VideoClock()
    inbox = EventQueue(clock)
    with ExitStack() as stack:
        stack.enter_context(exclusive_use(data))
        settings = load_settings(data)
        devices = stack.enter_context(closing(TerminalDevices(data, settings)))
        sources = checked_sources(stack, cameras, settings.camera, devices.open_camera)
        recorder = record and stack.enter_context(closing(Recorder(record)))
        parts = Parts(settings, None, None, sources.live, inbox.close, die_size=die_size, say=tqdm.write)
        parts = devices.parts(parts)
        tray = assemble(stack, data, parts, StartOptions(game, headless=True), inbox, lambda _: _EXECUTORS)
        loop = EventLoop(tray, [recorder.follow] if recorder else [])
        for name, source in zip(cameras, sources.openers, strict=True):
            if _is_over(loop):
                print(f"The game is over, so {name} was not played.", file=sys.stderr)
                continue
            with source() as camera:
                _watch(name, camera, loop, clock)
            if not _is_over(loop):
                inbox.post(CameraLost("The video has ended"))
                loop.settle()
                _check_scored(loop, name)
        inbox.post(InputEnded())
        loop.settle()
        print(_standing(_played(loop)))
        writer = loop.session.writer
        if writer.stored is None or writer.stored.played.moves != _played(loop).moves:
            raise UserError(f"The game could not be stored in {data}. {writer.warning}.")


def _played(loop: EventLoop) -> Played:
    assert loop.session.step.played is not None
    return loop.session.step.played


def _is_over(loop: EventLoop) -> bool:
    return _played(loop).status is not Status.PLAYING


def _watch(name: str, camera: Camera, loop: EventLoop, clock: _VideoClock) -> None:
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
            _check_scored(loop, name)


def _check_scored(loop: EventLoop, name: str) -> None:
    """Nobody is there to answer a question, and to play on would give the next throw to the wrong player."""
    table = loop.session.step.table
    if table.referee.held_over:
        query = table.referee.held_over[0]
        print(_standing(_played(loop)))
        why = query.text if query.title.endswith("?") else f"{query.title}. {query.text}"
        raise UserError(
            f"Stopped at {table.state.player}'s throw in {shown_source(name)}, which cannot be scored. {why}"
        )


def _standing(played: Played) -> str:
    end = to_record(played).end
    scores = ", ".join(f"{name} {score}" for name, score in zip(end.players, end.scores, strict=True))
    if end.loser is not None:
        return f"Lost by {end.players[end.loser]}: {scores}"
    winners = " and ".join(end.winner_names)
    return f"{f'Won by {winners}' if winners else 'Game over' if end.over else 'Unfinished'}: {scores}"
