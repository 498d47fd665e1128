"""Wires a whole tray together and runs it: on a Pi's own parts, or with a page in their place."""

import logging
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from firmware import own_games
from firmware.admin.api import OwnerApi
from firmware.admin.configuration import Configuration
from firmware.admin.dbus import system_bus
from firmware.admin.service import AdminService
from firmware.devices.hub import NO_TABLET, Devices
from firmware.devices.invitations import Invitations
from firmware.errors import UserError
from firmware.launch.apply_settings import apply_to_camera, apply_to_display, apply_to_sidecar
from firmware.log import log_to_file
from firmware.network import listen
from firmware.runtime.assembly import assemble
from firmware.runtime.backups import DailyBackups
from firmware.runtime.camera_feed import CameraFeed, checked_sources
from firmware.runtime.loop import EventLoop, EventQueue
from firmware.runtime.parts import Parts
from firmware.runtime.recorder import Recorder
from firmware.runtime.session import StartOptions
from firmware.runtime.systemd import Systemd, power_off
from firmware.sidecar.ports import Ports
from firmware.sidecar.supervisor import Outbox, Supervisor
from firmware.store.files import exclusive_use
from firmware.store.model import Played
from firmware.store.pairings import Role
from firmware.store.settings_file import load_settings
from firmware.table.events import Fault
from firmware.table.flow import Step
from firmware.table.menus.calibration import Calibrating
from hardware.camera import is_phone, is_stream
from hardware.pins import pi_model, pi_pins
from hardware.settings import Settings

if TYPE_CHECKING:
    from firmware.virtual.bridge import PageBridge

log = logging.getLogger(__name__)
Closable = TypeVar("Closable", bound=Any)


@dataclass(frozen=True)
class LaunchOptions:
    data: Path
    port: int
    cameras: Sequence[str] = ()
    virtual: bool = False  # the page, even on a Pi
    scoreboard: bool = False
    seed: int | None = None  # of the rendered dice
    game: Played | None = None
    record: Path | None = None
    calibrate: bool = False  # do only that, and end
    die_size: float | None = None  # in pixels, for videos and a camera that is not calibrated
    logo_dice: bool = False  # in the rendered tray
    tablet: bool = False  # print a code that pairs one as the console


def launch(options: LaunchOptions) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("firmware").setLevel(logging.INFO)
    data, inbox, on_pi = options.data, EventQueue(), pi_model() is not None and not options.virtual
    with ExitStack() as stack:

        def own(part: Closable) -> Closable:
            return stack.enter_context(closing(part))

        stack.enter_context(exclusive_use(data))
        stack.enter_context(log_to_file(data, "tray"))
        settings = _settings(options, on_pi, inbox)
        wired = on_pi and settings.console.kind == "wired"
        if wired and options.tablet:
            raise UserError(NO_TABLET)
        for path, reason in own_games.failures.items():
            log.warning("The game in %s is left out: %s", path, reason)
            inbox.post(Fault(str(path), f"Cannot load the game {path.name}"))
        watchers = [own(Recorder(options.record)).follow] if options.record else []
        source = settings.camera.source
        uses_own_camera = not options.cameras and (on_pi or is_stream(source) or is_phone(source))
        page = (
            None
            if wired
            else _page(stack, options, settings, rendered=not (options.cameras or uses_own_camera))
        )
        devices = own(Devices(data, settings, page.console if page else None, inbox.post))
        openers, live = checked_sources(stack, options.cameras, settings.camera, devices.open_camera)
        if uses_own_camera:  # it may be away, and is waited for
            openers, live = [partial(devices.open_camera, source, settings.camera)], source
        outbox, ports = Outbox(settings), own(Ports(data, inbox.post))
        ports.open(settings, strict=not on_pi)

        # Away from a Pi, "Shut down" ends the program and not the computer.
        parts = Parts(
            settings, None, None, live, power_off if on_pi else inbox.close, die_size=options.die_size
        )
        if page:
            parts, openers = page.parts(parts), openers or [page.open_camera]
        else:
            parts = replace(parts, pins=own(pi_pins()))
        parts = devices.parts(parts)
        offer_calibration = on_pi and options.game is None
        opening = StartOptions(options.game, offer_calibration=offer_calibration, calibrate=options.calibrate)
        tray = assemble(stack, data, parts, opening, inbox, on_commit=outbox.show)
        feed = CameraFeed(openers, tray.scenes, inbox.post, slows_in_the_dark=not (page and page.simulation))

        def apply(old: Settings, new: Settings) -> None:
            apply_to_sidecar(outbox, ports, old, new)
            tray.scenes.keep_video(new.table.keep_clips)
            if wired:
                apply_to_display(tray, old, new)
            if live:
                apply_to_camera(
                    data, tray, feed, live if options.cameras else None, old, new, devices.open_camera
                )

        configuration = Configuration(data, settings, apply)
        admin = own(AdminService(data, configuration, ports, inbox.post, system_bus(on_pi), public=on_pi))
        api = OwnerApi(data, admin, tray.scenes, outbox.restart)
        own(Supervisor(data, outbox, ports, inbox.post, api.answer, admin.post_status))
        service, backups = Systemd(), own(DailyBackups(data, inbox.clock()))
        if page:
            own(page).start(tray.session.step)
            watchers.append(page.follow)
        if options.calibrate:
            watchers.append(partial(_end_with_calibration, inbox))
        _stop_on_signals(stack, inbox)
        invitations = Invitations(devices, _invited(options, live, on_pi), sys.stdout)
        pollers = [admin.check, feed.check, service.alive, backups.check, devices.check, invitations.check]
        loop = EventLoop(tray, [*watchers, outbox.follow, admin.follow], pollers)
        own(feed).start()

        service.ready()
        print(*_greeting(page, ports, on_pi), sep="\n", flush=True)
        loop.run()
        service.stopping()


def _invited(options: LaunchOptions, camera: str | None, on_pi: bool) -> list[Role]:
    """An installed tray prints to its log, where no code belongs."""
    phone = camera is not None and is_phone(camera) and bool(options.cameras or not on_pi)
    return [Role.CAMERA] * phone + [Role.CONSOLE] * options.tablet


def _greeting(page: "PageBridge | None", ports: Ports, on_pi: bool) -> Iterator[str]:
    yield (
        f"The virtual tray is at {page.url}  (Ctrl-C stops it)"
        if page and not on_pi
        else "The tray is ready."
    )
    if ports.url:
        yield f"The scoreboard is at {ports.url}"
    if page and not page.simulation:
        yield f"The full-screen console is at {page.url}console"


def _page(stack: ExitStack, options: LaunchOptions, settings: Settings, *, rendered: bool) -> "PageBridge":
    from firmware.virtual.bridge import PageBridge, rendered_tray  # the wired kit needs no web server here

    advice = "choose another with --port, or any free one with --port 0"
    listener = stack.enter_context(listen("127.0.0.1", options.port, advice))
    seed = options.seed and abs(options.seed)
    return PageBridge(
        listener, settings.pins, rendered_tray(seed, options.logo_dice) if rendered else None, seed
    )


def _settings(options: LaunchOptions, on_pi: bool, inbox: EventQueue) -> Settings:
    try:
        settings = load_settings(options.data)
    except UserError as error:
        if not on_pi:
            raise
        log.warning("Using the default settings. %s", error)  # a tray with no keyboard must start
        inbox.post(Fault("settings", "Mistake in settings.toml: not used"))
        settings = Settings()
    if options.scoreboard:
        settings = replace(settings, scoreboard=replace(settings.scoreboard, enabled=True))
    return settings


def _end_with_calibration(inbox: EventQueue, step: Step) -> None:
    if not any(isinstance(page, Calibrating) for page in step.table.pages):
        inbox.close()


def _stop_on_signals(stack: ExitStack, inbox: EventQueue) -> None:
    """The loop then ends between two events, never in the middle of one."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: inbox.close()))
