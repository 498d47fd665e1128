"""Puts the parts together, the same way for a Pi, the virtual tray, headless play and the tests."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from firmware.runtime.console import Console
from firmware.runtime.effects import EffectRunner, Helpers
from firmware.runtime.logos import LogoMemory
from firmware.runtime.loop import Tray
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.parts import Parts
from firmware.runtime.process import WorkerProcess
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.session import Opening, Session
from firmware.runtime.worker import Worker
from firmware.setup.care import CameraCare
from firmware.store.model import StoredGame
from vision.reader import Reader


def background_helpers(stack: ExitStack) -> Helpers:
    painter = stack.enter_context(closing(Worker("display", backlog=1)))
    runner = stack.enter_context(closing(Worker("effects", backlog=16)))
    # Old questions give way: by the time a long job ends, the table has moved on from them.
    asker = stack.enter_context(closing(Worker("odds", backlog=8)))
    solver = stack.enter_context(closing(WorkerProcess("odds")))
    return Helpers(
        painter.submit, runner.submit, lambda job, answer: asker.submit(lambda: answer(solver.run(job)))
    )


def assemble(
    stack: ExitStack,
    data: Path,
    parts: Parts,
    opening: Opening,
    mailbox: Mailbox,
    make_helpers: Callable[[ExitStack], Helpers] = background_helpers,
    on_commit: Callable[[StoredGame | None], None] = lambda game: None,
) -> Tray:
    """Closing `stack` releases it."""
    hardware = stack.enter_context(ExitStack())  # released only once the helpers have finished with it
    helpers, post, reader = make_helpers(stack), mailbox.post, Reader()
    console = parts.pins and hardware.enter_context(closing(Console(parts, post, helpers.paint)))
    care = None
    if parts.camera is not None:
        care = CameraCare(data, replace(parts.settings.camera, source=parts.camera), reader, post)
    if care is None or care.calibrated:
        opening = replace(opening, offer_calibration=False)
    scenes = SceneReporter(reader, parts, care, post)
    # Last, so that no game is begun by a tray that then fails to start.
    session = stack.enter_context(closing(Session(data, opening, mailbox.clock(), on_commit)))
    runner = EffectRunner(data, scenes, post, helpers, parts)
    return Tray(mailbox, session, console, scenes, runner, LogoMemory(data, reader, post, helpers.later))
