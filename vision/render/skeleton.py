"""A hand's pose, and its bones as capsules.

In the hand's own frame the palm is at the origin, y runs up the arm and z out of the back of the hand.
Lengths are millimetres.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Array
from vision.render.camera import UP, rotation

_KNUCKLES = np.array([(-27, -45, 0), (-8, -48, 2), (11, -44, 1), (28, -36, -2)], float)
_PHALANGES = np.array([(42, 24, 18), (46, 28, 19), (43, 26, 19), (34, 19, 16)], float)
_FINGER_RADII = np.array([11, 10, 8.8, 7.8])
_FULL_CURL = np.radians([80, 180, 235])  # of each phalanx, from the back of the hand
_SPLAY = np.radians([-17, -3, 11, 28])
_WRIST = np.array([0.0, 48, 0])
_THUMB_BASE, _THUMB_RADII = np.array([-20.0, 30, -7]), np.array([17, 14, 11, 9.5])
_THUMB_TIPS = np.array(
    [(-50, -58, -10), (-98, -18, -12), (-20, -48, -36)], float
)  # closed, spread, in a fist
_PINCH_CURL = 0.4
SKIN, NAIL, SLEEVE, BAND = range(4)


class Gesture(NamedTuple):
    """Any two can be blended."""

    curl: float = 0.1  # 1 is a fist
    spread: float = 0.2
    pinch: float = 0.0  # 1 holds a die between thumb and first finger, or points with that finger
    roll: float = 0.0  # radians: 0 is palm down, and π palm up
    pitch: float = 0.0  # radians that the fingers point down

    def towards(self, other: "Gesture", share: float) -> "Gesture":
        return Gesture(*(mine + share * (theirs - mine) for mine, theirs in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Build:
    """What differs from one person's arm to the next."""

    size: float = 1.0
    stoutness: float = 1.0
    left: bool = False
    quirks: Array = field(default_factory=lambda: np.zeros(4))  # added to each finger's curl
    bend: float = 0.0  # of the wrist, in radians
    rise: float = 0.2  # of the forearm, in radians
    cuff: float = 500.0  # from the wrist to the sleeve
    bagginess: float = 1.2
    watch: bool = False


@dataclass(frozen=True, eq=False)
class Hand:
    grip: Array  # the palm or, in a pinch, the point between the fingertips
    heading: float = 0.0  # of the arm, in radians from straight down the picture
    gesture: Gesture = field(default_factory=Gesture)
    build: Build = field(default_factory=Build)

    @cached_property
    def turn(self) -> Array:
        """From the hand's frame to the world's."""
        roll = self.gesture.roll * (-1 if self.build.left else 1)
        return (
            rotation(UP, self.heading) @ rotation((1, 0, 0), self.gesture.pitch) @ rotation((0, 1, 0), roll)
        )

    def capsules(self, die: float) -> tuple[Array, Array, Array]:
        """Ends, radii and materials, for a hand that pinches dice of this edge."""
        build, digits = self.build, self._digits(die)
        anchor = self.gesture.pinch * (digits[0, -1] + digits[4, -1]) / 2
        radii = np.vstack([np.tile(_FINGER_RADII, (4, 1)), _THUMB_RADII])
        bones: list[tuple[ArrayLike, ArrayLike, int]]  # ends, radii and material
        bones = [(digits[at, k : k + 2], radii[at, k : k + 2], SKIN) for at in range(5) for k in range(3)]
        bones += [((np.add(_WRIST, (0.45 * one[0], -8, 0)), one), (17, 13), SKIN) for one in _KNUCKLES]
        bones.append(((digits[4, 1], _KNUCKLES[0] / 2), (11, 12), SKIN))
        tips = digits[:, 3] - digits[:, 2]
        nails = digits[:, 3] + 0.2 * np.cross(tips, (1, 0, 0))
        bones += [((nail - 0.3 * tip, nail), (5.5, 5.5), NAIL) for nail, tip in zip(nails, tips, strict=True)]
        ends, widths, materials = (np.array(each) for each in zip(*bones, strict=True))

        def in_world(points: Array) -> Array:
            mirrored = (points - anchor) * build.size * (-1 if build.left else 1, 1, 1)
            return self.grip + mirrored @ self.turn.T

        arm_ends, arm_widths, arm_materials = self._arm(in_world(_WRIST))
        ends = np.concatenate([in_world(ends), arm_ends])
        widths = np.concatenate([widths, arm_widths]) * build.size * build.stoutness
        ends[..., 2] = np.maximum(ends[..., 2], 0.8 * widths)  # the table holds the fingers up
        return ends, widths, np.concatenate([materials, arm_materials])

    def _digits(self, die: float) -> Array:
        """The four joints of each finger, and then of the thumb."""
        curl, spread, pinch = self.gesture[:3]
        curls = curl + self.build.quirks * (0.4 + pinch)
        curls[0] += pinch * (_PINCH_CURL - curls[0])
        bends, splay = curls.clip(-0.05, 1)[:, None] * _FULL_CURL, (_SPLAY * spread)[:, None]
        ways = np.stack([np.sin(splay) * np.cos(bends), -np.cos(splay) * np.cos(bends), -np.sin(bends)], 2)
        steps = np.concatenate([_KNUCKLES[:, None], ways * _PHALANGES[..., None]], 1)
        fingers = steps.cumsum(1)
        closed, wide, fist = _THUMB_TIPS
        tip = closed + spread * (wide - closed)
        tip += min(curl, 1) * (fist - tip)
        tip += pinch * (fingers[0, -1] + (die / self.build.size + 15) * np.array([-0.6, 0.8, 0]) - tip)
        shares = np.array([0, 0.42, 0.74, 1])[:, None]
        thumb = _THUMB_BASE + shares * (tip - _THUMB_BASE) + np.sin(np.pi * shares) * (-13, 3, 0)
        return np.concatenate([fingers, thumb[None]])

    def _arm(self, wrist: Array) -> tuple[Array, Array, Array]:
        build = self.build
        way = rotation(UP, self.heading + build.bend) @ (0, np.cos(build.rise), np.sin(build.rise))
        loose = 34 * build.bagginess
        bare = float(np.clip(build.cuff + 10, 10, 150))
        parts: list[tuple[float, ...]] = [(8, bare, 25, 25 + bare / 14, SKIN)]
        parts += [(150, 420, 36, 42, SKIN)] * int(build.cuff > 150)
        parts.append((build.cuff + loose, build.cuff + 420, loose, loose + 14, SLEEVE))
        parts += [(22, 24, 29, 29, BAND)] * build.watch
        table = np.array(parts)
        return wrist + table[:, :2, None] * way, table[:, 2:4], table[:, 4].astype(int)
