import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vision.calibration.trays import StillTray
from vision.calibration import Calibration, CalibrationError, Monitor
from vision.scene import Zone

SAMPLE = (Path(__file__).parent / "samples/calibration-v1.json").read_text()


def test_a_version_1_file_opens():
    calibration = Calibration.from_json(SAMPLE)
    assert (calibration.source, calibration.exposure["dioptres"]) == ("pi", 3.0)
    assert calibration.layout.die_size == pytest.approx(0.035, abs=0.001)
    assert [calibration.layout.zone_at(0.5, y) for y in (0.07, 0.3)] == [Zone.RAIL, Zone.FELT]
    assert len(calibration.landmarks.lines) == 40


def test_it_reads_back_as_it_was():
    calibration = StillTray().calibrate()
    assert Calibration.from_json(calibration.to_json()) == calibration
    assert [tilt[2:] for tilt in calibration.layout.tilts] == [(0.25, -0.125)] * 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged"),
        (SAMPLE[:500], "damaged"),
        (b"\xff\0", "damaged"),
        ('{"version": 2}', "newer dicetray"),
    ],
    ids=["empty", "cut short", "junk", "newer"],
)
def test_a_bad_file_says_so(text, message):
    with pytest.raises(CalibrationError, match=message):
        Calibration.from_json(text)


@pytest.fixture(scope="module")
def picture():
    return StillTray().picture()


@given(
    key=st.sampled_from([*sorted(json.loads(SAMPLE)), "leans"]),
    value=st.recursive(st.none() | st.floats(-2, 2) | st.just(float("nan")) | st.text(max_size=2), st.lists),
)
def test_whatever_opens_can_be_used(picture, key, value):
    try:
        calibration = Calibration.from_json(json.dumps(json.loads(SAMPLE) | {key: value}))
    except CalibrationError:
        return
    assert Monitor(calibration).see(picture, 0).brighten == 1
