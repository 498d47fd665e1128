"""What is in the tray at one instant, and its picture. Only what has moved is drawn again."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.render.backdrop import draw_backdrop
from vision.render.block import Block, Pose
from vision.render.camera import Pinhole
from vision.render.dimensions import TrayDimensions
from vision.render.hand import draw_cup, draw_hand
from vision.render.shading import Lamp, Lighting, block_shadows, draw_block
from vision.render.sprite import Sprite

TRAY_LIGHT = Lighting(
    (Lamp(np.array([-170.0, -210.0, 330.0]), 0.62, 0.1),), 0.5, np.array([0.07, 0.18, 0.02])
)
CUP_RADIUS = 42.0  # mm
_COIN_RADIUS = 12.0
_HAND_HEIGHT = 28.0
_HAND_UNIT = 15.0


@dataclass(frozen=True)
class Hand:
    tip: Array  # where the fingers meet, in mm
    heading: float = np.pi / 2  # from the tip up the arm
    spread: float = 0.0
    cup: bool = False  # it holds a cup, mouth down, over the tip


class Stage:
    def __init__(self, tray: TrayDimensions, camera: Pinhole, block: Block, lighting: Lighting) -> None:
        self.poses: dict[int, Pose] = {}
        self.hand: Hand | None = None
        self.coin: Array | None = None  # where one lies, in mm
        self.skin = np.array([140.0, 170.0, 225.0])
        self.cup_colour = np.array([48.0, 40.0, 36.0])
        self.light = 1.0
        self.camera = camera
        self.block, self.lighting = block, lighting  # a change shows on dice that move afterwards
        self._tray = tray
        self._backdrop = self._frame = draw_backdrop(tray, camera)
        self._sprites: dict[int, tuple[Pose, list[Sprite], Sprite]] = {}
        self._hand_sprites: dict[tuple[float, float], tuple[Sprite, Sprite]] = {}
        self._drawn: tuple[Hand | None, float, Array | None] | None = None

    def leave(self, thing: Sprite) -> None:
        self._backdrop = self._backdrop.copy()
        thing.shadow(np.array([2, 3]), 2, 0.4).paste(self._backdrop)
        thing.paste(self._backdrop)
        self._drawn = None

    def picture(self) -> Array:
        """The same array again while nothing has changed, so do not write to it."""
        if (
            not self._refresh_dice()
            and self._drawn
            and self._drawn[0] is self.hand
            and self._drawn[1] == self.light
            and self._drawn[2] is self.coin
        ):
            return self._frame
        frame = self._backdrop.copy()
        nearest_last = sorted(
            self._sprites.values(),
            key=lambda drawn: (
                round(drawn[0].centre[2] / drawn[0].edge - 0.01),
                -np.linalg.norm(drawn[0].centre - self.camera.position),
            ),
        )
        layers = [shadow for _, shadows, _ in nearest_last for shadow in shadows] + [
            die for *_, die in nearest_last
        ]
        if self.coin is not None:
            layers.insert(0, self._draw_coin(np.append(self.coin, 0)))
        for sprite in layers + (self._draw_hand(self.hand) if self.hand else []):
            sprite.paste(frame)
        self._frame = frame if self.light == 1 else cv2.convertScaleAbs(frame, alpha=self.light)
        self._drawn = self.hand, self.light, self.coin
        return self._frame

    def _refresh_dice(self) -> bool:
        changed = self._sprites.keys() != self.poses.keys()
        self._sprites = {
            key: drawn for key, drawn in self._sprites.items() if self.poses.get(key) is drawn[0]
        }
        for key in self.poses.keys() - self._sprites.keys():
            pose, changed = self.poses[key], True
            floor = (
                self._tray.rail_height if pose.centre[1] < self._tray.rail_depth - self._tray.depth / 2 else 0
            )
            scene = self.block, pose, self.camera, self.lighting
            self._sprites[key] = pose, block_shadows(*scene, floor), draw_block(*scene)
        return changed

    def _draw_coin(self, at: Array) -> Sprite:
        return draw_cup(
            self.camera.project(at), _COIN_RADIUS * self.camera.scale_at(at), np.array([150, 175, 190])
        )

    def _draw_hand(self, hand: Hand) -> list[Sprite]:
        point = np.append(hand.tip, _HAND_HEIGHT)
        tip, scale = self.camera.project(point), self.camera.scale_at(point)
        shape = round(hand.heading, 2), round(hand.spread, 1)
        if shape not in self._hand_sprites:
            if len(self._hand_sprites) > 3:
                self._hand_sprites.clear()
            body = draw_hand(np.zeros(2), shape[0], _HAND_UNIT * scale, self.skin, shape[1], arm=20)
            self._hand_sprites[shape] = body.shadow(np.array([12, 15]) * scale, 5 * scale, 0.35), body
        if not hand.cup:
            return [sprite.moved(tip) for sprite in self._hand_sprites[shape]]
        grip = tip + np.array([np.cos(hand.heading), np.sin(hand.heading)]) * 0.6 * CUP_RADIUS * scale
        cup = draw_cup(tip, CUP_RADIUS * scale, self.cup_colour)
        shadow, body = (sprite.moved(grip) for sprite in self._hand_sprites[shape])
        return [shadow, cup.shadow(np.array([8, 10]) * scale, 3 * scale, 0.4), cup, body]
