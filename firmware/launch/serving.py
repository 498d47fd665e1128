"""Runs the tray until it is told to stop: on a Pi's own parts, or with a page in their place."""

import logging
import signal
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from firmware.errors import UserError
from firmware.launch.applying import apply_to_camera, apply_to_display, apply_to_film, apply_to_pub_night
from firmware.owner.bus import system_bus
from firmware.owner.configuration import Configuration
from firmware.owner.desk import Desk
from firmware.owner.page import OwnersPage
from firmware.pubnight.link import PubNight
from firmware.runtime.assembly import Parts, assemble
from firmware.runtime.backups import DailyBackups
from firmware.runtime.feed import Feed
from firmware.runtime.loop import EventLoop
from firmware.runtime.mailbox import Mailbox
from firmware.runtime.recorder import Recorder
from firmware.runtime.service import Service, power_off
from firmware.runtime.session import Opening
from firmware.runtime.sources import Sources, checked_sources
from firmware.setup.log import keep_log
from firmware.setup.settings import load_settings
from firmware.store.lock import sole_use
from firmware.store.model import Played
from firmware.table.events import Trouble
from firmware.table.flow import Step
from firmware.table.menus.calibration import Calibrating
from hardware.camera import is_stream, open_camera
from hardware.errors import HardwareError
from hardware.pins import pi_model, pi_pins
from hardware.settings import DisplaySettings, Settings

log = logging.getLogger(__name__)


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
    mailbox = Mailbox()
    physical = pi_model() is not None and not options.virtual
    with ExitStack() as stack:
        stack.enter_context(sole_use(options.data))
        stack.enter_context(keep_log(options.data, "tray"))
        settings = _settings(options, physical, mailbox)
        recorder = options.record and stack.enter_context(closing(Recorder(options.record)))
        sources = checked_sources(stack, options.cameras, settings.camera)
        if not sources.openers and (physical or is_stream(settings.camera.source)):
            name = settings.camera.source  # the tray's own camera may be away, and is waited for
            sources = Sources([partial(open_camera, name, settings.camera)], name)
        pub = stack.enter_context(closing(PubNight(settings, options.data, mailbox.post)))
        pub.start(strict=not physical)
        try:
            set_up = _on_a_pi if physical else _on_a_page
            tray, feed, greeting = set_up(stack, options, settings, sources, mailbox)
        except HardwareError as error:
            raise UserError(str(error)) from error
        if recorder:
            tray.watchers.append(recorder.follow)
        tray.session.on_commit = pub.show
        tray.watchers.append(pub.follow)
        pub.show(tray.session.keeper.latest)
        greeting += f"\nThe scoreboard is at {pub.url}" if pub.url else ""
        configuration = Configuration(options.data, settings)
        desk = Desk(options.data, configuration, pub, mailbox.post, system_bus(physical), public=physical)
        _open_desk(options, stack.enter_context(closing(desk)), tray, feed, sources, physical)
        if options.calibrate:
            tray.watchers.append(partial(_end_with_calibration, mailbox))
        service = Service()
        backups = stack.enter_context(closing(DailyBackups(options.data, mailbox.clock())))
        tray.chores += [feed.check, service.alive, backups.check]
        _stop_on_signals(stack, mailbox)
        tray.open()
        stack.enter_context(closing(feed)).start()
        service.ready()
        print(greeting, flush=True)
        tray.run()
        service.stopping()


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


def _open_desk(
    options: Launch, desk: Desk, tray: EventLoop, feed: Feed, sources: Sources, physical: bool
) -> None:
    appliers = desk.configuration.appliers
    appliers += [partial(apply_to_pub_night, desk.pub), partial(apply_to_film, tray)]
    if physical:
        appliers.append(partial(apply_to_display, tray))
    if sources.live:
        named = sources.live if options.cameras else None
        appliers.append(partial(apply_to_camera, options.data, tray, feed, named))
    desk.pub.on_owner = OwnersPage(options.data, desk, tray.scenes).answer
    tray.watchers.append(desk.follow)
    tray.chores.append(desk.check)


def _on_a_pi(
    stack: ExitStack, options: Launch, settings: Settings, sources: Sources, mailbox: Mailbox
) -> tuple[EventLoop, Feed, str]:
    parts = Parts(
        settings,
        stack.enter_context(closing(pi_pins())),
        None,
        sources.live,
        power_off,
        die_size=options.die_size,
    )
    opening = Opening(options.game, offer_calibration=options.game is None, calibrate=options.calibrate)
    tray = assemble(stack, options.data, parts, opening, mailbox)
    return tray, Feed(sources.openers, tray.scenes, mailbox.post), "The tray is ready."


def _on_a_page(
    stack: ExitStack, options: Launch, settings: Settings, sources: Sources, mailbox: Mailbox
) -> tuple[EventLoop, Feed, str]:
    # Imported here, as a Pi needs neither a web server nor a renderer.
    from firmware.virtual.bridge import PageBridge
    from firmware.virtual.server import listen
    from firmware.virtual.simulation import SimulatedCamera, Simulation
    from vision.render.brewery import pub_die
    from vision.render.tray import SimulatedTray

    bridge = PageBridge(stack.enter_context(listen(options.port)), settings.pins)
    # "Shut down" ends the program here, not the computer. A real panel's quirks would show on the page.
    parts = Parts(
        replace(settings, display=DisplaySettings()),
        bridge.wires.factory,
        bridge.wires.lcd,
        sources.live,
        mailbox.close,
        die_size=options.die_size,
    )
    openers = sources.openers
    if not openers:
        seed = None if options.seed is None else abs(options.seed)
        bridge.simulation = Simulation(SimulatedTray(seed=seed), seed, bridge.server.publish)
        if options.logo_dice:
            bridge.simulation.tray.stage.block = pub_die()
        parts = replace(parts, camera="virtual", layout=bridge.simulation.tray.layout)
        openers = [partial(SimulatedCamera, bridge.simulation)]
    tray = assemble(stack, options.data, parts, Opening(options.game, calibrate=options.calibrate), mailbox)
    bridge.attach(tray)
    stack.enter_context(closing(bridge.server)).start()
    feed = Feed(openers, tray.scenes, mailbox.post, dozes=bridge.simulation is None)
    return tray, feed, f"The virtual tray is at {bridge.server.url}  (Ctrl-C stops it)"


def _end_with_calibration(mailbox: Mailbox, step: Step) -> None:
    if not any(isinstance(page, Calibrating) for page in step.table.pages):
        mailbox.close()


def _stop_on_signals(stack: ExitStack, mailbox: Mailbox) -> None:
    """The loop then ends between two events, never in the middle of one."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: mailbox.close()))
