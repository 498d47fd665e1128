"""Wires a whole tray together and runs it: on a Pi's own parts, or with a page in their place."""

import logging
import signal
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from firmware.admin.api import OwnersPage
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import system_bus
from firmware.admin.service import Desk
from firmware.errors import UserError
from firmware.launch.apply_settings import apply_to_camera, apply_to_display, apply_to_sidecar
from firmware.network import listen
from firmware.runtime.assembly import assemble
from firmware.runtime.backups import DailyBackups
from firmware.runtime.feed import Feed
from firmware.runtime.loop import EventLoop
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.parts import Parts
from firmware.runtime.recorder import Recorder
from firmware.runtime.service import Service, power_off
from firmware.runtime.session import Opening
from firmware.runtime.sources import checked_sources
from firmware.setup.log import keep_log
from firmware.setup.settings import load_settings
from firmware.sidecar.ports import Ports
from firmware.sidecar.supervisor import Outbox, Supervisor
from firmware.store.lock import sole_use
from firmware.store.model import Played
from firmware.table.events import Trouble
from firmware.table.flow import Step
from firmware.table.menus.calibration import Calibrating
from hardware.camera import is_stream, open_camera
from hardware.pins import pi_model, pi_pins
from hardware.settings import Settings

if TYPE_CHECKING:
    from firmware.virtual.bridge import PageBridge

log = logging.getLogger(__name__)
Closable = TypeVar("Closable", bound=Any)


@dataclass(frozen=True)
class Launch:
    data: Path
    port: int
    cameras: Sequence[str] = ()
    virtual: bool = False  # the page, even on a Pi
    scoreboard: bool = False
    seed: int | None = None  # of the rendered dice
    game: Played | None = None
    record: Path | None = None
    calibrate: bool = False  # do only that, and end
    die_size: float | None = None  # in pixels, for films and a camera that is not calibrated
    logo_dice: bool = False  # in the rendered tray


def launch(options: Launch) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("firmware").setLevel(logging.INFO)
    data, mailbox, physical = options.data, Mailbox(), pi_model() is not None and not options.virtual
    with ExitStack() as stack:

        def own(part: Closable) -> Closable:
            return stack.enter_context(closing(part))

        stack.enter_context(sole_use(data))
        stack.enter_context(keep_log(data, "tray"))
        settings = _settings(options, physical, mailbox)
        watchers = [own(Recorder(options.record)).follow] if options.record else []
        openers, live = checked_sources(stack, options.cameras, settings.camera)
        if not openers and (physical or is_stream(settings.camera.source)):
            live = settings.camera.source  # the tray's own camera may be away, and is waited for
            openers = [partial(open_camera, live, settings.camera)]
        outbox, ports = Outbox(settings), own(Ports(data, mailbox.post))
        ports.open(settings, strict=not physical)

        parts, page = Parts(settings, None, None, live, power_off, die_size=options.die_size), None
        if physical:
            parts = replace(parts, pins=own(pi_pins()))
        else:
            page = _page(stack, options, settings, rendered=not openers)
            # "Shut down" ends the program here, not the computer.
            parts, openers = (
                page.parts(replace(parts, shut_down=mailbox.close)),
                openers or [page.open_camera],
            )
        offer_calibration = physical and options.game is None
        opening = Opening(options.game, offer_calibration=offer_calibration, calibrate=options.calibrate)
        tray = assemble(stack, data, parts, opening, mailbox, on_commit=outbox.show)
        feed = Feed(openers, tray.scenes, mailbox.post, dozes=not (page and page.simulation))

        def apply(old: Settings, new: Settings) -> None:
            apply_to_sidecar(outbox, ports, old, new)
            tray.scenes.keep_film(new.table.keep_clips)
            if physical:
                apply_to_display(tray, old, new)
            if live:
                apply_to_camera(data, tray, feed, live if options.cameras else None, old, new)

        configuration = Configuration(data, settings, apply)
        desk = own(Desk(data, configuration, ports, mailbox.post, system_bus(physical), public=physical))
        api = OwnersPage(data, desk, tray.scenes, outbox.restart)
        own(Supervisor(data, outbox, ports, mailbox.post, api.answer, desk.tell))
        service, backups = Service(), own(DailyBackups(data, mailbox.clock()))
        if page:
            own(page).start(tray.session.step)
            watchers.append(page.follow)
        if options.calibrate:
            watchers.append(partial(_end_with_calibration, mailbox))
        _stop_on_signals(stack, mailbox)
        chores = [desk.check, feed.check, service.alive, backups.check]
        loop = EventLoop(tray, [*watchers, outbox.follow, desk.follow], chores)
        own(feed).start()

        service.ready()
        greeting = f"The virtual tray is at {page.url}  (Ctrl-C stops it)" if page else "The tray is ready."
        print(greeting + (f"\nThe scoreboard is at {ports.url}" if ports.url else ""), flush=True)
        loop.run()
        service.stopping()


def _page(stack: ExitStack, options: Launch, settings: Settings, *, rendered: bool) -> "PageBridge":
    from firmware.virtual.bridge import PageBridge, rendered_tray  # a Pi needs no web server or renderer here

    advice = "choose another with --port, or any free one with --port 0"
    listener = stack.enter_context(listen("127.0.0.1", options.port, advice))
    seed = options.seed and abs(options.seed)
    return PageBridge(
        listener, settings.pins, rendered_tray(seed, options.logo_dice) if rendered else None, seed
    )


def _settings(options: Launch, physical: bool, mailbox: Mailbox) -> Settings:
    try:
        settings = load_settings(options.data)
    except UserError as error:
        if not physical:
            raise
        log.warning("Using the default settings. %s", error)  # a tray with no keyboard must start
        mailbox.post(Trouble("settings", "Mistake in settings.toml: not used"))
        settings = Settings()
    if options.scoreboard:
        settings = replace(settings, scoreboard=replace(settings.scoreboard, enabled=True))
    return settings


def _end_with_calibration(mailbox: Mailbox, step: Step) -> None:
    if not any(isinstance(page, Calibrating) for page in step.table.pages):
        mailbox.close()


def _stop_on_signals(stack: ExitStack, mailbox: Mailbox) -> None:
    """The loop then ends between two events, never in the middle of one."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: mailbox.close()))
