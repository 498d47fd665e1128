"""One labelled picture of a throw in the kit's tray. The networks' pictures are far harder than play is."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.block import FACE_NORMALS, Pose
from vision.render.dice_sets import random_die
from vision.render.lens import photograph, photograph_well
from vision.render.stage import random_tray_light
from vision.render.tray import SimulatedTray
from vision.training.batches import FINDABLE, GONE
from vision.training.materials import Materials
from vision.training.rare_dice import any_pub_die
from vision.training.samples import SIZE, Sample, Y, encoded
from vision.training.tables import bare_table

_PACKED, _COCKED, _STACKED = 0.2, 0.15, 0.15  # of the pictures


def render_tray(materials: Materials, rng: Generator) -> Sample:
    width = int(rng.choice([768, 896, 1152]))
    block = random_die(rng) if rng.random() < 0.7 else any_pub_die(rng, materials)
    size, light = (width, width * 9 // 16), random_tray_light(rng)
    tray = SimulatedTray(int(rng.integers(1 << 62)), size, block=block, lighting=light)
    if rng.random() < 0.4:
        tray.stage.backdrop = bare_table(rng, materials, width)[: size[1]].clip(0, 255).astype(np.uint8)
    values = rng.integers(1, 7, rng.choice([1, 2, 3, 5, 5, 6, 10, 16, 25])).tolist()
    if rng.random() < _PACKED:
        values = values if rng.random() < 0.6 else values[:1] * len(values)
        tray.felt.pack_at_random(values, rng)
    else:
        tray.scatter(values)
    labels = _labels(tray, *_spoil(tray.stage.poses, rng))

    # Only the part with dice in it, to save time.
    margin = labels[0, SIZE] * rng.uniform(1.5, 5, (2, 2))
    left, top = (labels[:, : Y + 1].min(0) - margin[0]).clip(0).astype(int)
    right, bottom = (labels[:, : Y + 1].max(0) + margin[1]).astype(int)
    labels[:, : Y + 1] -= left, top
    picture = tray.advance(0)[top:bottom, left:right].astype(np.float32)
    taken = photograph_well(rng, picture) if rng.random() < 0.4 else photograph(rng, picture, 30)
    return encoded(rng, taken, labels.tolist())


def _spoil(poses: dict[int, Pose], rng: Generator) -> tuple[int | None, int | None]:
    """Returns the key of a die that is now cocked, and of one that now lies under another."""
    kind, (key, pose), heading = rng.random(), next(iter(poses.items())), rng.uniform(0, 2 * np.pi)
    if kind < _COCKED:
        poses[key] = pose.tipped(heading, np.radians(rng.uniform(24, 42)))
        return key, None
    if kind < _COCKED + _STACKED:
        way = np.array([np.cos(heading), np.sin(heading)])
        x, y = pose.centre[:2] + pose.edge * rng.uniform(0.25, 0.68) * way
        poses[-1] = Pose.lying(int(rng.integers(1, 7)), x, y, rng.uniform(0, 7), pose.edge, pose.edge)
        return None, key
    return None, None


def _labels(tray: SimulatedTray, cocked: int | None, under: int | None) -> Array:
    camera, rows = tray.stage.camera, []
    for die, pose in zip(tray.dice, tray.stage.poses.values(), strict=True):
        tilt = camera.tilt(pose.top, pose.turn @ FACE_NORMALS[die.value])
        visible = (GONE + FINDABLE) / 2 if die.id == under else 1
        flags = die.id == cocked, pose.centre[2] > pose.edge, not tray.stage.block.pips_on(die.value).any()
        rows.append([die.x, die.y, die.size, die.value, *tilt, visible, *flags])
    return np.array(rows)
