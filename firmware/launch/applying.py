"""Gives new settings to the parts of a running tray. The game is not touched."""

from dataclasses import replace
from pathlib import Path

from firmware.pubnight.link import PubNight
from firmware.runtime.feed import Feed
from firmware.runtime.loop import EventLoop
from firmware.setup.care import CameraCare
from hardware.camera import Camera, open_camera
from hardware.settings import Settings


def apply_to_pub_night(pub: PubNight, old: Settings, new: Settings) -> None:
    """A scoreboard that could not start gets another try."""
    its_own = replace(new, camera=old.camera, display=old.display)
    if its_own != old or (new.scoreboard.enabled and pub.certificate is None):
        pub.restart(new)


def apply_to_display(tray: EventLoop, old: Settings, new: Settings) -> None:
    if new.display != old.display:
        tray.console.use_display(new.display)


def apply_to_film(tray: EventLoop, _: Settings, new: Settings) -> None:
    tray.scenes.keep_film(new.table.keep_clips)


def apply_to_camera(
    data: Path, tray: EventLoop, feed: Feed, named: str | None, old: Settings, new: Settings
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
