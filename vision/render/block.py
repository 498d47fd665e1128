"""The shape and paint of a die, or of a domino or anything else that is a box with dots on it."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.render.camera import UP, rotation

FACE_NORMALS = {
    value: np.array(normal, float)
    for value, normal in enumerate([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], 1)
}
FACE_AXES = {value: np.array([np.roll(way, 1), np.roll(way, 2)]) for value, way in FACE_NORMALS.items()}
_CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
PIP_PATTERNS: dict[int, list[tuple[int, int]]] = {
    0: [],
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _cube_surface() -> Array:
    steps = np.array([-1, -0.9, -0.7, -0.4, 0.4, 0.7, 0.9, 1])
    grid = np.stack(np.meshgrid(steps, steps, steps), -1).reshape(-1, 3)
    return grid[np.abs(grid).max(1) == 1]


_CUBE_SURFACE = _cube_surface()


@dataclass(frozen=True)
class Print:
    """Paint other than pips on one face: a logo, a numeral, a serial number."""

    face: int
    mask: Array  # square, 0 to 255, covering the face
    colour: Array


@dataclass(frozen=True)
class Block:
    """Lengths are in die edges, and colours are BGR reflectances from 0 to 1."""

    colour: Array
    pips: Array  # centres, one a row
    pip_radii: Array
    pip_colours: Array
    half: Array = field(default_factory=lambda: np.full(3, 0.5))
    bevel: float = 0.08  # radius of the edges
    ball: float = 0.8  # radius of the sphere that cuts the corners off
    dimple: float = 0.5
    pip_eye: float = 0.0  # share of a pip's radius that is left unpainted
    gloss: float = 0.4
    pip_gloss: float = 0.4
    shininess: float = 60.0
    translucency: float = 0.0
    vein_colour: Array = field(default_factory=lambda: np.zeros(3))
    vein_waves: Array = field(default_factory=lambda: np.zeros((3, 3)))
    vein_strength: float = 0.0
    vein_contrast: float = 1.0  # high for two plastics swirled together
    prints: tuple[Print, ...] = ()
    pip_paint: float = 1.0  # share of a dimple's radius that the paint fills
    pip_depth: float = 0.0  # in its radii: a deep dimple's rim casts a shadow into it
    sink: float = 0.0  # the slope, in radians, at which a polished face falls towards its pips; 0 is matt
    sink_reach: float = 1.5  # in a pip's radii
    bowl: float = 1.2  # how steeply the whole face falls towards its middle, beside that slope

    def pips_on(self, face: int) -> Array:
        """Which of the pips are on that face."""
        return self.pips @ FACE_NORMALS[face] > 0.49

    def printed(self, logo: Print) -> "Block":
        """With the print in place of its face's pips."""
        kept = ~self.pips_on(logo.face)
        return replace(
            self,
            pips=self.pips[kept],
            pip_radii=self.pip_radii[kept],
            pip_colours=self.pip_colours[kept],
            prints=(*self.prints, logo),
        )

    @cached_property
    def surface(self) -> Array:
        """Enough points on the surface that their hull is the outline from any side."""
        points = _CUBE_SURFACE * self.half
        core = np.clip(points, self.bevel - self.half, self.half - self.bevel)
        outward = points - core
        points = core + outward * self.bevel / np.linalg.norm(outward, axis=1, keepdims=True)
        return points * np.minimum(1, self.ball / np.linalg.norm(points, axis=1, keepdims=True))


@dataclass(frozen=True)
class Pose:
    centre: Array
    turn: Array  # from the block's axes to the world's
    edge: float = 1.0

    @classmethod
    def lying(
        cls, value: int, x: float, y: float, yaw: float, edge: float = 1.0, floor: float = 0.0
    ) -> "Pose":
        normal = FACE_NORMALS[value]
        axis = np.cross(normal, UP) if abs(normal[2]) < 1 else np.array([1.0, 0, 0])
        turn = rotation(UP, yaw) @ rotation(axis, np.arccos(normal[2]))
        return cls(np.array([x, y, floor + edge / 2]), turn, edge)

    def tipped(self, heading: float, angle: float) -> "Pose":
        """Leant over towards `heading`, and lifted so that its lowest point stays where it was."""
        turn = rotation((-np.sin(heading), np.cos(heading), 0), angle) @ self.turn
        lift = (np.abs(turn[2]).sum() - np.abs(self.turn[2]).sum()) * self.edge / 2
        return Pose(self.centre + UP * lift, turn, self.edge)

    def place(self, points: Array) -> Array:
        return self.centre + self.edge * points @ self.turn.T

    @property
    def value(self) -> int:
        return max(FACE_NORMALS, key=lambda value: self.turn[2] @ FACE_NORMALS[value])

    @property
    def top(self) -> Array:
        """The middle of the face that points most nearly up."""
        return self.place(FACE_NORMALS[self.value] / 2)
