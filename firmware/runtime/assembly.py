"""Puts the parts together, the same way for a Pi, the virtual tray, headless play and the tests."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from firmware.calibration.camera_supervisor import CameraSupervisor
from firmware.runtime.console import Console
from firmware.runtime.effects import EffectRunner, Executors
from firmware.runtime.logos import LogoSync
from firmware.runtime.loop import EventQueue, Tray
from firmware.runtime.parts import Parts
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.session import Session, StartOptions
from firmware.store.model import StoredGame
from firmware.workers import Worker, WorkerProcess
from vision.reader import Reader


def background_executors(stack: ExitStack) -> Executors:
    painter = stack.enter_context(closing(Worker("display", backlog=1)))
    runner = stack.enter_context(closing(Worker("effects", backlog=16)))
    # Old questions give way: by the time a long job ends, the table has moved on from them.
    asker = stack.enter_context(closing(Worker("odds", backlog=8)))
    solver = stack.enter_context(closing(WorkerProcess("odds")))
    return Executors(
        painter.submit, runner.submit, lambda job, answer: asker.submit(lambda: answer(solver.run(job)))
    )


def assemble(
    stack: ExitStack,
    data: Path,
    parts: Parts,
    opening: StartOptions,
    inbox: EventQueue,
    make_executors: Callable[[ExitStack], Executors] = background_executors,
    on_commit: Callable[[StoredGame | None], None] = lambda game: None,
) -> Tray:
    """Closing `stack` releases it."""
    hardware = stack.enter_context(ExitStack())  # released only once the workers have finished with it
    executors, post, reader = make_executors(stack), inbox.post, Reader()
    console = parts.pins and hardware.enter_context(closing(Console(parts, post, executors.paint)))
    supervisor = None
    if parts.camera is not None:
        supervisor = CameraSupervisor(data, replace(parts.settings.camera, source=parts.camera), reader, post)
    if supervisor is None or supervisor.calibrated:
        opening = replace(opening, offer_calibration=False)
    scenes = SceneReporter(reader, parts, supervisor, post)
    # Last, so that no game is begun by a tray that then fails to start.
    session = stack.enter_context(closing(Session(data, opening, inbox.clock(), on_commit)))
    runner = EffectRunner(data, scenes, post, executors, parts)
    return Tray(inbox, session, console, scenes, runner, LogoSync(data, reader, post, executors.later))
