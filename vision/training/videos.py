"""One labelled training video, at the tracker's scale: a random player, dice and table."""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render.acts import random_act, seat_stranger
from vision.render.backdrop import draw_backdrop
from vision.render.block import Block, Pose
from vision.render.camera import UP, Pinhole, rotation
from vision.render.dice_sets import any_colour, random_die
from vision.render.dimensions import TrayDimensions
from vision.render.grounds import log_uniform
from vision.render.hand import skin_colour
from vision.render.room import Room
from vision.render.shading import Lamp, Lighting
from vision.render.sprite import soften
from vision.render.stage import Cause, Stage
from vision.render.tray import SimulatedTray
from vision.render.tumble import TICK
from vision.scene import Zone
from vision.tracking.grid import CELL, at
from vision.tracking.limits import DIE_PIXELS, STEP
from vision.training.materials import Materials
from vision.training.rare_dice import any_pub_die
from vision.training.tables import bare_table, random_table, table_beside
from vision.training.webcam import Webcam

_FINER = 2  # times the tracker's scale, at which a video is drawn
# Ticks between frames, and how much slower than life they are played.
_PACES = [(3, 1), (4, 1), (5, 1), (6, 1), (9, 1), (2, 2), (1, 4)]
# Frames in a row are much alike, so only the arrival model needs whole videos.
_WHOLE_SHARE = 0.3
_PAIRS_A_SECOND = {False: 1.4, True: 6}  # in the other videos, by whether dice are rolling
_ALIKE = ["drop"] * 3 + ["slam"] * 3 + ["pass on"] * 2  # acts in which the dice arrive unseen
_TRICKLED = 0.06  # of the acts
_SECONDS = 3.5  # after which no other act begins
# The columns of a video's table of dice, which has a row for each die in each frame.
FRAME, KEY, X, Y, SIZE, SHOWN, CAUSE = range(7)
CORNERS = slice(7, 19)  # four of them, in die edges: they say how far it has moved or turned
_CORNERS = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) / 2


class Video(NamedTuple):
    jpegs: list[bytes]
    times: Array
    dice: Array
    covers: Array  # (frame, rows, columns, 2): the share of each cell that is hand, and that is cup, of 255
    starts: Array  # the last frame before each act
    is_whole: bool  # or else it has only those frames, and pairs of frames here and there
    window: tuple[slice, slice] = np.s_[:, :]  # of the pictures

    def frame(self, number: int) -> Array:
        return cv2.imdecode(np.frombuffer(self.jpegs[number], np.uint8), cv2.IMREAD_COLOR)[self.window]

    def cropped(self, left: int, top: int, columns: int, rows: int) -> "Video":
        """In cells, of a video that has not been cropped."""
        dice = self.dice.copy()
        dice[:, X : Y + 1] -= CELL * left, CELL * top
        window = np.s_[CELL * top : CELL * (top + rows), CELL * left : CELL * (left + columns)]
        return self._replace(
            dice=dice, covers=self.covers[:, top : top + rows, left : left + columns], window=window
        )


def render_video(materials: Materials, rng: Generator) -> Video:
    edge = (
        _FINER
        * DIE_PIXELS
        * (log_uniform(rng, 0.8, 1.3) if rng.random() < 0.87 else log_uniform(rng, 0.5, 2.2))
    )
    tray = _tray(rng, materials, edge)
    room = Room(rng, tray.stage.camera.size, edge, hand_held=rng.random() < 0.2, knocked=rng.random() < 0.04)
    webcam = Webcam(rng, tray.stage.backdrop, _FINER)
    ticks, slowed = _PACES[rng.choice(len(_PACES), p=[0.15, 0.42, 0.1, 0.22, 0.03, 0.05, 0.03])]
    is_whole = rng.random() < _WHOLE_SHARE
    if not is_whole:  # the tracker looks at no frames that are closer
        ticks *= math.ceil(STEP / (ticks * TICK * slowed))
    jpegs: list[bytes] = []
    times, dice, covers, starts = [], [], [], []

    def shoot() -> None:
        picture, time = tray.advance(ticks * TICK), tray.time * slowed
        view = room.view(time) / _FINER
        dice.extend(_dice(tray.stage, len(jpegs), view, webcam.in_view))
        covers.append(_covers(tray.stage, view, webcam.in_view))
        jpegs.append(webcam(room(picture, time), time))
        times.append(time)

    shoot()
    shoot()
    while tray.time * slowed < (_SECONDS if is_whole else _SECONDS / 2):
        starts.append(len(jpegs) - 1)
        _act(tray, rng)
        tray.wait(rng.uniform(0.25, 0.45) / slowed)
        while tray.busy:
            before = dict(tray.stage.poses)
            if is_whole:
                shoot()
                continue
            tray.skip(ticks * TICK)
            if (
                rng.random() < _PAIRS_A_SECOND[_is_rolling(tray.stage, before)] * ticks * TICK
                or not tray.busy
            ):
                shoot()
                shoot()
    table = np.array(dice, np.float32).reshape(-1, CORNERS.stop)
    return Video(jpegs, np.array(times), table, np.array(covers), np.array([0, *starts[1:]]), is_whole)


def _act(tray: SimulatedTray, rng: Generator) -> None:
    """With more than their share of the acts that are hard to tell apart."""
    kind = rng.random() if len(tray.dice) < 6 else 1
    if kind < _TRICKLED:
        tray.queue(tray.thrower.trickle_in(rng.integers(1, 7, rng.choice([1, 1, 2, 3])).tolist()))
    else:
        random_act(tray, rng, str(rng.choice(_ALIKE)) if kind < 0.2 else None)


def _is_rolling(stage: Stage, before: dict[int, Pose]) -> bool:
    return any(
        stage.causes.get(key) is Cause.THROW and pose is not before.get(key)
        for key, pose in stage.poses.items()
    )


def _tray(rng: Generator, materials: Materials, edge: float) -> SimulatedTray:
    die = 16 * log_uniform(rng, 0.75, 1.45) if rng.random() < 0.6 else 16
    size = _FINER * 16 * rng.choice([(6, 6), (8, 6), (10, 7), (12, 8)], p=[0.15, 0.3, 0.35, 0.2])
    scale, (width, height) = edge / die, size.tolist()
    distance = max(width / scale * log_uniform(rng, 0.75, 2.2), rng.uniform(190, 480))
    tilt, roll = np.radians(42) * rng.random() ** 3, rng.choice([0, np.pi]) + rng.normal(0, 0.15)
    camera = Pinhole.looking_at_origin(distance, distance * scale, (width, height), tilt, roll)
    if rng.random() < 0.15:  # a small picture is stretched to suit the network
        camera = replace(camera, focal=camera.focal * np.exp(rng.uniform(-0.2, 0.2, 2)))
    across, down = np.maximum(
        size / scale * rng.uniform(0.8, 1.08 if rng.random() < 0.65 else 1.45, 2), 5.5 * die
    ).tolist()
    rail = 1.9 * die * (rng.random() < 0.3 and down > 9 * die)
    dimensions = TrayDimensions(across, down, rail_depth=rail, die=die)
    block = any_pub_die(rng, materials) if rng.random() < 0.88 else _wooden_die(rng)
    tray = SimulatedTray(int(rng.integers(1 << 62)), dimensions=dimensions, block=block, camera=camera)
    stage = tray.stage
    if rng.random() < 0.4:
        ground = random_table(rng, materials, width, edge, block.colour)[:height]
    else:
        ground = bare_table(rng, materials, width)[:height]
    if rng.random() < 0.25:
        ground = table_beside(rng, ground)
    if rng.random() < 0.3:
        ground = soften(ground, log_uniform(rng, 1, 10))
    if rng.random() < 0.2:  # the kit, in other colours
        walls = cv2.transform(draw_backdrop(dimensions, camera), np.eye(3)[rng.permutation(3)])
        ground = walls * rng.uniform(0.5, 1.6) if rng.random() < 0.6 else (walls + ground) / 2
    stage.backdrop = ground.clip(0, 255).astype(np.uint8)
    stage.lighting = _lighting(rng, stage.backdrop)
    stage.shutter = rng.choice([0, 0.5, 1, 2, 3], p=[0.1, 0.2, 0.3, 0.3, 0.1]) * rng.uniform(0.5, 1)
    if rng.random() < 0.35:
        others = [any_pub_die(rng, materials) for _ in range(5)]
        stage.blocks = {key: others[rng.integers(5)] for key in range(30) if rng.random() < 0.7}
    seat_stranger(tray, rng)
    if rng.random() < 0.3:
        tray.arm.build = replace(tray.arm.build, size=tray.arm.build.size * rng.uniform(1, 1.5))
    if rng.random() < 0.2:  # tattoos, prints and wrinkles that no drawn texture has
        real = np.log(materials.picture(rng, 128) + np.float32(20))
        real -= real.mean((0, 1))
        stage.attire = replace(stage.attire, texture=real / (real.std() + np.float32(0.05)))
    elif rng.random() < 0.12:  # a plain sleeve, or a hand that is burnt out
        stage.attire = replace(stage.attire, patterns=(0.01, 0.01, 0.01), gloss=0, occlusion=0)
    if rng.random() < 0.12:
        stage.attire = replace(stage.attire, varnish=255 * any_colour(rng))
    if rng.random() < 0.3:  # dice may stop face to face
        tray.felt.floor = replace(tray.felt.floor, edge=die * rng.uniform(0.78, 0.9))
    if rng.random() < 0.17:
        _lay_row(rng, tray)
    if rng.random() < 0.45:
        tray.scatter(int(rng.integers(1, 7)))
    return tray


def _wooden_die(rng: Generator) -> Block:
    """Blurred, it is very like a fingertip."""
    die, colour = random_die(rng), skin_colour(rng)
    colour = (colour / colour.max() * rng.uniform(0.65, 1)) ** 2
    return replace(
        die, colour=colour, vein_colour=0.7 * colour, pip_colours=0.05 * die.pip_colours, translucency=0
    )


def _lay_row(rng: Generator, tray: SimulatedTray) -> None:
    """Kept dice, pushed together."""
    felt, yaw, pitch = tray.felt, rng.uniform(0, 7), tray.felt.tray.die * rng.uniform(1, 1.12)
    middle, columns = felt.free_spot(Zone.FELT, 2.5 * pitch), int(rng.integers(2, 6))
    for place in range(columns * rng.choice([1, 1, 2])):
        row, column = divmod(place, columns)
        x, y = middle + pitch * (rotation(UP, yaw) @ (column - columns / 2, row, 0))[:2]
        pose = Pose.lying(int(rng.integers(1, 7)), x, y, yaw + rng.normal(0, 0.05), felt.tray.die)
        tray.stage.poses[next(felt.ids)] = pose


def _lighting(rng: Generator, ground: Array) -> Lighting:
    """Mostly from overhead. A low lamp casts long black shadows, and a cloudy sky casts none."""
    kinds = [((0.08, 0.85), (22, 88)), ((0.01, 0.3), (12, 35)), ((0.9, 1.04), (22, 88))]
    ambients, heights = kinds[rng.choice(3, p=[0.72, 0.2, 0.08])]
    ambient, lamps = rng.uniform(*ambients), []
    for share in rng.dirichlet(np.ones(rng.choice([1, 2], p=[0.8, 0.2]))):
        heading, height = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(*heights))
        way = np.array([np.cos(heading) * np.cos(height), np.sin(heading) * np.cos(height), np.sin(height)])
        lamps.append(Lamp(900 * way, (1.05 - ambient) * share / np.sqrt(way[2]), log_uniform(rng, 0.03, 0.4)))
    return Lighting(tuple(lamps), ambient, np.minimum(ground[::16, ::16].mean((0, 1)) / 255, 1) ** 2)


def _dice(stage: Stage, frame: int, view: Array, in_view: Array) -> list[list[float]]:
    rows = []
    for key, pose in stage.poses.items():
        place = view @ (*stage.camera.project((pose.centre + pose.top) / 2) + 0.5, 1)
        size = stage.camera.scale_at(pose.centre) * pose.edge / _FINER
        corners = pose.place(_CORNERS).ravel() / pose.edge
        shown = stage.shown[key] * at(in_view, _FINER * place[None])[0]
        rows.append([frame, key, *place, size, shown, stage.causes.get(key, 0), *corners])
    return rows


def _covers(stage: Stage, view: Array, in_view: Array) -> Array:
    width, height = stage.camera.size
    covers = np.zeros((height, width, 2), np.float32)
    if (drawn := stage.drawn_hands) and (parts := drawn.sprite.overlap(covers)):
        there, here = parts
        covers[there] = np.dstack([drawn.sprite.alpha[here], drawn.is_cup[here]])
    covers = cv2.warpAffine(covers, _FINER * view, (width, height), borderMode=cv2.BORDER_REPLICATE)
    covers[~in_view] = 0
    cells = cv2.resize(covers, None, fx=1 / _FINER / CELL, fy=1 / _FINER / CELL, interpolation=cv2.INTER_AREA)
    return (255 * cells).round().astype(np.uint8)
