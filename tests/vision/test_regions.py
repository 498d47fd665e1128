import cv2
import numpy as np
import pytest

from vision.detector import regions_of
from vision.pyramid import Pyramid
from vision.render.tray import SimulatedTray


def holds(boxes, die):
    reach = 0.7 * die.size
    return any(a + reach < die.x < c - reach and b + reach < die.y < d - reach for a, b, c, d in boxes)


def test_every_die_is_in_a_busy_part_and_most_of_the_tray_is_in_none():
    tray = SimulatedTray(2)
    tray.scatter(5)
    regions = regions_of(Pyramid(tray.advance(0)), tray.dice[0].size, tray.layout.bounds(1152))
    assert all(holds(regions.busy(), die) for die in tray.dice)
    assert sum((c - a) * (d - b) for a, b, c, d in regions.busy()) < 0.3 * 1152 * 648

    *read, overlooked = tray.dice
    assert regions.unexplained((die.x, die.y, die.size) for die in tray.dice) == []
    assert holds(regions.unexplained((die.x, die.y, die.size) for die in read), overlooked)


def test_an_overlooked_die_is_unexplained_though_it_touches_one_that_was_read():
    picture = np.full((200, 300, 3), 200, np.uint8)
    for pip in (129, 90), (149, 110):  # a two of the table's own colour
        cv2.circle(picture, pip, 4, (20, 20, 20), -1)
    ((left, top, right, bottom),) = regions_of(Pyramid(picture), 41, None).unexplained([(98, 100, 41)])
    assert left < 139 < right and top < 100 < bottom


def test_an_overlooked_die_is_unexplained_if_it_is_as_faint_as_those_that_were_read():
    picture = np.full((200, 400, 3), (50, 100, 30), np.uint8)
    for x in 100, 300:  # red, and nearly as bright as the felt
        cv2.rectangle(picture, (x - 20, 80), (x + 20, 120), (40, 30, 230), -1)
    ((left, top, right, bottom),) = regions_of(Pyramid(picture), 41, None).unexplained([(100, 100, 41)])
    assert left < 300 < right and top < 100 < bottom


def test_the_rims_of_the_busy_parts_are_not_taken_for_dice(reader):
    tray = SimulatedTray(1)
    tray.throw(5)
    pyramid, size = Pyramid(tray.advance(10)), tray.dice[0].size
    busy = regions_of(pyramid, size, tray.layout.bounds(1152)).busy()
    assert len(reader.cascade.detector.find_among(pyramid, size, busy)) == 5


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (500, 3), (60, 60)])
@pytest.mark.parametrize("within", [None, (700, 700, 900, 900), (-50, -50, 20, 20)])
def test_a_sliver_of_a_tray_has_no_dice(reader, shape, within):
    grain = np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)
    assert reader.read(grain, 41, within).dice == ()
