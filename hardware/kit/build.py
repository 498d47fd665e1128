"""Renders the kit: `python -m hardware.kit.build [--pictures]`.

Writes each part to build/kit/ as STL, and checks that it is one valid solid that fits the bed, and that no
two parts overlap. Needs OpenSCAD and the `kit` extra; the pictures need Graphviz and a screen or xvfb-run.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import trimesh
from PIL import Image, ImageChops
from wireviz import wireviz

from hardware.kit.design import CAD, KIT, PARTS, cad_dimensions

_PROJECT = KIT.parents[1]
# Where each step is seen from: OpenSCAD's point looked at, three angles and distance.
_TRAY_VIEW, _WHOLE_VIEW = "0,0,20,52,0,20,1050", "0,0,180,68,0,50,1750"
_CONSOLE_VIEW = "0,-180,115,50,0,38,850"
_VIEWS = (
    [_TRAY_VIEW] * 2 + [_WHOLE_VIEW] * 3 + ["0,-180,55,42,0,15,620", _CONSOLE_VIEW, "0,0,165,66,0,32,1750"]
)


def _openscad(source: str, output: Path, *options: str) -> None:
    needs_screen = output.suffix == ".png" and sys.platform == "linux" and not os.environ.get("DISPLAY")
    command = ["xvfb-run", "-a"] * needs_screen + ["openscad", "--hardwarnings", "-o", str(output), *options]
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
    good = True
    for part, count in PARTS.items():
        _openscad("parts.scad", folder / f"{part}.stl", "-D", f'part="{part}"')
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
    print(f"parts overlap by {abs(overlap):.1f} mm3")
    return bool(abs(overlap) < 1)


def _save_small(source: Path, target: Path, width: int) -> None:
    picture = Image.open(source).convert("RGB")
    plain = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    picture = picture.crop(ImageChops.difference(picture, plain).getbbox())
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(target, optimize=True)


def render_pictures(folder: Path, scratch: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for step, view in enumerate(_VIEWS, start=1):
        options = ["-D", f"step={step}", f"--camera={view}", "--imgsize=1600,1200", "--colorscheme=Tomorrow"]
        _openscad("assembly.scad", scratch / "step.png", *options)
        _save_small(scratch / "step.png", folder / f"build-{step}.png", 640)
    wireviz.parse(KIT / "wiring.yml", output_formats=("png",), output_dir=scratch, output_name="wiring")
    _save_small(scratch / "wiring.png", folder / "wiring.png", 2200)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true", help="remake the pictures in docs/images instead")
    pictures = parser.parse_args().pictures
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is not installed: get it from your package manager or openscad.org")
    with tempfile.TemporaryDirectory() as scratch:
        if pictures:
            render_pictures(_PROJECT / "docs/images", Path(scratch))
            return 0
        return 0 if render_parts(_PROJECT / "build/kit") and parts_fit(Path(scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
