"""Prints a list for pip: what it should fetch ("wanted"), or what it must leave as apt has it ("held").

pip cannot see apt's OpenCV. It would fetch its own, and with it a numpy that breaks picamera2.
"""

import re
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

HELD = ("numpy", "pillow")
FROM_APT = (*HELD, "opencv-python-headless")


def wanted() -> list[str]:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    dependencies = project["project"]["dependencies"]
    return [each for each in dependencies if re.split(r"[^\w.-]", each)[0].lower() not in FROM_APT]


def held() -> list[str]:
    return [f"{name}=={version(name)}" for name in HELD]


if __name__ == "__main__":
    print(*{"wanted": wanted, "held": held}[sys.argv[1]](), sep="\n")
