"""A program written against the released names keeps working."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.moved import MOVED
from firmware.runtime.effects import Helpers
from tests.firmware.rig import Rig


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_is_the_module_and_classes_of_the_new_one(old):
    new, classes = MOVED[old]
    before, after = (importlib.import_module(f"firmware.{name}") for name in (old, new))
    assert before is after
    for old_name, new_name in classes.items():
        assert getattr(before, old_name).__name__ == new_name


def test_an_old_path_can_be_the_first_import():
    program = (
        "from firmware.table.view import Hands; from firmware.runtime import mailbox, eye; print(eye.Eye)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True)
    assert "SceneReporter" in said


def test_old_arguments_and_attributes_still_serve(tmp_path):
    helpers = Helpers(paint=print, errand=repr, think=max)
    assert helpers.errand is helpers.later is repr
    rig = Rig(tmp_path)
    assert rig.tray.eye is rig.tray.scenes
    rig.close()
