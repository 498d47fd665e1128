"""What calibration found, and its stored form."""

import base64
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from vision.calibration.landmarks import SAMPLES, Landmarks
from vision.layout import Layout, Outline, Tilt

VERSION = 1


class CalibrationError(ValueError):
    """The message is a sentence for the person at the tray."""


@dataclass(frozen=True)
class Calibration:
    layout: Layout
    aspect: float  # the picture's width over its height
    brightness: float  # of the felt, from 0 to 255
    landmarks: Landmarks = field(default_factory=Landmarks)
    source: str = ""  # the camera that it is for
    exposure: Mapping[str, float] = field(default_factory=dict)  # that camera's locked controls

    def to_json(self) -> str:
        stored = {
            "version": VERSION,
            "source": self.source,
            "exposure": dict(self.exposure),
            "aspect": self.aspect,
            "brightness": self.brightness,
            "die_size": self.layout.die_size,
            "felt": self.layout.felt,
            "rail": self.layout.rail,
            "leans": self.layout.tilts,
            "landmark_lines": self.landmarks.lines,
            "landmark_colours": base64.b64encode(self.landmarks.colours).decode(),
        }
        return "{\n" + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in stored.items()) + "\n}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> "Calibration":
        try:
            stored = json.loads(text)
            if stored["version"] <= VERSION:
                return cls._from_version_1(stored)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
            raise CalibrationError("The calibration is damaged: calibrate again.") from error
        raise CalibrationError("The calibration is from a newer dicetray: upgrade, or calibrate again.")

    @classmethod
    def _from_version_1(cls, stored: dict[str, Any]) -> "Calibration":
        landmarks = Landmarks(
            tuple(_numbers(line, 4) for line in stored["landmark_lines"]),
            base64.b64decode(stored["landmark_colours"]),
        )
        die_size, aspect, brightness = _numbers(
            [stored[key] for key in ("die_size", "aspect", "brightness")], 3
        )
        exposure, tilts = stored["exposure"], _tilts(stored.get("leans", []))  # not every file has them
        if (
            len(landmarks.colours) != len(landmarks.lines) * SAMPLES * 3
            or not 0 < die_size < 1
            or aspect <= 0
            or brightness < 0
        ):
            raise ValueError("impossible values")
        return cls(
            Layout(die_size, _outline(stored["felt"]), _outline(stored["rail"]), tilts),
            aspect,
            brightness,
            landmarks,
            str(stored["source"]),
            dict(zip(exposure, _numbers(list(exposure.values()), len(exposure)), strict=True)),
        )


def _numbers(values: list[Any], count: int) -> tuple[float, ...]:
    numbers = tuple(float(value) for value in values)
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise ValueError(f"expected {count} numbers")
    return numbers


def _tilts(rows: list[Any]) -> tuple[Tilt, ...]:
    return tuple((x, y, across, down) for x, y, across, down in (_numbers(row, 4) for row in rows))


def _outline(corners: list[Any] | None) -> Outline | None:
    if corners is None:
        return None
    if len(corners) < 3:
        raise ValueError("an outline needs three corners")
    return tuple((x, y) for x, y in (_numbers(corner, 2) for corner in corners))
