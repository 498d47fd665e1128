import pytest

from firmware.devices.aiming import advice_on
from tests.hardware.phone import grey
from vision.scene import Arrival, Scene, TrackedDie


@pytest.mark.parametrize(
    ("x", "size", "problem", "advice"),
    [
        (600, 45, None, ""),
        (600, 20, "A die is hard to read", "The dice look small: bring the phone closer"),
        (600, 200, None, "The dice look large: lift the phone higher"),
        (1270, 45, None, "A die is at the edge: get the whole tray in the picture"),
        (600, 45, "A die is cocked", "A die is cocked"),
    ],
)
def test_the_cause_comes_before_the_symptom(x, size, problem, advice):
    die = TrackedDie(3, x, 300, size, id=1, arrival=Arrival.THROWN)
    assert advice_on(Scene((die,), problem=problem), grey(40, (1280, 720))) == advice
