"""From a picture of a few thrown dice, and one of a die on the rail, to a calibration."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.calibration.calibration import Calibration, CalibrationError
from vision.calibration.felt import find_felt
from vision.calibration.landmarks import Landmarks
from vision.calibration.monitor import felt_brightness
from vision.calibration.outline import cut, grow, hull, sides
from vision.layout import Layout, Outline
from vision.scene import Die
from vision.tilt import tilts_of

FEWEST_DICE = 3
_SMALLEST_DIE = 18  # pixels
# The rest are in die edges. Seen from above, the top of a die against a wall hangs over the felt's edge.
_OVERHANG = 0.6
_RAIL_HALF_DEPTH = 1.15
_STEP_WIDTH = 0.4  # the rail's face and its shadow lie between the felt's edge and the rail's top
_SHORTEST_RAIL = 4
_FURTHEST_INSIDE, _FURTHEST_OUTSIDE = 1.3, 3.5  # where a die on the rail can be, from the felt's edge


class Survey:
    """What the first picture shows. Each CalibrationError says what to do before trying again."""

    def __init__(self, picture: Array, dice: Sequence[Die]) -> None:
        if len(dice) < FEWEST_DICE:
            raise CalibrationError(
                f"I see {len(dice)} of at least {FEWEST_DICE} dice. Throw more, well apart."
            )
        self.die_size = float(np.median([die.size for die in dice]))
        if self.die_size < _SMALLEST_DIE:
            raise CalibrationError("The dice look too small. Lower the camera, or use bigger dice.")
        self._picture = picture.copy()
        self._dice = tuple(dice)
        self._felt = find_felt(picture, dice)

    @property
    def found_felt(self) -> bool:
        """Without an edge to the felt the whole picture counts, and there can be no rail."""
        return self._felt is not None

    def without_rail(self) -> Calibration:
        return self._calibration(None if self._felt is None else self._reach(self._felt), None)

    def with_rail(self, dice: Sequence[Die]) -> Calibration:
        """`dice` are those of a later picture, in which one has been put on the rail."""
        if self._felt is None:
            raise CalibrationError("I cannot see the edge of the felt, so there can be no rail.")
        moved = [die for die in dice if not any(self._same_place(die, other) for other in self._dice)]
        if not moved:
            raise CalibrationError("No die has moved. Put one on the rail.")
        lengths, normals = sides(self._felt)
        edges = (self._felt * normals).sum(axis=1)
        beyond = (np.array([(die.x, die.y) for die in moved]) @ normals.T - edges) / self.die_size
        beyond[:, lengths < _SHORTEST_RAIL * self.die_size] = -np.inf
        beyond[beyond.max(axis=1) > _FURTHEST_OUTSIDE] = -np.inf
        side = int(beyond.max(axis=0).argmax())
        distance, normal = float(beyond[:, side].max()), normals[side]
        if distance < -_FURTHEST_INSIDE:
            raise CalibrationError("That die is not beside the felt. Put it on the middle of the rail.")

        # A rail lined like the felt was taken for part of it, and only the die shows where it starts.
        middle = edges[side] + distance * self.die_size
        half_depth = _RAIL_HALF_DEPTH * self.die_size
        front = middle - half_depth
        if distance > _OVERHANG:
            front = np.clip(front, edges[side], edges[side] + _STEP_WIDTH * self.die_size)
        back = max(middle + half_depth, front + 2 * half_depth)
        reach = self._reach(self._felt)
        wide = self._reach(reach)  # the rail is higher, so its dice hang over further
        tray = hull(np.vstack([wide, wide + normal * (back - front)]))
        return self._calibration(cut(reach, normal, front), cut(cut(tray, normal, back), -normal, -front))

    def _same_place(self, die: Die, other: Die) -> bool:
        return bool(np.hypot(die.x - other.x, die.y - other.y) < self.die_size / 3)

    def _reach(self, felt: Array) -> Array:
        return grow(felt, _OVERHANG * self.die_size)

    def _calibration(self, felt: Array | None, rail: Array | None) -> Calibration:
        height, width = self._picture.shape[:2]

        def outline(corners: Array | None) -> Outline | None:
            return None if corners is None else tuple((x, y) for x, y in (corners / width).round(5).tolist())

        layout = Layout(
            round(self.die_size / width, 5), outline(felt), outline(rail), tilts_of(self._dice, width)
        )
        landmarks = Landmarks()
        if self._felt is not None:
            landmarks = Landmarks.along(self._felt / width, self.die_size / width, self._picture)
        return Calibration(layout, width / height, felt_brightness(self._picture, layout), landmarks)
