import cv2
import numpy as np
import pytest

from tests.vision.calibration.trays import StillTray
from vision.calibration import CalibrationError, Survey
from vision.render.dimensions import TrayDimensions
from vision.scene import Die, Zone

TRAYS = {
    "the kit": {},
    "shifted": {"shift": (14, -9)},
    "turned": {"turn": 4},
    "shifted and turned": {"shift": (-10, 6), "turn": -3},
    "upside down": {"turn": 180},
    "partly out of view": {"shift": (60, 0)},
    "small and askew": {"dimensions": TrayDimensions(width=240, depth=150), "turn": 20},
    "on its side": {"dimensions": TrayDimensions(width=220, depth=200), "turn": 90},
    "big dice": {"dimensions": TrayDimensions(die=22, rail_depth=40)},
    "small dice, low camera": {
        "dimensions": TrayDimensions(300, 170, rail_depth=24, camera_height=280, die=12)
    },
}


@pytest.mark.parametrize("name", TRAYS)
def test_finds_felt_rail_and_die_size(name):
    tray = StillTray(**TRAYS[name])
    layout = tray.calibrate().layout
    wrong = tray.misplaced(layout)
    if name == "partly out of view":
        wrong = [place for place in wrong if place[0] < 150]
    assert wrong == []
    assert layout.die_size == pytest.approx(tray.tray.layout.die_size, rel=0.02)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture: picture[..., ::-1],
        lambda picture: picture[..., [1, 2, 0]],
        lambda picture: picture * 0.35,
        lambda picture: picture * np.linspace(0.55, 1.2, picture.shape[1])[:, None],
        lambda picture: picture * np.linspace(1.3, 0.6, picture.shape[0])[:, None, None],
        lambda picture: picture * np.where(np.arange(768) < 105, 0.35, 1)[:, None],
        lambda picture: picture + np.random.default_rng(0).normal(0, 10, picture.shape),
    ],
    ids=[
        "another green",
        "blue felt",
        "dim",
        "lit from one side",
        "lit from behind",
        "a wall's shadow",
        "noisy",
    ],
)
def test_other_colours_and_poor_light(spoil):
    tray = StillTray(1)
    tray.scatter()
    survey = Survey(np.ascontiguousarray(spoil(tray.picture()).clip(0, 255), np.uint8), tray.dice())
    tray.to_rail()
    assert tray.misplaced(survey.with_rail(tray.dice()).layout) == []


def test_a_rail_lined_like_the_felt_is_placed_by_its_die():
    tray = StillTray(dimensions=TrayDimensions(rail_depth=0))
    tray.scatter()
    survey = Survey(tray.picture(), tray.dice())
    tray.dimensions = TrayDimensions()
    tray.to_rail()
    assert tray.misplaced(survey.with_rail(tray.dice()).layout) == []


def test_a_die_left_on_the_table_is_ignored():
    tray = StillTray()
    tray.scatter()
    tray.lay(9, 225, 0)
    survey = Survey(tray.picture(), tray.dice())
    tray.to_rail()
    assert tray.misplaced(survey.with_rail(tray.dice()).layout) == []


def test_without_a_rail_only_the_felt_counts():
    tray = StillTray()
    tray.scatter()
    layout = Survey(tray.picture(), tray.dice()).without_rail().layout
    assert layout.rail is None
    assert layout.zone_at(0.5, 0.3) is Zone.FELT
    assert layout.zone_at(0.01, 0.3) is None


@pytest.mark.parametrize("cloth", ["plain", "checked"])
def test_a_table_with_no_tray_is_all_felt(cloth):
    squares = np.indices((9, 16)).sum(axis=0) % 2 * (cloth == "checked")
    colours = np.array([(40, 40, 190), (230, 230, 230)], np.uint8)[squares]
    picture = cv2.resize(colours, (768, 432), interpolation=cv2.INTER_NEAREST)
    survey = Survey(picture, [Die(1, x, 200, 30) for x in (200, 330, 520)])
    assert not survey.found_felt
    assert survey.without_rail().layout.felt is None


def test_each_mistake_says_what_to_do():
    tray = StillTray()
    tray.scatter()
    with pytest.raises(CalibrationError, match="I see 2 of at least 3 dice"):
        Survey(tray.picture(), tray.dice()[:2])
    with pytest.raises(CalibrationError, match="Lower the camera"):
        Survey(tray.picture(), [Die(1, 100, 100, 10)] * 3)
    survey = Survey(tray.picture(), tray.dice())
    with pytest.raises(CalibrationError, match="No die has moved"):
        survey.with_rail(tray.dice())
    tray.lay(0, 35, 10)
    with pytest.raises(CalibrationError, match="not beside the felt"):
        survey.with_rail(tray.dice())
    tray.to_rail(1)  # the die that was nudged on the way is not taken for it
    assert tray.misplaced(survey.with_rail(tray.dice()).layout) == []
