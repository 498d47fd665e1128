"""Faces with a logo in place of pips: how one looks, and what its owner has said that it is worth."""

import base64
import json
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.ink import EDGE, RADII, alike_in_colour, body_colour, ink

_VERSION = 1
_SPOKES, _RINGS = 64, 12
_FADE = np.clip((0.46 - RADII) / 0.06, 0, 1).astype(np.float32)  # keeps the table and the die's edge out
_ALIKE = 0.82  # likeness from which two looks are one logo
_CLEARLY = 0.05  # by which the best match must beat any of another worth


class LogosError(Exception):
    """The message follows the file's name."""


def look_of(patch: Array) -> bytes:
    """The die's colour, then its mark unrolled about its middle, so that a turn only shifts the rows."""
    mark = cv2.GaussianBlur(ink(patch) * _FADE, (0, 0), 0.7)
    weight = cv2.moments(np.maximum(mark - 0.25, 0) + 1e-6)
    middle = weight["m10"] / weight["m00"], weight["m01"] / weight["m00"]
    spread = np.sqrt((weight["mu20"] + weight["mu02"]) / weight["m00"])
    reach = float(np.clip(1.8 * spread, 0.15 * EDGE, 0.6 * EDGE))
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    unrolled = 255 * cv2.warpPolar(mark, (_RINGS, _SPOKES), middle, reach, flags)
    return np.append(body_colour(patch), unrolled).round().astype(np.uint8).tobytes()


def likeness(first: bytes, second: bytes) -> float:
    """Their correlation at the best turn, from 1 down. Logos on dice of two colours are two logos."""
    if not alike_in_colour(np.frombuffer(first, np.uint8, 3), np.frombuffer(second, np.uint8, 3)):
        return 0
    return float(np.fft.irfft((_spectrum(first) * _spectrum(second).conj()).sum(1)).max())


@lru_cache(maxsize=256)
def _spectrum(look: bytes) -> Array:
    rings = np.frombuffer(look, np.uint8, offset=3).reshape(_SPOKES, _RINGS).astype(float)
    # Every logo is inked in the middle and bare outside, so that counts for less than its shape.
    shape = rings - 0.6 * rings.mean(0) - 0.4 * rings.mean()
    shape *= np.sqrt(np.arange(_RINGS) + 0.5)
    return np.fft.rfft(shape / (np.linalg.norm(shape) + 1e-9), axis=0)


@dataclass(frozen=True)
class Logos:
    """`Logos()` knows none, so it is also how to forget them."""

    known: tuple[tuple[bytes, int], ...] = ()  # looks, and what each is worth
    otherwise: int | None = None  # the worth of any other face without pips

    def worth(self, look: bytes) -> int | None:
        matches = [(likeness(look, other), value) for other, value in self.known]
        best, value = max(matches, default=(0, None))
        rival = max((match for match, other in matches if other != value), default=0)
        return value if best >= max(_ALIKE, rival + _CLEARLY) else self.otherwise

    def told(self, look: bytes, value: int) -> "Logos":
        """With one more answer, which overrules any other for the same logo."""
        kept = (each for each in self.known if each[1] == value or likeness(look, each[0]) < _ALIKE + 0.1)
        return replace(self, known=(*kept, (look, value)))

    def to_json(self) -> str:
        logos = [{"value": value, "look": base64.b64encode(look).decode()} for look, value in self.known]
        return json.dumps({"version": _VERSION, "logos": logos}, indent=1)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Logos":
        try:
            stored = json.loads(text)
            if stored["version"] > _VERSION:
                raise LogosError("is from a newer dicetray: update this one, or forget the logos")
            known = tuple((base64.b64decode(each["look"]), each["value"]) for each in stored["logos"])
            if all(len(look) == 3 + _SPOKES * _RINGS and value in range(1, 7) for look, value in known):
                return cls(tuple((look, int(value)) for look, value in known))
        except (ValueError, KeyError, TypeError):
            pass
        raise LogosError("is damaged: forget the logos, and the tray will ask for each again")
