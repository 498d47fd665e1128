import json

import pytest

from firmware.calibration.camera_supervisor import KNOCKED
from firmware.calibration.exposure import burnt_out, scaled
from firmware.table.effects import Calibrate
from firmware.table.events import Fault
from hardware.camera import Exposure
from hardware.settings import CameraSettings
from tests.firmware.calibration.lens import FocusingCamera
from tests.firmware.calibration.owner import Owner
from tests.vision.calibration.trays import StillTray
from vision.layout import Layout
from vision.reader import Reader
from vision.render.dimensions import TrayDimensions


@pytest.mark.parametrize(
    "placing",
    [{"shift": (12, -8), "turn": 3}, {"dimensions": TrayDimensions(width=300, depth=180), "turn": 170}],
    ids=["shifted and turned", "smaller and upside down"],
)
def test_three_presses_calibrate_through_the_real_reader(tmp_path, placing):
    camera = FocusingCamera(StillTray(**placing), automatic=2.5)
    owner = Owner(tmp_path, camera, Reader())
    review = owner.calibrate()
    assert (review.confirm, review.skip, len(review.screen.dice)) == ("Save", "Again", 5)
    assert review.screen.text.startswith("Felt and rail")
    assert owner.shown.screen is None
    assert camera.time < 10
    assert camera.tray.misplaced(owner.supervisor.layout) == []
    assert owner.supervisor.layout.die_size == pytest.approx(camera.tray.tray.layout.die_size, rel=0.1)
    assert not burnt_out(camera.read().picture, camera.tray.dice())
    assert (camera.locked.microseconds, camera.locked.dioptres, camera.locked.red_gain) == (10_000, 3.0, 1.8)


def test_it_is_kept_for_the_next_start_of_the_same_camera(tmp_path):
    first = Owner(tmp_path)
    assert not first.supervisor.calibrated
    first.calibrate()
    again = Owner(tmp_path)
    assert (again.supervisor.layout, again.camera.locked) == (first.supervisor.layout, first.camera.locked)
    assert Owner(tmp_path, source="0").supervisor.layout == Layout()


@pytest.mark.parametrize(
    ("can", "dioptres", "said"), [(True, 3.0, "Camera locked"), (False, None, "not focus")]
)
def test_the_lens_is_locked_only_once_it_has_focused_on_the_dice(tmp_path, can, dioptres, said):
    assert said in Owner(tmp_path, FocusingCamera(can_focus=can)).calibrate().screen.text
    assert Owner(tmp_path).camera.locked.dioptres == dioptres


def test_a_stream_is_stored_as_a_hash_and_an_older_file_still_counts(tmp_path):
    address = "http://ann:hunter2@10.0.0.7/Video?pwd=x&loginpas=hunter3"
    first = Owner(tmp_path, source=address)
    first.calibrate()
    file = tmp_path / "calibration.json"
    hashed = file.read_text()
    assert json.loads(hashed)["source"] == "scrypt:4f79236fd941f6e91e6651b5b9b86b8e"
    as_it_was = "http://•••@10.0.0.7/video?pwd=•••&loginpas=hunter3"
    file.write_text(json.dumps(json.loads(hashed) | {"source": as_it_was}))
    assert Owner(tmp_path, source=address).supervisor.layout == first.supervisor.layout != Layout()
    assert json.loads(file.read_text()) == json.loads(hashed)
    assert not Owner(tmp_path, source=address.replace("Video", "other")).supervisor.calibrated


def test_a_mistake_is_explained_and_the_step_is_asked_again(tmp_path):
    owner = Owner(tmp_path)
    owner.press(Calibrate.START)
    owner.press(Calibrate.SKIP)
    assert owner.shown.screen.text.startswith("Empty the tray")
    owner.press(Calibrate.CONFIRM)
    assert owner.shown.screen.text.startswith("I see 0 of at least 3 dice")
    assert owner.camera.locked is None
    owner.camera.tray.scatter()
    owner.press(Calibrate.CONFIRM)
    owner.press(Calibrate.CONFIRM)
    assert owner.shown.screen.text.startswith("No die has moved")
    owner.press(Calibrate.SKIP)
    assert owner.shown.screen.text.startswith("Felt, no rail")
    owner.press(Calibrate.SKIP)
    assert owner.shown.screen.title == "Calibrate: 1 of 3"


def test_cancelling_keeps_the_old_calibration(tmp_path):
    owner = Owner(tmp_path)
    owner.calibrate()
    before = (owner.supervisor.layout, owner.camera.locked, (tmp_path / "calibration.json").read_text())
    owner.press(Calibrate.START)
    assert owner.camera.locked is None
    owner.press(Calibrate.CANCEL)
    assert not owner.wait(1)
    assert (
        owner.supervisor.layout,
        owner.camera.locked,
        (tmp_path / "calibration.json").read_text(),
    ) == before


def test_a_camera_that_comes_back_starts_the_steps_again(tmp_path):
    owner = Owner(tmp_path)
    owner.press(Calibrate.START)
    owner.camera.tray.scatter()
    owner.press(Calibrate.CONFIRM)
    owner.supervisor.attach(owner.camera)
    assert owner.wait(0.2)
    assert owner.shown.screen.title == "Calibrate: 1 of 3"


def test_says_when_knocked_until_calibrated_again(tmp_path):
    owner = Owner(tmp_path)
    owner.calibrate()
    owner.camera.tray = StillTray(shift=(10, 10))
    owner.wait(7)
    assert owner.events[-1] == Fault("knocked", KNOCKED)
    owner.calibrate()
    owner.wait(7)
    assert [event.text for event in owner.events if getattr(event, "key", "") == "knocked"] == [KNOCKED, None]


def test_follows_the_light_without_writing_but_not_while_its_own_is_off(tmp_path):
    owner = Owner(tmp_path)
    owner.calibrate()
    written = (tmp_path / "calibration.json").stat().st_mtime_ns
    owner.camera.light = 0.5
    owner.wait(10, lit=False)
    assert owner.camera.locked.gain == 2
    owner.wait(20)
    assert owner.camera.locked.gain * owner.camera.locked.microseconds == pytest.approx(40_000, rel=0.1)
    assert (tmp_path / "calibration.json").stat().st_mtime_ns == written


def test_a_damaged_file_or_a_full_disk_is_a_warning(tmp_path):
    (tmp_path / "calibration.json").write_text("{")
    owner = Owner(tmp_path)
    assert owner.events == [Fault("calibration", "The calibration is damaged: calibrate again.")]
    (tmp_path / "calibration.json").unlink()
    (tmp_path / "calibration.json").mkdir()  # so that no file can take its place
    owner.calibrate()
    assert owner.events[-2].text.startswith("Calibration not saved")
    assert owner.supervisor.layout.rail


@pytest.mark.parametrize(
    ("mains", "wanted", "expected"),
    [(50, 4000, (4000, 1)), (50, 25_000, (10_000, 2.5)), (60, 25_000, (8333, 3)), (50, 60_000, (20_000, 3)),
     (50, 900_000, (30_000, 16))],
)  # fmt: skip
def test_exposure_lasts_whole_flickers_of_the_mains(mains, wanted, expected):
    exposure = scaled(Exposure(1000, 1.0), wanted / 1000, CameraSettings(mains_hz=mains))
    assert (exposure.microseconds, exposure.gain) == pytest.approx(expected)
