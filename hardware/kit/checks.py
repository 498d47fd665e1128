"""What a maker or a player would otherwise find out too late, worked out from the design's own numbers."""

import re
from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from hardware.kit.design import KIT, cad_dimensions

Places = Mapping[str, np.ndarray]  # as cad/measures.scad gives them

kit = SimpleNamespace(**cad_dimensions())
_FELT_Z = kit.floor_thickness + kit.felt_thickness
_LID_LIFTED = 60  # mm more of display wire, to lay the lid beside the box
_SKIN, _INFILL, _PETG = 1.2, 0.15, 1.27e-3  # mm of wall; share of the rest; grams in a cubic millimetre


class Check(NamedTuple):
    passed: bool
    words: str


def die_tops() -> np.ndarray:
    """Every point that the top of a die can reach, above the felt, on a grid that includes the corners."""
    back, step = kit.depth / 2, kit.depth / 2 - kit.rail_depth
    return np.array(
        [
            (x, y, floor + kit.die)
            for near, far, floor in ((-back, step, 0), (step, back, kit.rail_height))
            for x in np.linspace(-kit.width / 2, kit.width / 2, 81)
            for y in np.linspace(near, far, 21)
        ]
    )


def dimmest_light() -> float:
    """On the dimmest die, as a share of that on the brightest. The mast's shadows are counted."""
    tilt = np.radians(kit.light_tilt)
    along = np.linspace(kit.light_span / 2 - kit.light_length, kit.light_span / 2, 30)
    leds = np.array([(side * x, kit.light_setback, kit.light_height) for side in (-1, 1) for x in along])
    rays = die_tops()[:, None] - leds
    light = (rays @ (0, -np.sin(tilt), -np.cos(tilt))) * -rays[..., 2] / np.linalg.norm(rays, axis=2) ** 4
    faces = np.array([kit.mast_y, kit.mast_y + kit.mast_depth])[:, None, None]
    passing = leds[:, 0] + rays[..., 0] * (faces - kit.light_setback) / rays[..., 1]
    shaded = (passing.min(axis=0) < kit.mast_width / 2) & (passing.max(axis=0) > -kit.mast_width / 2)
    total = (light * ~shaded).sum(axis=1)
    return float(total.min() / total.max())


def filament(volume: float, area: float) -> float:
    """Grams for a part of so many cubic and square millimetres, printed as parts.md says."""
    solid = min(volume, area * _SKIN)
    return (solid + _INFILL * (volume - solid)) * _PETG


def listed(part: str, unit: str) -> float:
    """The amount in the name of a part to buy."""
    parts = (KIT / "parts.md").read_text(encoding="utf-8")
    found = re.search(rf"(?m)^\|[^|]*\| {part}[^|]*?([\d.]+) {unit}\b", parts)
    assert found, f"parts.md has no {part} in {unit}"
    return float(found[1])


def checks(places: Places, grams: float) -> Iterator[Check]:
    route, cable = np.abs(np.diff(places["ribbon"], axis=0)).sum(), 1000 * listed("camera ribbon", "m")
    yield Check(route <= 0.9 * cable, f"the ribbon's route is {route:.0f} mm, of {cable:.0f}")

    reach = np.linalg.norm(places["header_pins"][:, None] - places["display_pins"], axis=2).max()
    wire = listed("display wires", "mm")
    yield Check(reach + _LID_LIFTED <= wire <= 150, f"the display's wires span {reach:.0f} mm, of {wire:.0f}")

    eye, rim = places["eye"], np.array([[0, -kit.depth / 2, _FELT_Z + kit.wall_height]])
    by_console, by_wall = _hidden_felt(eye, places["roof"]), _hidden_felt(eye, rim)
    hidden = f"{by_console:.0f} mm of felt from a seated player, and the tray's own wall {by_wall:.0f}"
    yield Check(by_console <= by_wall, f"the console hides {hidden}")

    _, away, up = eye - places["display_middle"]
    aslant = np.degrees(np.arctan2(-away, up)) - kit.console_tilt
    yield Check(abs(aslant) <= 30, f"that player sees the display {aslant:.0f}° from square on")

    lowest_led = _FELT_Z + kit.light_height - kit.light_width / 2 * np.sin(np.radians(kit.light_tilt))
    lip = places["lip"]
    seen_from = lip[2] + (lip[2] - eye[2]) * (kit.light_setback - lip[1]) / (lip[1] - eye[1])
    yield Check(seen_from < lowest_led, "the lamp's lip hides the strips from that player")

    share = dimmest_light()
    yield Check(share >= 0.5, f"the dimmest die gets {share:.0%} of the light on the brightest")

    spool = 1000 * listed("filament", "kg")
    yield Check(1.1 * grams <= spool, f"the parts take about {grams:.0f} g of filament, of {spool:.0f}")


def _hidden_felt(eye: np.ndarray, edges: np.ndarray) -> float:
    """How far into the tray the felt lies behind these edges."""
    lands = eye[1] + (edges[:, 1] - eye[1]) * (eye[2] - _FELT_Z) / (eye[2] - edges[:, 2])
    return float(lands.max() + kit.depth / 2)
