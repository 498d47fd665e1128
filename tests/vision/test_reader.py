import math
import re
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from vision.classifier import Face
from vision.network import MODEL_FOLDER
from vision.pictures import load_picture
from vision.render.tray import SimulatedTray
from vision.scene import Doubt
from vision.verdict import suppress_duplicates

# Our own render, stored because each release of OpenCV draws letters differently.
SAMPLES = Path(__file__).with_name("samples")


def thrown(values, **options):
    tray = SimulatedTray(3)
    tray.throw(values, **options)
    return tray, tray.advance(10).copy()


def values(reading):
    return sorted(die.value for die in reading.dice)


@pytest.mark.parametrize("knows_size", [True, False])
def test_each_die_is_read_where_it_lies(reader, knows_size):
    tray, picture = thrown([1, 2, 3, 4, 5, 6])
    reading = reader.read(picture, tray.dice[0].size if knows_size else None)
    assert reading.sure
    for true, die in zip(tray.dice, sorted(reading.dice, key=lambda die: die.value), strict=True):
        assert die.value == true.value
        assert math.hypot(die.x - true.x, die.y - true.y) < 0.1 * true.size
        assert die.size == pytest.approx(true.size, rel=0.12)
        assert sorted([die.value, *die.runners_up]) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("knows_size", [True, False])
def test_the_networks_are_not_believed_against_the_pips(reader, knows_size, monkeypatch):
    tray, picture = thrown([2, 3, 6])
    monkeypatch.setattr("vision.pips.count_pips", lambda marks: [6] * len(marks))
    reading = reader.read(picture, tray.dice[0].size if knows_size else None)
    assert {die.value: die.doubt for die in reading.dice} == {2: Doubt.UNCLEAR, 3: Doubt.UNCLEAR, 6: None}


@pytest.mark.parametrize("scale", [0.45, 1.4, 3])
def test_pictures_of_any_size_read_the_same(reader, scale):
    picture = cv2.resize(thrown([2, 3, 6])[1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert values(reader.read(picture)) == [2, 3, 6]


def test_a_die_that_fills_the_picture_is_one_die(reader):
    tray, picture = thrown([5])
    (die,) = tray.dice
    close = cv2.getRectSubPix(picture, (64, 64), (die.x, die.y))
    assert values(reader.read(cv2.resize(close, (900, 900), interpolation=cv2.INTER_CUBIC))) == [5]


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (500, 3), (30, 30)])
def test_a_sliver_of_a_picture_has_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)).dice == ()


def test_an_empty_tray_is_surely_empty_but_a_black_picture_is_not(reader):
    picture = SimulatedTray().advance(0)
    assert (reader.read(picture).dice, reader.read(picture).sure) == ((), True)
    assert reader.read(picture // 40).problem == "The picture is too dark"


@pytest.mark.parametrize(("size", "words"), [((160, 90), "too small"), ((6000, 648), "too long")])
def test_no_dice_is_not_sure_where_dice_are_too_small_to_look_for(reader, size, words):
    tray = cv2.resize(thrown([4, 5])[1], (160, 90), interpolation=cv2.INTER_AREA)
    reading = reader.read(cv2.copyMakeBorder(tray, 0, size[1] - 90, 0, size[0] - 160, cv2.BORDER_REFLECT))
    assert reading.dice == ()
    assert words in reading.problem


def test_a_picture_that_was_loaded_small_is_read_in_the_pixels_of_the_original(reader):
    tray, picture = thrown([5])
    (die,) = reader.read(picture, shrunk=4).dice
    assert (die.x, die.y, die.size) == pytest.approx(
        4 * np.array([tray.dice[0].x, tray.dice[0].y, 41]), abs=16
    )


def test_things_from_pockets_are_not_dice(reader):
    assert reader.read(load_picture(SAMPLES / "pockets.jpg")).dice == ()


def test_a_half_hidden_die_makes_the_reading_unsure_and_is_pointed_out(reader):
    tray, picture = thrown([6, 2])
    hidden = tray.dice[0]
    cover = round(hidden.x + 0.75 * hidden.size), round(hidden.y)
    reading = reader.read(cv2.circle(picture, cover, round(0.7 * hidden.size), (60, 110, 150), -1))
    assert not reading.sure
    # It is on the edge between a die marked as hidden and "Something at x, y may be a die".
    marked = [(die.x, die.y) for die in reading.dice if die.doubt is Doubt.HIDDEN]
    (place,) = marked or [tuple(map(int, re.findall(r"\d+", reading.problem)))]
    assert math.dist(place, (hidden.x, hidden.y)) < 15


@pytest.mark.parametrize("knows_size", [True, False])
def test_a_cocked_die_is_named(reader, knows_size):
    tray, picture = thrown([3, 4, 5, 1, 2], cocked=True)
    reading = reader.read(picture, tray.dice[0].size if knows_size else None)
    (doubtful,) = [die for die in reading.dice if die.doubt]
    assert doubtful.doubt is Doubt.COCKED
    assert math.hypot(doubtful.x - tray.dice[0].x, doubtful.y - tray.dice[0].y) < doubtful.size


def test_the_plain_side_of_a_die_in_a_corner_is_no_second_die():
    top = Face(1040, 569, 45, np.array([0.48, 0.27]), 0.9999, 0, 0.24, 0.28, np.eye(6)[5])
    side = Face(1022, 545, 38, np.array([-0.29, -0.93]), 0.986, 0, 0.22, 0.09, np.eye(6)[2])
    assert [face.size for face in suppress_duplicates([side, top])] == [45]
    assert len(suppress_duplicates([replace(side, tilt=top.tilt), top])) == 2


def test_a_die_on_another_is_no_second_sighting_of_it():
    under = Face(330, 257, 27, np.zeros(2), 0.998, 0, 0, 0, np.eye(6)[0])
    upper = Face(339, 272, 29, np.zeros(2), 0.997, 0, 0, 0.91, np.eye(6)[3])
    assert len(suppress_duplicates([under, upper])) == 2
    assert len(suppress_duplicates([under, replace(upper, values=under.values)])) == 1


@pytest.mark.parametrize("blur", [3, 4, 5, 7, 10])
def test_a_blurred_picture_is_right_or_unsure(reader, blur):
    reading = reader.read(cv2.GaussianBlur(thrown([4, 5, 6])[1], (0, 0), blur))
    assert not reading.sure or values(reading) == [4, 5, 6]


def test_the_reader_s_networks_are_under_two_megabytes_and_the_tracker_s_under_a_third_of_that():
    sizes = {path.stem: path.stat().st_size for path in MODEL_FOLDER.iterdir()}
    assert sum(sizes.pop(name) for name in ("motion", "arrival", "tracker")) < 2_000_000 / 3
    assert sum(sizes.values()) < 2_000_000


def test_the_count_does_not_vouch_for_a_value_that_the_small_network_doubts(reader, monkeypatch):
    tray, picture = thrown([3])
    look, unsure_two = reader.cascade.fast_classifier.look, np.array([0, 0.97, 0.03, 0, 0, 0])
    monkeypatch.setattr(
        reader.cascade.fast_classifier,
        "look",
        lambda *args: [replace(face, values=unsure_two) for face in look(*args)],
    )
    monkeypatch.setattr(
        "vision.pips.count_pips", lambda marks: [2] * len(marks)
    )  # as if the middle pip were worn
    (die,) = reader.read(picture, tray.dice[0].size).dice
    assert (die.value, die.doubt) == (3, Doubt.UNCLEAR)
