"""A pinhole camera over the table. World x runs right, y down the picture and z up from the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array

UP = np.array([0.0, 0.0, 1.0])


def rotation(axis: Array | tuple[float, float, float], angle: float) -> Array:
    direction = np.asarray(axis, float)
    return cv2.Rodrigues(direction * (angle / np.linalg.norm(direction)))[0]


def unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)


@dataclass(frozen=True)
class Pinhole:
    position: Array
    axes: Array  # rows: the picture's right, down and forward, in the world
    focal: Array  # pixels, in x and y
    size: tuple[int, int]

    @classmethod
    def looking_at_origin(
        cls, distance: float, focal: float, size: tuple[int, int], tilt: float = 0.0, roll: float = 0.0
    ) -> "Pinhole":
        """`tilt` leans the camera back from vertical, and `roll` turns the picture, both in radians."""
        axes = rotation((0, 0, 1), roll) @ np.diag([1.0, 1.0, -1.0]) @ rotation((1, 0, 0), tilt)
        return cls(-distance * axes[2], axes, np.array([focal, focal]), size)

    def project(self, points: Array) -> Array:
        seen = (points - self.position) @ self.axes.T
        return seen[..., :2] / seen[..., 2:] * self.focal + self._middle

    def scale_at(self, point: Array) -> float:
        """Pixels per unit of length."""
        return float(np.sqrt(self.focal.prod()) / ((point - self.position) @ self.axes[2]))

    def shows(self, point: Array, radius: float) -> bool:
        """Whether a ball there is well in front of the lens, and may be in the picture."""
        if (point - self.position) @ self.axes[2] < radius:
            return False
        return bool(
            (np.abs(self.project(point) - self._middle) < self._middle + radius * self.scale_at(point)).all()
        )

    def rays(self, xs: Array, ys: Array) -> Array:
        """Unit directions through pixels, as columns."""
        seen = np.ones((3, len(xs)), np.float32)
        seen[0] = (xs - self._middle[0]) / self.focal[0]
        seen[1] = (ys - self._middle[1]) / self.focal[1]
        seen /= np.sqrt((seen * seen).sum(0))
        return self.axes.T.astype(np.float32) @ seen

    def table_point(self, pixel: Array, height: float) -> Array:
        ray = self.rays(pixel[:1], pixel[1:])[:, 0]
        return self.position + ray * (height - self.position[2]) / ray[2]

    def tilt(self, point: Array, normal: Array) -> Array:
        """Which way a face points in the picture; its length is the sine of its angle off the sight line."""
        sight = unit(point - self.position)
        right = unit(self.axes[0] - (self.axes[0] @ sight) * sight)
        return np.array([normal @ right, normal @ np.cross(right, sight)])

    @property
    def _middle(self) -> Array:
        return (np.array(self.size) - 1) / 2
