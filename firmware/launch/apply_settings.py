"""Gives new settings to the parts of a running tray. The game is not touched."""

from dataclasses import replace
from pathlib import Path

from firmware.calibration.camera_supervisor import CameraSupervisor
from firmware.runtime.camera_feed import CameraFeed
from firmware.runtime.loop import Tray
from firmware.sidecar.ports import Ports
from firmware.sidecar.supervisor import Outbox
from hardware.camera import Camera, OpenCamera, open_camera
from hardware.settings import Settings


def apply_to_sidecar(outbox: Outbox, ports: Ports, old: Settings, new: Settings) -> None:
    """A scoreboard that could not start gets another try."""
    its_own = replace(new, camera=old.camera, display=old.display, console=old.console)
    if its_own != old or (new.scoreboard.enabled and ports.certificate is None):
        outbox.restart(new)


def apply_to_display(tray: Tray, old: Settings, new: Settings) -> None:
    if tray.console and new.display != old.display:
        tray.console.use_display(new.display)


def apply_to_camera(
    data: Path,
    tray: Tray,
    feed: CameraFeed,
    named: str | None,
    old: Settings,
    new: Settings,
    open_source: OpenCamera = open_camera,
) -> None:
    """A camera that was `named` on the command line stays the one in use."""
    before, settings = (replace(each.camera, source=named or each.camera.source) for each in (old, new))
    scenes = tray.scenes
    supervisor = CameraSupervisor(data, settings, scenes.reader, tray.inbox.post)
    restored = (
        supervisor.calibrated
        and scenes.supervisor is not None
        and supervisor.layout != scenes.supervisor.layout
    )

    def opener() -> Camera:
        scenes.supervisor = supervisor
        return open_source(settings.source, settings)

    if settings != before or restored:
        feed.switch(opener)
