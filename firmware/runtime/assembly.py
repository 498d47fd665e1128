"""Puts the parts together, the same way for a Pi, the virtual tray, headless play and the tests."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpiozero import Factory

from firmware.runtime.console import Console, Front
from firmware.runtime.effects import EffectRunner, Helpers, to_log
from firmware.runtime.logos import LogoMemory
from firmware.runtime.loop import EventLoop
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.process import WorkerProcess
from firmware.runtime.scenes import SceneReporter
from firmware.runtime.session import Opening, Session
from firmware.runtime.worker import Worker
from firmware.setup.care import CameraCare
from hardware.display import Bus
from hardware.settings import Settings
from vision.layout import Layout
from vision.reader import Reader


@dataclass(frozen=True)
class Parts:
    """All that differs between a real tray, a virtual one and headless play."""

    settings: Settings
    pins: Factory | None  # None if there is no console
    bus: Bus | None  # None is the Pi's own SPI
    camera: str | None  # the name of the live camera; None if there are only films
    shut_down: Callable[[], None]
    layout: Layout = field(default_factory=Layout)  # until that camera is calibrated
    die_size: float | None = None  # in pixels, where the layout does not know it
    say: Callable[[str], None] = to_log  # is told each move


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
) -> EventLoop:
    """The tray, not yet opened. Closing `stack` releases it."""
    hardware = stack.enter_context(ExitStack())  # released only once the helpers have finished with it
    helpers = make_helpers(stack)
    console = Front()
    if parts.pins is not None:
        console = hardware.enter_context(
            closing(Console(parts.settings, parts.pins, parts.bus, mailbox.post, helpers.paint))
        )
    reader = Reader()
    care = None
    if parts.camera is not None:
        care = CameraCare(data, replace(parts.settings.camera, source=parts.camera), reader, mailbox.post)
    if care is None or care.calibrated:
        opening = replace(opening, offer_calibration=False)
    scenes = SceneReporter(
        reader, parts.layout, care, mailbox.post, parts.die_size, keeps_film=parts.settings.table.keep_clips
    )
    # Last, so that no game is begun by a tray that then fails to start.
    session = stack.enter_context(closing(Session(data, opening, mailbox.clock())))
    runner = EffectRunner(data, scenes, mailbox.post, helpers, parts.shut_down, parts.say)
    loop = EventLoop(mailbox, session, console, scenes, runner)
    logos = LogoMemory(data, reader, mailbox.post, helpers.later)
    loop.watchers.append(logos.follow)
    loop.chores.append(logos.check)
    return loop
