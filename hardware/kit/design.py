"""The kit's printed parts, and the numbers in its OpenSCAD source."""

import re
from pathlib import Path

KIT = Path(__file__).parent
CAD, STL = KIT / "cad", KIT / "stl"
PARTS = {
    "tray_back_left": 1,
    "tray_back_right": 1,
    "tray_front_left": 1,
    "tray_front_right": 1,
    "key": 6,
    "foot": 1,
    "post": 2,
    "lamp_bracket": 1,
    "lamp_left": 1,
    "lamp_right": 1,
    "arm": 1,
    "console_box": 1,
    "console_lid": 1,
}


def cad_dimensions(file: str = "dimensions.scad") -> dict[str, float]:
    """Those that are plain numbers."""
    source = (CAD / file).read_text(encoding="utf-8")
    return {name: float(value) for name, value in re.findall(r"(?m)^(\w+) = (-?[\d.]+);", source)}


def cad_pair(name: str) -> tuple[float, float]:
    source = (CAD / "dimensions.scad").read_text(encoding="utf-8")
    ((first, second),) = re.findall(rf"(?m)^{name} = \[([\d.]+), ([\d.]+)\];", source)
    return float(first), float(second)
