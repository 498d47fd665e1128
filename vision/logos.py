"""Faces with a logo in place of pips: how one looks, and what its owner has said that it is worth.

A descriptor, from `ink.descriptor_of`, is the die's colour and its mark in rings. Nothing here needs OpenCV.
"""

import base64
import json
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from vision.arrays import Array
from vision.colour import alike_in_colour

_VERSION = 1
SPOKES, RINGS = 64, 12
_ALIKE = 0.82  # likeness from which two looks are one logo
_CLEARLY = 0.05  # by which the best match must beat any of another worth


class LogosError(Exception):
    """The message follows the file's name."""


def picture_of(descriptor: bytes, side: int) -> Array:
    """The logo rolled up again for people to see, as RGB: dark or white on the die's colour."""
    down, across = (np.mgrid[:side, :side] - (side - 1) / 2) / (0.42 * side)
    ring, spoke = np.hypot(across, down) * RINGS, np.arctan2(down, across) / (2 * np.pi) * SPOKES
    rings = np.pad(
        np.frombuffer(descriptor, np.uint8, offset=3).reshape(SPOKES, RINGS) / 255, ((0, 0), (0, RINGS))
    )
    inked = sum(
        rings[(np.floor(spoke).astype(int) + turn) % SPOKES, ring.astype(int) + out]
        * np.abs((1 - turn - spoke % 1) * (1 - out - ring % 1))
        for turn, out in np.ndindex(2, 2)
    )
    body = np.frombuffer(descriptor, np.uint8, 3)[::-1].astype(float)
    paint = 20 if body.mean() > 110 else 255
    return (body + np.clip(2 * inked - 0.4, 0, 1)[..., None] * (paint - body)).astype(np.uint8)


def likeness(first: bytes, second: bytes) -> float:
    """Their correlation at the best turn, from 1 down. Logos on dice of two colours are two logos."""
    if not alike_in_colour(np.frombuffer(first, np.uint8, 3), np.frombuffer(second, np.uint8, 3)):
        return 0
    return float(np.fft.irfft((_spectrum(first) * _spectrum(second).conj()).sum(1)).max())


@lru_cache(maxsize=256)
def _spectrum(descriptor: bytes) -> Array:
    rings = np.frombuffer(descriptor, np.uint8, offset=3).reshape(SPOKES, RINGS).astype(float)
    # Every logo is inked in the middle and bare outside, so that counts for less than its shape.
    shape = rings - 0.6 * rings.mean(0) - 0.4 * rings.mean()
    shape *= np.sqrt(np.arange(RINGS) + 0.5)
    return np.fft.rfft(shape / (np.linalg.norm(shape) + 1e-9), axis=0)


def _same(first: tuple[bytes, int], second: tuple[bytes, int]) -> bool:
    return first[1] == second[1] and (first == second or likeness(first[0], second[0]) > _ALIKE - 0.12)


@dataclass(frozen=True)
class Logos:
    """`Logos()` knows none, so it is also how to forget them."""

    known: tuple[tuple[bytes, int], ...] = ()  # looks, and what each is worth
    otherwise: int | None = None  # the worth of any other face without pips

    def worth(self, descriptor: bytes) -> int | None:
        return self.recall(descriptor) or self.otherwise

    def recall(self, descriptor: bytes) -> int | None:
        """The worth of this very logo, if it has been told."""
        matches = [(likeness(descriptor, other), value) for other, value in self.known]
        best, value = max(matches, default=(0, None))
        rival = max((match for match, other in matches if other != value), default=0)
        return value if best >= max(_ALIKE, rival + _CLEARLY) else None

    def told(self, descriptor: bytes, value: int) -> "Logos":
        """With one more answer, which overrules any other for the same logo."""
        kept = (
            each for each in self.known if each[1] == value or likeness(descriptor, each[0]) < _ALIKE + 0.1
        )
        return replace(self, known=(*kept, (descriptor, value)))

    @property
    def distinct(self) -> list[tuple[bytes, int]]:
        """One look of each logo, the oldest first. A logo may have been told again in another light."""
        firsts: list[tuple[bytes, int]] = []
        for each in self.known:
            if not any(_same(each, first) for first in firsts):
                firsts.append(each)
        return firsts

    def without(self, descriptor: bytes) -> "Logos":
        """Having forgotten one of `distinct`."""
        gone = [each for each in self.known if each[0] == descriptor]
        return replace(self, known=tuple(e for e in self.known if not any(_same(e, one) for one in gone)))

    def to_json(self) -> str:
        logos = [
            {"value": value, "look": base64.b64encode(descriptor).decode()}
            for descriptor, value in self.known
        ]
        return json.dumps({"version": _VERSION, "logos": logos}, indent=1)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Logos":
        try:
            stored = json.loads(text)
            if stored["version"] > _VERSION:
                raise LogosError("is from a newer dicetray: update this one, or forget the logos")
            known = tuple((base64.b64decode(each["look"]), each["value"]) for each in stored["logos"])
            if all(
                len(descriptor) == 3 + SPOKES * RINGS and value in range(1, 7) for descriptor, value in known
            ):
                return cls(tuple((descriptor, int(value)) for descriptor, value in known))
        except (ValueError, KeyError, TypeError):
            pass
        raise LogosError("is damaged: forget the logos, and the tray will ask for each again")
