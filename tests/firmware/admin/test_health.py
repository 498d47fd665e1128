import time
from types import SimpleNamespace

import pytest

from firmware.admin.health import FRESH, findings
from firmware.doctor.finding import Verdict
from hardware.camera import Frame
from tests.hardware.phone import grey


@pytest.mark.parametrize(
    ("age", "verdict", "detail"),
    [(0, Verdict.OK, "320 × 240; it reads no dice"), (FRESH + 1, Verdict.WARN, "no picture just now")],
)
def test_a_camera_is_good_only_while_its_pictures_come(tmp_path, age, verdict, detail):
    scenes = SimpleNamespace(
        last_seen=Frame(grey(90), time.monotonic() - age), last_scene=None, supervisor=None
    )
    camera = next(findings(tmp_path, {}, scenes))
    assert (camera.verdict, camera.detail) == (verdict, detail)
