"""The cameras and films named on the command line."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from firmware.errors import UserError
from firmware.runtime.feed import Opener
from hardware.camera import Camera, open_camera, shown_source
from hardware.errors import CameraError
from hardware.settings import CameraSettings


class Sources(NamedTuple):
    openers: list[Opener]
    live: str | None  # the name of the last, if that is a camera


def checked_sources(stack: ExitStack, names: Sequence[str], settings: CameraSettings) -> Sources:
    """Tries each at once, so that a slip in the last name does not show only after the others have played."""
    openers: list[Opener] = []
    for number, name in enumerate(names, 1):
        opener = partial(open_camera, name, settings)
        try:
            camera = opener()
        except CameraError as error:
            raise UserError(str(error)) from error
        if camera.live:
            unused = [camera]  # a webcam takes a second to open, so this one is used
            stack.callback(_close_all, unused)
            if number < len(names):
                problem = f"Camera {shown_source(name)} never ends, so nothing can follow it."
                raise UserError(f"{problem} Name it last, or alone.")
            return Sources([*openers, partial(_take_or_open, unused, opener)], name)
        camera.close()
        openers.append(opener)
    return Sources(openers, None)


def _take_or_open(unused: list[Camera], opener: Opener) -> Camera:
    return unused.pop() if unused else opener()


def _close_all(cameras: list[Camera]) -> None:
    while cameras:
        cameras.pop().close()
