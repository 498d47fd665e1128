"""Short lines across the felt's edge. The colours along them stay put until the camera moves.

The edge is all that can be relied on: dice change what is inside it, and glasses what is outside.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.calibration.outline import sides

COUNT = 40
SAMPLES = 17  # along each line
_STEP = 0.1  # between samples, in die edges
_SEARCH = 14  # steps either way
_TOLERANCE = 2  # steps; much beyond a quarter of a die, rail and felt could be mistaken
_MATCH = 0.85
_FAINTEST = 2.5  # grey levels of contrast that a landmark needs


@dataclass(frozen=True)
class Landmarks:
    lines: tuple[tuple[float, ...], ...] = ()  # middle and step, as x, y, dx, dy in picture widths
    colours: bytes = b""  # line by line, sample by sample: blue, green, red

    @classmethod
    def along(cls, corners: Array, die_size: float, picture: Array) -> "Landmarks":
        """`corners` and `die_size` are in picture widths."""
        lengths, normals = sides(corners)
        ends = np.cumsum(lengths)
        distances = (np.arange(COUNT) + 0.5) * ends[-1] / COUNT
        side = np.searchsorted(ends, distances)
        following = np.roll(corners, -1, axis=0)[side]
        middles = (
            following + (corners[side] - following) * ((ends[side] - distances) / lengths[side])[:, None]
        )
        lines = np.hstack([middles, normals[side] * die_size * _STEP]).round(6)
        colours = _sample(picture, lines, SAMPLES)
        clear = colours.std(axis=1).max(axis=1) > _FAINTEST
        return cls(
            tuple(map(tuple, lines[clear].tolist())), colours[clear].round().astype(np.uint8).tobytes()
        )

    def have_moved(self, picture: Array) -> bool:
        """An arm or a row of dice hides some landmarks, but only a move shifts many or loses a whole axis."""
        if len(self.lines) < COUNT / 4:
            return False
        lines = np.array(self.lines)
        then = np.frombuffer(self.colours, np.uint8).reshape(-1, SAMPLES, 3)
        now = _sample(picture, lines, SAMPLES + 2 * _SEARCH)
        windows = np.lib.stride_tricks.sliding_window_view(now, SAMPLES, axis=1).swapaxes(2, 3)
        match = (_shape(windows) * _shape(then.astype(np.float32))[:, None]).sum(axis=(2, 3))
        found = match.max(axis=1) > _MATCH
        held = found & (np.abs(match.argmax(axis=1) - _SEARCH) <= _TOLERANCE)
        sideways = np.abs(lines[:, 2]) > np.abs(lines[:, 3])
        lost_an_axis = any(axis.sum() >= 4 and held[axis].mean() < 0.2 for axis in (sideways, ~sideways))
        return bool(lost_an_axis or (found & ~held).mean() > 0.25)


def _sample(picture: Array, lines: Array, count: int) -> Array:
    """Colours along each line, averaged with those of lines beside it to lose the weave and the noise."""
    middles, steps = lines[:, None, None, :2], lines[:, None, None, 2:]
    along = (np.arange(count) - count // 2)[None, None, :, None] * steps
    beside = np.arange(-3, 4)[None, :, None, None] * steps[..., ::-1] * (1, -1)
    points = ((middles + along + beside) * picture.shape[1]).astype(np.float32).reshape(-1, count, 2)
    colours = cv2.remap(picture, points[..., 0], points[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return colours.reshape(len(lines), -1, count, 3).mean(axis=1, dtype=np.float32)


def _shape(colours: Array) -> Array:
    """Without level or contrast, which the light decides."""
    centred = colours - colours.mean(axis=-2, keepdims=True)
    return centred / (np.sqrt((centred * centred).sum(axis=(-2, -1), keepdims=True)) + 1e-3)
