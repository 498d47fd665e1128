"""The empty tray as its camera sees it."""

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.layout import Layout, Outline
from vision.render.camera import UP, Pinhole
from vision.render.dimensions import TrayDimensions
from vision.render.grounds import noise
from vision.render.sprite import silhouette

_TABLE, _WOOD, _FELT, _RAIL_LINING = (34, 48, 72), (84, 130, 178), (66, 108, 34), (52, 40, 122)


def tray_camera(
    tray: TrayDimensions, size: tuple[int, int], shift: tuple[float, float], turn: float
) -> Pinhole:
    """`shift` in millimetres and `turn` in degrees move the tray in the picture."""
    camera = Pinhole.looking_at_origin(
        tray.camera_height, tray.focal_length * size[0], size, roll=np.radians(turn)
    )
    return replace(camera, position=camera.position - (*shift, 0))


def tray_layout(tray: TrayDimensions, camera: Pinhole) -> Layout:
    def outline(far: float, near: float, floor: float) -> Outline:
        corners = camera.project(_rectangle(tray.width / 2, far, near, floor + tray.die)) / camera.size[0]
        return tuple(map(tuple, corners.tolist()))

    far, step = -tray.depth / 2, tray.rail_depth - tray.depth / 2
    flat = _rectangle(tray.width / 4, far / 2, -far / 2, tray.die)
    return Layout(
        die_size=camera.scale_at(UP * tray.die) * tray.die / camera.size[0],
        felt=outline(step, -far, 0),
        rail=outline(far, step, tray.rail_height) if tray.rail_depth else None,
        tilts=tuple((*camera.project(top) / camera.size[0], *camera.tilt(top, UP)) for top in flat),
    )


def draw_backdrop(tray: TrayDimensions, camera: Pinhole) -> Array:
    rng, shape = np.random.default_rng(0), camera.size[::-1]
    pixel = camera.size[0] / 1152
    picture = np.full((*shape, 3), _TABLE, np.float32)

    def fill(corners: Array, colour: tuple[int, int, int], light: float = 1) -> None:
        replace(silhouette(camera.project(corners)), colour=np.array(colour, np.float32) * light).paste(
            picture
        )

    side, far, thick = tray.width / 2, -tray.depth / 2, tray.wall_thickness
    step = far + tray.rail_depth
    fill(_rectangle(side + thick, far - thick, thick - far, tray.wall_height), _WOOD)
    fill(_rectangle(side, far, -far, tray.wall_height), _WOOD, 0.62)
    picture *= (1 + 0.05 * noise(rng, shape, 120 * pixel, 3 * pixel))[..., None]
    fill(_rectangle(side, far, -far, 0), _FELT, 0.75)
    fill(_rectangle(side - 1.5, step + 1.5, -far - 1.5, 0), _FELT)
    if tray.rail_depth:
        fill(np.concatenate([_rectangle(side, far, step, z) for z in (0, tray.rail_height)]), _WOOD, 0.7)
        fill(_rectangle(side, far, step, tray.rail_height), _RAIL_LINING)

    rows, columns = np.ogrid[: shape[0], : shape[1]]
    off_axis = ((rows - shape[0] / 2) ** 2 + (columns - shape[1] / 2) ** 2).astype(np.float32) / shape[1] ** 2
    light = 1.08 - 0.85 * off_axis + 0.022 * noise(rng, shape, 2) + 0.012 * noise(rng, shape, 60 * pixel)
    return (picture * light[..., None]).clip(0, 255).astype(np.uint8)


def _rectangle(side: float, far: float, near: float, height: float) -> Array:
    return np.array([(-side, far, height), (side, far, height), (side, near, height), (-side, near, height)])
