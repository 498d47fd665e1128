"""Dice that are pushed together, as kept ones are."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.packed_dice import packs, read_pack
from tests.vision.watched import Watched, known_failure
from vision.detector import Candidate
from vision.neighbours import neighbours
from vision.pyramid import Pyramid
from vision.render.dice_sets import plain_die
from vision.render.tray import SimulatedTray

SHARP = replace(plain_die(), bevel=0.04, ball=0.9)


def face_of(reader, pyramid, die):
    return reader.cascade.examine(pyramid, [Candidate(die.x, die.y, die.size, 0.95)])[0]


@pytest.mark.parametrize("heading", [0, 0.4, 0.8, 2])
def test_a_die_points_to_those_that_lie_square_against_it(reader, heading):
    tray = SimulatedTray(1, block=SHARP)
    tray.felt.pack([2, 5, 6], 3, heading)
    pyramid, (first, middle, last) = Pyramid(tray.advance(0)), tray.dice
    found = neighbours(pyramid, [face_of(reader, pyramid, middle)])
    assert len(found) == 2
    for die in first, last:
        assert min(np.hypot(one.x - die.x, one.y - die.y) for one in found) < 0.2 * die.size


def test_dice_that_lie_apart_point_to_nothing(reader):
    tray = SimulatedTray(1)
    tray.scatter([1, 2, 3, 4, 5, 6])
    pyramid = Pyramid(tray.advance(0))
    assert neighbours(pyramid, [face_of(reader, pyramid, die) for die in tray.dice]) == []


@pytest.mark.parametrize("values", [[6] * 5, [5, 6, 1, 2, 4]])
@pytest.mark.parametrize(
    ("columns", "heading", "knows_size"),
    [(5, 0.1, True), (3, 0.5, True), (2, 2, True), (3, 0.5, False), (2, 2, False)],
)
def test_no_die_of_a_row_or_a_block_is_left_out(reader, values, columns, heading, knows_size):
    tray = SimulatedTray(1, block=SHARP)
    tray.felt.pack(values, columns, heading)
    reading = reader.read(tray.advance(0), tray.dice[0].size if knows_size else None)
    assert sorted(die.value for die in reading.dice) == sorted(values)


@pytest.mark.parametrize("values", [[6] * 5, known_failure("it is taken for dominoes", [5, 6, 1, 2, 4])])
def test_no_die_of_a_row_is_left_out_of_a_photo(reader, values):
    test_no_die_of_a_row_or_a_block_is_left_out(reader, values, 5, 0.1, knows_size=False)


@pytest.mark.parametrize("values", [[6] * 5, [5, 6, 1, 2, 4]])
def test_a_row_in_the_tray_that_is_most_like_dominoes_is_not_sure_without_a_die(reader, values):
    tray = SimulatedTray(1, block=SHARP)
    tray.felt.pack(values, 5, 1)
    reading = reader.read(tray.advance(0), tray.dice[0].size)
    assert sorted(die.value for die in reading.dice) == sorted(values) or not reading.sure


@pytest.mark.parametrize(("columns", "heading"), [(5, 0.1), (5, 1), (3, 0.5), (2, 2)])
def test_no_die_of_a_row_or_a_block_is_left_out_on_video(reader, columns, heading):
    video = Watched(reader, block=SHARP)
    video.tray.felt.pack([6, 6, 6, 5, 6], columns, heading)
    assert sorted(die.value for die in video.scenes(1.5)[-1].dice) == [5, 6, 6, 6, 6]


@pytest.mark.parametrize("heading", [0.3, 0.7, 1.2, 2])
def test_a_die_that_the_detector_misses_inside_a_seamless_block_is_found(reader, heading):
    tray = SimulatedTray(1, block=replace(SHARP, bevel=0.02, pip_radii=np.full(21, 0.07)))
    tray.felt.pack([3, 2, 5, 2, 3] * 5, 5, heading, pitch=1)
    pyramid, missed = Pyramid(tray.advance(0)), tray.dice[12]
    faces = [face_of(reader, pyramid, die) for die in tray.dice if die != missed]
    places = neighbours(pyramid, faces)
    assert min(np.hypot(one.x - missed.x, one.y - missed.y) for one in places) < 0.15 * missed.size


@pytest.mark.parametrize("number", [149, 199, 399])
def test_the_halves_of_two_sixes_are_not_taken_for_one_die(reader, number):
    tray = next(itertools.islice(packs(5, 25), number, None))
    assert [die.value for die in read_pack(reader, tray).dice] == [6] * len(tray.dice)
