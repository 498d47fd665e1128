"""Gives new settings to the parts of a running tray. The game is not touched."""

from dataclasses import replace
from pathlib import Path

from firmware.runtime.feed import Feed
from firmware.runtime.loop import Tray
from firmware.setup.care import CameraCare
from firmware.sidecar.ports import Ports
from firmware.sidecar.supervisor import Outbox
from hardware.camera import Camera, open_camera
from hardware.settings import Settings


def apply_to_sidecar(outbox: Outbox, ports: Ports, old: Settings, new: Settings) -> None:
    """A scoreboard that could not start gets another try."""
    its_own = replace(new, camera=old.camera, display=old.display)
    if its_own != old or (new.scoreboard.enabled and ports.certificate is None):
        outbox.restart(new)


def apply_to_display(tray: Tray, old: Settings, new: Settings) -> None:
    if tray.console and new.display != old.display:
        tray.console.use_display(new.display)


def apply_to_camera(
    data: Path, tray: Tray, feed: Feed, named: str | None, old: Settings, new: Settings
) -> None:
    """A camera that was `named` on the command line stays the one in use."""
    before, settings = (replace(each.camera, source=named or each.camera.source) for each in (old, new))
    scenes = tray.scenes
    care = CameraCare(data, settings, scenes.reader, tray.mailbox.post)
    restored = care.calibrated and scenes.care is not None and care.layout != scenes.care.layout

    def opener() -> Camera:
        scenes.care = care
        return open_camera(settings.source, settings)

    if settings != before or restored:
        feed.switch(opener)
