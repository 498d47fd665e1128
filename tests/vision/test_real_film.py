"""Real film, as it is and remade. The floors are what is reached today, and only rise."""

import statistics

import cv2
import pytest

from tests.vision.film import Overlooking
from tests.vision.real_film import delays, films, frames_of, remake, scenes_of, sure_throws

pytestmark = [pytest.mark.real, pytest.mark.slow]


def right_throws(folder, reader, calibrated=False):
    return [
        delay
        for path, label in films(folder)
        for scenes in [scenes_of(frames_of(path), reader, label["die_size"] if calibrated else None)]
        for delay in delays(sure_throws(scenes), label)
    ]


@pytest.mark.parametrize(
    ("source", "calibrated"),
    [(source, False) for source in ("csard90", "fabsousa", "imciechan", "matousc89")]
    + [(source, True) for source in ("csard90", "fabsousa", "matousc89")],
)
def test_each_throw_is_told_once_and_soon(shared, reader, source, calibrated):
    waits = []
    for path, label in films(shared / "real/videos" / source):
        scenes = scenes_of(frames_of(path), reader, label["die_size"] if calibrated else None)
        told = sure_throws(scenes)
        assert [dice for _, dice in told] == [throw["dice"] for throw in label["throws"]]
        assert len([scene for scene in scenes if scene.thrown]) == len(told)
        assert not any(scene.missed_throw for scene in scenes)
        waits += delays(told, label)
    assert statistics.median(waits or [0]) < 0.2


@pytest.mark.parametrize("source", ["csard90", "fabsousa"])
def test_a_bar_s_troubles_neither_lose_a_throw_nor_invent_one(shared, reader, tmp_path, source):
    troubles = ["shadow", "stall", "grey", "flicker", "10-fps"]
    remade = list(films(remake(shared, "retake", tmp_path, source=[source], only=troubles)))
    assert {path.parent.name for path, _ in remade} == set(troubles)
    for path, label in remade:
        assert len(delays(sure_throws(scenes_of(frames_of(path), reader)), label)) == len(label["throws"]), (
            path
        )


def test_photos_that_are_made_to_tumble(shared, reader, tmp_path):
    folder = remake(shared, "animate", tmp_path, source=["damiantab", "gtomika", "its-dax", "kingjacker"])
    assert [len(right_throws(folder, reader, calibrated)) for calibrated in (False, True)] == [16, 16]


@pytest.mark.parametrize("name", ["1.mp4", "2.mp4", "3.mp4"])
def test_dice_that_a_real_hand_sets_down_are_not_thrown(shared, reader, name):
    """Played backwards, gathering dice is setting them down."""
    (path, label), *_ = [film for film in films(shared / "real/videos/csard90") if film[0].name == name]
    (throw,) = label["throws"]
    pictures = [picture[::2, ::2].copy() for picture, _ in frames_of(path)][: throw["rest_frame"] : -1]
    scenes = scenes_of(((picture, at / 30) for at, picture in enumerate(pictures)), reader)
    assert not any(scene.thrown for scene in scenes)
    assert sorted(die.value for die in scenes[-1].dice) == throw["dice"]


def test_no_throw_is_sure_without_a_die_that_the_networks_overlook(shared):
    for path, label in films(shared / "real/videos/imciechan"):
        scenes = scenes_of(frames_of(path), Overlooking(label["throws"][0]["dice"][-1]))
        assert sure_throws(scenes) == []
        assert scenes[-1].unexplained


def with_bars(picture):
    return cv2.copyMakeBorder(picture, 40, 40, 60, 60, cv2.BORDER_CONSTANT, value=0)


def test_fingers_that_come_from_behind_black_bars_throw_nothing(shared, reader):
    ((path, _),) = films(shared / "real/videos/matousc89")
    scenes = scenes_of(((with_bars(picture), time) for picture, time in frames_of(path)), reader)
    assert sure_throws(scenes) == []
    assert [die.value for die in scenes[0].dice] == [1]
