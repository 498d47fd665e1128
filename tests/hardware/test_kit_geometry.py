"""What the kit's camera sees, worked out from the numbers in its OpenSCAD source."""

import re
from dataclasses import asdict

import numpy as np
import pytest

from hardware.kit.checks import checks, die_tops, dimmest_light, kit
from hardware.kit.design import CAD, KIT, PARTS
from hardware.settings import CameraSettings
from tests.hardware.markdown import table_rows
from vision.render.dimensions import TrayDimensions

PICTURE = np.array([CameraSettings().width, CameraSettings().height])
LENS = np.array([0, 0, kit.camera_height])
LIGHT = np.array([0, kit.light_setback, kit.light_height])
SIDE, BACK, STEP = kit.width / 2, kit.depth / 2, kit.depth / 2 - kit.rail_depth
TOPS = die_tops()


def stated(figure):
    (value,) = (
        row[1]
        for row in table_rows(KIT.parents[1] / "docs/figures.md", "At 1152")
        if row[0].startswith(figure)
    )
    return pytest.approx(int(re.match(r"\d+", value)[0]), abs=0.5)


def half_field(height):
    return np.multiply.outer(kit.camera_height - height, PICTURE / 2) / (kit.focal_length * PICTURE[0])


def test_the_virtual_tray_has_the_kits_dimensions():
    virtual = asdict(TrayDimensions())
    assert {name: getattr(kit, name) for name in virtual} == pytest.approx(virtual, rel=1e-4)


def test_felt_and_rail_are_wholly_seen():
    spare = (half_field(TOPS[:, 2]) - np.abs(TOPS[:, :2])).min()
    assert spare > kit.die / 2
    assert spare == stated("room to spare")


def test_no_wall_hides_a_die():
    for edge_height, reach in ((kit.wall_height, (SIDE, BACK)), (kit.rail_height, (SIDE, STEP))):
        below = TOPS[TOPS[:, 2] <= edge_height]
        at_edge = below + (LENS - below) * ((edge_height - below[:, 2]) / (LENS[2] - below[:, 2]))[:, None]
        assert (np.abs(at_edge[:, :2]) <= reach).all()
    assert kit.rail_height + kit.die < kit.wall_height  # nor does the rail, and no die tops the wall


def test_the_mast_and_the_lamp_stay_out_of_the_picture():
    assert half_field(kit.wall_height)[1] < kit.mast_y
    assert half_field(kit.light_height)[1] < kit.mast_y - 10


def test_a_die_gets_enough_pixels_and_is_seen_from_well_above():
    pixels = kit.die * kit.focal_length * PICTURE[0] / (kit.camera_height - kit.die)
    assert pixels > 32
    assert pixels == stated("edge of a die")
    middles = np.abs(TOPS[:, :2]) - kit.die / 2
    slant = np.degrees(np.arctan2(np.linalg.norm(middles, axis=1), LENS[2] - TOPS[:, 2])).max()
    assert slant < 36
    assert slant == stated("furthest")


def test_the_rail_holds_ten_dice_with_fingers_between():
    assert kit.width >= 10 * 2 * kit.die
    assert kit.rail_depth > kit.die * np.sqrt(2)


def test_no_die_mirrors_the_light():
    mirrored = (TOPS - LENS) * (1, 1, -1)
    reach = (TOPS + mirrored * ((LIGHT[2] - TOPS[:, 2]) / mirrored[:, 2])[:, None])[:, 1].max()
    clearance = kit.light_setback - kit.light_width / 2 - reach
    assert clearance > 0
    assert clearance == stated("the light's distance")


def test_the_light_reaches_every_die():
    assert 100 * dimmest_light() == stated("light on the dimmest")


def test_each_check_fails_a_design_that_lacks_what_it_is_for(monkeypatch):
    for name, value in {"console_tilt": 0, "light_span": 200, "light_tilt": 45}.items():
        monkeypatch.setattr(kit, name, value)
    places = {
        "ribbon": [[0, 0, 0], [0, 999, 0]],
        "header_pins": [[0, 0, 0]],
        "display_pins": [[0, 120, 0]],
        "display_middle": [0, -154, 67],
        "roof": [[0, -118, 67]],
        "lip": [0, 183, 283],
        "eye": [0, -500, 380],
    }
    results = list(checks({name: np.array(place) for name, place in places.items()}, grams=1450))
    assert [result.passed for result in results] == [False] * 7


def test_the_cutting_list_makes_the_same_tray():
    pieces = {row[1]: tuple(map(int, row[2:5])) for row in table_rows(KIT / "parts.md", "quantity | piece")}
    walls, height = 2 * kit.wall_thickness, kit.wall_height + kit.felt_thickness
    assert pieces["floor"] == (kit.width + walls, kit.depth + walls, kit.floor_thickness)
    assert pieces["long wall"] == (kit.width + walls, height, kit.wall_thickness)
    assert pieces["short wall"] == (kit.depth, height, kit.wall_thickness)
    assert pieces["rail"] == (kit.width, kit.rail_depth, kit.rail_height)
    assert pieces["felt"][:2] == (kit.width, kit.depth - kit.rail_depth)
    assert pieces["mast"][0] == kit.floor_thickness + kit.felt_thickness + kit.camera_height + 15
    assert pieces["foot"][0] == kit.mast_y - BACK - kit.wall_thickness


def test_every_printed_part_is_listed_and_rendered():
    rows = table_rows(KIT / "parts.md", "quantity | part |\n")
    assert {name.strip("`"): int(count) for count, name in rows} == PARTS
    assert set(re.findall(r'part == "(\w+)"', (CAD / "parts.scad").read_text())) == set(PARTS)


def test_every_part_to_buy_is_specified_and_the_prices_add_up():
    *parts, total = table_rows(KIT / "parts.md", "quantity | part | for example")
    assert all(re.search(r"\d", specification) for _, _, _, specification, *_ in parts)
    assert sum(int(part[4]) for part in parts) == int(total[4].strip("*"))
    assert all(part[5] and int(part[6]) >= int(part[4]) for part in parts)
    assert sum(int(part[6]) for part in parts) == int(total[6].strip("*"))
    assert f"US${total[6].strip('*')}" in (KIT.parents[1] / "README.md").read_text(encoding="utf-8")
    assert sum(int(part[4]) for part in parts if not part[1].startswith("dice")) < 150
