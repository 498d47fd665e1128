import cv2
import numpy as np

from firmware.runtime.crops import pictures_of
from vision.layout import Layout
from vision.scene import Die


def opened(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def test_nothing_beyond_the_felt_and_the_rail_is_kept():
    frame = np.full((400, 800, 3), (0, 0, 255), np.uint8)
    felt, rail = (
        ((0.3, 0.2), (0.7, 0.2), (0.6, 0.4), (0.4, 0.4)),
        ((0.3, 0.1), (0.7, 0.1), (0.7, 0.2), (0.3, 0.2)),
    )
    for outline in (felt, rail):
        cv2.fillPoly(frame, [np.int32(np.array(outline) * 800)], (0, 255, 0))
    tray, close_ups = map(opened, pictures_of(frame, Layout(None, felt, rail), [Die(3, 330, 300, 40)])[:2])
    assert tray.shape[:2] == (241, 321) and tray[120, 160, 1] > 240
    assert max(tray[..., 2].max(), close_ups[..., 2].max()) < 128


def test_the_close_ups_are_in_the_order_of_their_values():
    frame = np.zeros((100, 300, 3), np.uint8)
    frame[:, 150:] = 255
    strip = opened(pictures_of(frame, Layout(), [Die(6, 5, 5, 20), Die(2, 250, 50, 20)]).close_ups)
    assert strip[48, 48, 0] > 240 and strip[48, 144, 0] < 15
