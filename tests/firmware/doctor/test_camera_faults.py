import cv2
import numpy as np
import pytest

from firmware.doctor.camera import check_camera, check_reader
from firmware.doctor.checklist import Build, examine
from firmware.doctor.finding import Verdict
from hardware.camera import Exposure
from tests.firmware.calibration.lens import TrayCamera, TrueReader
from tests.vision.calibration.trays import StillTray
from vision.reader import Reader
from vision.scene import Reading


@pytest.fixture(scope="module")
def calibration():
    return StillTray().calibrate()


@pytest.fixture
def camera():
    camera = TrayCamera()
    camera.tray.scatter()
    return camera


def complaints(camera, calibration, reader=None):
    findings = check_camera(camera, reader or TrueReader(camera), calibration)
    return {finding.part: finding.detail for finding in findings if finding.verdict is not Verdict.OK}


def shine(x, y, radius, strength=1.0):
    def spoil(picture):
        lit = cv2.circle(picture.copy(), (round(x), round(y)), radius, (255, 255, 255), cv2.FILLED)
        return cv2.addWeighted(lit, strength, picture, 1 - strength, 0)

    return spoil


def test_a_good_camera_passes_through_the_real_reader(camera, calibration):
    findings = {finding.part: finding for finding in check_camera(camera, Reader(), calibration)}
    assert [finding.verdict for finding in findings.values()] == [Verdict.OK] * 5
    assert findings["focus"].detail.startswith("sees 1 2 3 4 5,")


@pytest.mark.parametrize("real", [True, False])
def test_blur(camera, calibration, real):
    camera.spoil = lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.8)
    assert "peel the film" in complaints(camera, calibration, Reader() if real else None)["focus"]


def test_a_little_softness_and_noise_are_no_fault(camera, calibration):
    noise = np.random.default_rng(0).integers(0, 12, (432, 768, 3), dtype=np.uint8)
    camera.spoil = lambda picture: cv2.subtract(cv2.GaussianBlur(picture, (0, 0), 0.6), noise)
    assert complaints(camera, calibration) == {}


def test_too_little_light_and_too_much(camera, calibration):
    camera.light = 0.03
    assert complaints(camera, calibration)["light level"].startswith("too dark")
    camera.automatic = Exposure(33_000, 16)  # the picture is bright again, but only just
    assert complaints(camera, calibration)["light level"].startswith("too dark")
    camera.light, camera.automatic = 1, Exposure(30_000, 2)
    assert "burnt out" in complaints(camera, calibration)["light level"]


def test_glare_on_the_felt_or_on_a_die_but_not_outside_the_tray(camera, calibration):
    camera.spoil = shine(320, 215, 18)
    assert "bright patch 42% across and 50% down" in complaints(camera, calibration)["glare"]
    die = camera.tray.dice()[3]
    camera.spoil = shine(die.x, die.y, 20, strength=0.8)
    assert "hides the pips" in complaints(camera, calibration)["glare"]
    camera.spoil = shine(10, 215, 18)
    assert complaints(camera, calibration) == {}


def test_a_good_build_passes_before_it_is_calibrated_though_the_camera_over_exposes(tmp_path):
    camera = TrayCamera(automatic=3)
    camera.tray.scatter()
    with_pale_walls = camera.tray.picture().copy()
    with_pale_walls[:, :20] = 215
    camera.tray.picture = lambda: with_pale_walls
    assert "glare" in complaints(camera, None)
    build = Build(None, Reader(), "0", open_camera=lambda *_: camera)
    verdicts = {finding.part: finding.verdict for finding in examine(build, tmp_path, None)}
    assert [verdicts[part] for part in ("light level", "focus", "glare")] == [Verdict.OK] * 3


def test_a_slow_camera_an_empty_tray_and_no_calibration():
    found = complaints(TrayCamera(fps=5), None)
    assert "5 frames a second is too slow" in found["camera"]
    assert found["focus"].startswith("no dice seen")
    assert "dicetray calibrate" in found["calibration"]


def test_a_knocked_camera(calibration):
    camera = TrayCamera(StillTray(turn=5))
    camera.tray.scatter()
    assert complaints(camera, calibration).keys() == {"calibration"}


def test_the_reader_is_timed_and_must_read_its_test_picture():
    assert " ms to find and read five dice" in check_reader(Reader()).detail

    class Blind:
        def read(self, picture, die_size):
            return Reading(())

    assert check_reader(Blind()).verdict is Verdict.FAIL
