"""The files that a maker prints. Only `make kit`, with OpenSCAD, compares the STL files with their source."""

import re

import pytest
import trimesh

from hardware.kit.design import KIT, PARTS, STL
from hardware.kit.drawings import DRAWINGS, header_wires, tray_template
from hardware.kit.meshes import is_same_solid
from tests.hardware.markdown import table_rows


@pytest.mark.parametrize("file", DRAWINGS, ids=lambda file: file.name)
def test_a_drawing_is_as_its_source_makes_it(file):
    assert file.read_text(encoding="utf-8") == DRAWINGS[file]()


def test_the_template_has_the_pieces_of_the_cutting_list():
    drawn = re.findall(r'<rect [^>]*width="(\d+)" height="(\d+)" f.*\n<text[^>]*>([\w ]+):', tray_template())
    listed = table_rows(KIT / "parts.md", "quantity | piece")[:6]
    assert drawn == [(long, wide, name) for count, name, long, wide, *_ in listed for _ in range(int(count))]


def test_the_picture_of_the_header_is_the_pin_table():
    table = {int(pin): (signal, end) for pin, signal, end, _ in table_rows(KIT / "wiring.md", "header pin")}
    assert {pin: (signal, " ".join(end)) for pin, (signal, *end) in header_wires().items()} == table


def test_every_part_is_there_as_a_closed_solid():
    assert {file.stem for file in STL.iterdir()} == set(PARTS)
    assert all(trimesh.load_mesh(file).is_volume for file in STL.iterdir())


def test_one_corner_out_of_place_makes_a_file_stale(tmp_path):
    kept, mesh = STL / "arm.stl", trimesh.load_mesh(STL / "arm.stl")
    mesh.export(tmp_path / "same.stl", "stl_ascii")
    mesh.vertices[0] += 0.05
    mesh.export(tmp_path / "moved.stl")
    verdicts = [is_same_solid(kept, tmp_path / f"{name}.stl") for name in ("same", "moved", "absent")]
    assert verdicts == [True, False, False]
