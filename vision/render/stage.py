"""What is in the tray at one instant, and its picture. Only what has moved is drawn again."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.backdrop import draw_backdrop
from vision.render.block import Block, Pose
from vision.render.camera import Pinhole
from vision.render.dimensions import TrayDimensions
from vision.render.hand import Attire, Cup, Drawn, draw_hands
from vision.render.shading import Lamp, Lighting, block_shadows, draw_block
from vision.render.skeleton import Hand
from vision.render.sprite import Sprite

TRAY_LIGHT = Lighting(
    (Lamp(np.array([-170.0, -210.0, 330.0]), 0.62, 0.1),), 0.5, np.array([0.07, 0.18, 0.02])
)


def random_tray_light(rng: np.random.Generator) -> Lighting:
    heading, reach, ambient = rng.uniform(0, 2 * np.pi), rng.uniform(150, 400), rng.uniform(0.25, 0.7)
    position = np.array([reach * np.cos(heading), reach * np.sin(heading), 350])
    return Lighting((Lamp(position, 1.1 - ambient, rng.uniform(0.04, 0.2)),), ambient, TRAY_LIGHT.bounce)


class Cause(IntEnum):
    """What last moved a die."""

    NOTHING = 0
    THROW = 1
    HAND = 2  # which has let go
    GRIP = 3  # a hand that still has it


class _DrawnDie(NamedTuple):
    pose: Pose
    before: Pose
    shadows: list[Sprite]
    layers: list[Sprite]


class Stage:
    def __init__(self, tray: TrayDimensions, camera: Pinhole, block: Block, lighting: Lighting) -> None:
        self.poses: dict[int, Pose] = {}
        self.causes: dict[int, Cause] = {}
        self.hands: dict[int, Hand] = {}  # by seat
        self.cup: Cup | None = None
        self.thing: Sprite | None = None  # clutter that is on the move
        self.attire = Attire()
        self.light = 1.0
        self.shutter = 0.0  # ticks for which it is open
        self.camera = camera
        self.block, self.lighting = block, lighting  # a change shows on dice that move afterwards
        self.blocks: dict[int, Block] = {}  # of dice that are not of the set
        self.backdrop = self._frame = draw_backdrop(tray, camera)
        self.shown: dict[int, float] = {}  # the share of each die that the last picture showed
        self.drawn_hands: Drawn | None = None
        self._tray = tray
        self._dice: dict[int, _DrawnDie] = {}
        self._drawn: Sequence[object] = []
        self.begin_tick()

    def begin_tick(self) -> None:
        """Motion blur reaches back to here."""
        self._poses_before, self._hands_before = dict(self.poses), dict(self.hands)

    def leave(self, thing: Sprite) -> None:
        self.backdrop = self.backdrop.copy()
        for layer in _with_shadow(thing):
            layer.paste(self.backdrop)

    def picture(self) -> Array:
        """The same array again while nothing has changed, so do not write to it."""
        self._dice = {key: self._die(key) for key in self.poses}
        state = [*self._dice.values(), *self.hands.values(), self.cup, self.thing, self.backdrop, self.light]
        if len(state) == len(self._drawn) and all(a is b for a, b in zip(state, self._drawn, strict=True)):
            return self._frame
        self._drawn, frame = state, self.backdrop.copy()
        dice = sorted(self._dice.values(), key=self._drawing_order)
        layers = [*_with_shadow(self.thing), *(shadow for die in dice for shadow in die.shadows)]
        for layer in (*layers, *(layer for die in dice for layer in die.layers)):
            layer.paste(frame)
        self.shown, self.drawn_hands = {key: float(bool(die.layers)) for key, die in self._dice.items()}, None
        if self.hands or self.cup:
            self._draw_hands(frame)
        self._frame = frame if self.light == 1 else cv2.convertScaleAbs(frame, alpha=self.light)
        return self._frame

    def _drawing_order(self, die: _DrawnDie) -> tuple[int, float]:
        pose = die.pose
        return round(pose.centre[2] / pose.edge - 0.01), -math.dist(pose.centre, self.camera.position)

    def _die(self, key: int) -> _DrawnDie:
        pose, drawn = self.poses[key], self._dice.get(key)
        before = self._poses_before.get(key, pose) if self.shutter else pose
        if drawn and drawn.pose is pose and drawn.before is before:
            return drawn
        block, camera = self.blocks.get(key, self.block), self.camera
        if not camera.shows(pose.centre, 4 * pose.edge):
            return _DrawnDie(pose, before, [], [])
        on_rail = pose.centre[1] < self._tray.rail_depth - self._tray.depth / 2
        shadows = block_shadows(block, pose, camera, self.lighting, self._tray.rail_height * on_rail)
        layers = [draw_block(block, pose, camera, self.lighting)]
        if before is not pose:
            if self.shutter * np.abs(pose.turn - before.turn).max() > 0.2:  # the pips blur as it turns
                earlier = draw_block(block, Pose(pose.centre, before.turn, pose.edge), camera, self.lighting)
                layers.append(earlier.faded(0.5))
            by = self._smear(before.centre, pose.centre)
            layers, shadows = ([each.smeared(by) for each in some] for some in (layers, shadows))
        return _DrawnDie(pose, before, shadows, layers)

    def _smear(self, before: Array, now: Array) -> Array:
        return (self.shutter * (self.camera.project(now) - self.camera.project(before))).clip(-60, 60)

    def _draw_hands(self, frame: Array) -> None:
        hands = list(self.hands.values())
        drawn = draw_hands(hands, self.cup, self.attire, self.camera, self.lighting, self._tray.die)
        sprite = replace(drawn.sprite, alpha=drawn.sprite.alpha.copy())
        for key, die in self._dice.items():
            if die.layers and (parts := die.layers[0].moved(-sprite.corner).overlap(sprite.alpha)):
                body, (there, here) = die.layers[0], parts
                nearness = (
                    0.3 * die.pose.edge - (die.pose.centre - self.camera.position) @ self.camera.axes[2]
                )
                over = drawn.nearness[there] > nearness
                sprite.alpha[there] *= 1 - body.alpha[here] * ~over
                hidden = (body.alpha[here] * drawn.sprite.alpha[there] * over).sum()
                self.shown[key] = float(1 - hidden / (body.alpha.sum() + 1e-6))
        for seat in self.hands.keys() & self._hands_before.keys() & {0}:
            sprite = sprite.smeared(self._smear(self._hands_before[seat].grip, self.hands[seat].grip))
        for layer in (*drawn.shadows, sprite):
            layer.paste(frame)
        self.drawn_hands = drawn


def _with_shadow(thing: Sprite | None) -> list[Sprite]:
    return [thing.shadow(np.array([2, 3]), 2, 0.4), thing] if thing else []
