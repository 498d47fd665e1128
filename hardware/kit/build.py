"""Renders the kit: `python -m hardware.kit.build [--update | --pictures]`.

Writes each part to build/kit/ as STL, and checks that it is one valid solid that fits the bed, that no two
parts, spades or plugs overlap, and all that `checks` measures. Then it compares the STL files and the
drawings that are kept with the project against their sources, or with --update replaces them.
Needs OpenSCAD and the `kit` extra; the pictures need Graphviz and a screen or xvfb-run.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image, ImageChops
from wireviz import wireviz

from hardware.kit.checks import Places, checks, filament
from hardware.kit.design import CAD, KIT, PARTS, STL, cad_dimensions
from hardware.kit.drawings import DRAWINGS
from hardware.kit.meshes import is_same_solid

_PROJECT = KIT.parents[1]
# Where each step is seen from: OpenSCAD's point looked at, three angles and distance.
_TRAY_VIEW, _WHOLE_VIEW = "0,0,20,52,0,20,1050", "0,0,180,68,0,50,1750"
_CONSOLE_VIEW = "0,-195,115,58,0,-38,850"
_VIEWS = (
    [_TRAY_VIEW] * 2 + [_WHOLE_VIEW] * 3 + ["0,-195,55,35,0,-25,680", _CONSOLE_VIEW, "0,0,165,66,0,32,1750"]
)


def _openscad(source: str, output: Path, *options: str) -> None:
    needs_screen = output.suffix == ".png" and sys.platform == "linux" and not os.environ.get("DISPLAY")
    strict = ["--hardwarnings"] * (output.suffix != ".png")  # it warns of any view that a file sets
    command = ["xvfb-run", "-a"] * needs_screen + ["openscad", *strict, "-o", str(output), *options]
    done = subprocess.run([*command, str(CAD / source)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"OpenSCAD could not make {output.name}:\n{done.stderr}")


def _faults(mesh: trimesh.Trimesh, bed: float) -> list[str]:
    checks = {
        "is not a closed solid": mesh.is_volume,
        "is in several pieces": mesh.body_count == 1,
        f"does not fit a {bed:.0f} mm bed": max(mesh.extents) <= bed,
        "does not lie on the bed": abs(mesh.bounds[0][2]) < 0.01,
    }
    return [fault for fault, passed in checks.items() if not passed]


def render_parts(folder: Path) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(
            pool.map(
                lambda part: _openscad("parts.scad", folder / f"{part}.stl", "-D", f'part="{part}"'), PARTS
            )
        )
    good = True
    for part, count in PARTS.items():
        mesh = trimesh.load_mesh(folder / f"{part}.stl")
        faults = _faults(mesh, cad_dimensions()["bed"])
        size = " x ".join(f"{extent:.0f}" for extent in mesh.extents)
        print(
            f"{count} x {part:<17} {size:>15} mm {mesh.volume / 1000:5.0f} cm3  {'; '.join(faults) or 'ok'}"
        )
        good = good and not faults
    return good


def parts_fit(scratch: Path) -> bool:
    # Where parts only touch, OpenSCAD warns of faces with no volume.
    output = scratch / "clashes.stl"
    subprocess.run(
        ["openscad", "-o", output, "-D", "clashes=true", CAD / "assembly.scad"],
        capture_output=True,
        check=True,
    )
    overlap = trimesh.load_mesh(output).volume - 1  # the cube that keeps the file from being empty
    print(f"parts, spade terminals and the Ethernet and power plugs overlap by {abs(overlap):.1f} mm3")
    return bool(abs(overlap) < 1)


def measured_places(scratch: Path) -> Places:
    _openscad("measures.scad", scratch / "measures.echo")
    echoes = re.findall(r"(?m)^ECHO: (\w+) = (.*)", (scratch / "measures.echo").read_text(encoding="utf-8"))
    return {name: np.array(json.loads(value)) for name, value in echoes}


def design_holds(parts: Path, scratch: Path) -> bool:
    meshes = {part: trimesh.load_mesh(parts / f"{part}.stl") for part in PARTS}
    grams = sum(PARTS[part] * filament(mesh.volume, mesh.area) for part, mesh in meshes.items())
    results = list(checks(measured_places(scratch), grams))
    for passed, words in results:
        print(f"{'ok' if passed else 'FAULT'}: {words}")
    return all(passed for passed, _ in results)


def update(parts: Path) -> None:
    STL.mkdir(exist_ok=True)
    for part in PARTS:
        if not is_same_solid(parts / f"{part}.stl", STL / f"{part}.stl"):
            trimesh.load_mesh(parts / f"{part}.stl").export(STL / f"{part}.stl")  # binary, which is smaller
    for file, draw in DRAWINGS.items():
        file.write_text(draw(), encoding="utf-8", newline="\n")


def kept_files_are_current(parts: Path) -> bool:
    names = sorted({file.name for folder in (parts, STL) for file in folder.glob("*.stl")})
    stale = [name for name in names if not is_same_solid(parts / name, STL / name)]
    stale += [
        file.name for file, draw in DRAWINGS.items() if not file.exists() or file.read_text("utf-8") != draw()
    ]
    for name in stale:
        print(f"FAULT: {name} is not as its source makes it: run `make kit ARGS=--update`")
    if not stale:
        print(f"ok: the {len(names)} STL files and {len(DRAWINGS)} drawings are as their sources make them")
    return not stale


def _save_small(source: Path, target: Path, width: int) -> None:
    picture = Image.open(source).convert("RGB")
    plain = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    picture = picture.crop(ImageChops.difference(picture, plain).getbbox())
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(target, optimize=True)


def render_pictures(folder: Path, scratch: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    looks = ["--imgsize=1600,1200", "--colorscheme=Tomorrow"]
    for step, view in enumerate(_VIEWS, start=1):
        _openscad("assembly.scad", scratch / "step.png", "-D", f"step={step}", f"--camera={view}", *looks)
        _save_small(scratch / "step.png", folder / f"build-{step}.png", 640)
    _openscad("seated.scad", scratch / "seated.png", *looks)
    _save_small(scratch / "seated.png", folder / "seated.png", 800)
    wireviz.parse(KIT / "wiring.yml", output_formats=("png",), output_dir=scratch, output_name="wiring")
    _save_small(scratch / "wiring.png", folder / "wiring.png", 2200)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true", help="remake the pictures in docs/images instead")
    parser.add_argument(
        "--update", action="store_true", help="replace the STL files and drawings that are kept"
    )
    args = parser.parse_args()
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is not installed: get it from your package manager or openscad.org")
    with tempfile.TemporaryDirectory() as scratch:
        if args.pictures:
            render_pictures(_PROJECT / "docs/images", Path(scratch))
            return 0
        parts = _PROJECT / "build/kit"
        verdicts = render_parts(parts), parts_fit(Path(scratch)), design_holds(parts, Path(scratch))
        if args.update and all(verdicts):
            update(parts)
        return 0 if kept_files_are_current(parts) and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
