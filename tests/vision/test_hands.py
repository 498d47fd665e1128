import cv2
import numpy as np

from vision.scene import Place
from vision.tracking.difference import compare
from vision.tracking.hands import find_hands

EDGE = 14
DIE = Place(100, 60, EDGE)
TABLE = np.full((120, 160, 3), 150, np.uint8)


def hand_in(*black_boxes):
    picture = TABLE.copy()
    cv2.rectangle(picture, (93, 53), (107, 67), (250, 250, 250), -1)
    for box in black_boxes:
        cv2.rectangle(picture, box[:2], box[2:], (15, 15, 15), -1)
    return find_hands(compare(TABLE, picture, EDGE), EDGE, [DIE], flying=0).possible


def test_the_long_black_shadow_of_a_die_is_no_hand():
    assert not hand_in((66, 52, 92, 68)).any()


def test_a_black_glove_reaches_all_the_way_to_the_die():
    hand = hand_in((66, 52, 92, 68), (0, 35, 66, 85))
    assert hand[60, 5:86].all()


def test_fingertips_at_the_edge_may_be_dice_unless_they_lie_over_the_wall():
    picture = cv2.rectangle(TABLE.copy(), (0, 40), (30, 75), (90, 120, 220), -1)
    difference, everywhere = compare(TABLE, picture, EDGE), np.full(TABLE.shape[:2], 255, np.uint8)
    walled = cv2.rectangle(everywhere.copy(), (0, 0), (22, 120), 0, -1)
    assert not find_hands(difference, EDGE, [], 0, everywhere).certain.any()
    assert find_hands(difference, EDGE, [], 0, walled).certain[55, 28]
