import numpy as np

from vision.tracking.history import History
from vision.tracking.motion import CENTRE, HAND, MAPS, RESTING, TUMBLING, Motion
from vision.tracking.quality import is_flash

SIDE = 24
NOWHERE = np.zeros((0, 2))


def motion(time, resting=(), tumbling=(), hand=()):
    """The picture has changed at what tumbles, and under the hand."""
    maps = np.zeros((SIDE, SIDE, len(MAPS)), np.uint8)
    for kind, places in ((RESTING, resting), (TUMBLING, tumbling)):
        for x, y in places:
            maps[y, x, [kind, CENTRE]] = 255
    for x, y in hand:
        maps[y - 2 : y + 3, x - 2 : x + 3, HAND] = 255
    return Motion(time, maps, np.zeros((96, 96, 3), np.uint8), maps[..., [TUMBLING, HAND]].any(2))


def counts(lying, first, *later):
    history = History(first, np.ones((SIDE, SIDE), bool), from_rest=True)
    for one in later:
        history.add(one)
    return history.counts(lying)


def test_a_mark_that_was_there_at_rest_counts_only_if_it_was_read_as_a_die():
    frames = motion(0, [(4, 4)]), motion(1, [(4, 4)], [(12, 12)]), motion(2, [(4, 4), (12, 12)])
    assert counts(NOWHERE, *frames) == [0, 1, 1]
    assert counts(np.array([(4.5, 4.5)]), *frames) == [1, 2, 2]


def test_a_mark_on_a_hand_is_not_counted():
    assert counts(NOWHERE, motion(0), motion(1, tumbling=[(4, 4), (18, 18)], hand=[(18, 18)])) == [0, 1]


def test_white_dice_on_black_felt_are_no_flash():
    felt = np.full((32, 48, 3), 20, np.uint8)
    dice = felt.copy()
    dice[8:24, 8:24] = 230
    assert dice.mean() > 2 * felt.mean()
    assert not is_flash(dice, felt)
    assert is_flash(2 * felt, felt)
