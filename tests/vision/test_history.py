import numpy as np

from vision.tracking.arrival import KEPT, NEW, facts
from vision.tracking.history import History
from vision.tracking.limits import REST
from vision.tracking.motion import CENTRE, HAND, MAPS, RESTING, TUMBLING, Motion
from vision.tracking.quality import is_flash

SIDE = 24


def motion(time, resting=(), tumbling=(), hand=()):
    """The picture has changed at what tumbles, and under the hand."""
    maps = np.zeros((SIDE, SIDE, len(MAPS)), np.uint8)
    for kind, places in ((RESTING, resting), (TUMBLING, tumbling)):
        for x, y in places:
            maps[y, x, [kind, CENTRE]] = 255
    for x, y in hand:
        maps[y - 2 : y + 3, x - 2 : x + 3, HAND] = 255
    return Motion(time, maps, np.zeros((96, 96, 3), np.uint8), maps[..., [TUMBLING, HAND]].any(2))


def history_of(first, *later):
    history = History(first, np.ones((SIDE, SIDE), bool), from_rest=True)
    for one in later:
        history.add(one)
    return history


def excess(history, dice):
    """Of the most dice that the maps showed: over those that they show now, and over those read."""
    return facts(history, np.array(list(dice)) + 0.5, list(dice.values()))[0, -3:-1].tolist()


def test_a_mark_that_was_there_at_rest_is_no_die_that_has_gone():
    frames = motion(0, [(4, 4)]), motion(1, [(4, 4)], [(12, 12)]), motion(2, [(4, 4), (12, 12)])
    assert excess(history_of(*frames), {(12, 12): NEW})[0] == 0
    assert excess(history_of(*frames), {(4, 4): KEPT, (12, 12): NEW}) == [0, 0]


def test_the_digits_of_a_clock_that_flicker_on_the_maps_are_no_dice_that_have_gone():
    flickering = [motion(time, [(4, 4), (8, 4)], [(12, 12)]) for time in (1, 2)]
    assert excess(history_of(motion(0), *flickering, motion(3, [(12, 12)])), {(12, 12): NEW}) == [0, 0]


def test_a_die_that_stopped_first_and_has_gone_is_counted():
    second = [motion(time, [(4, 4)], [(12, 12)]) for time in (2, 3)]
    history = history_of(motion(0), motion(1, tumbling=[(4, 4)]), *second, motion(4, [(12, 12)]))
    assert excess(history, {(12, 12): NEW}) == [1, 1]


def test_a_die_that_rolled_for_two_frames_and_has_gone_is_counted():
    two = [motion(time, tumbling=[(4, 4), (12, 12)]) for time in (1, 2)]
    assert excess(history_of(motion(0), *two, motion(3, [(4, 4)])), {(4, 4): NEW}) == [1, 1]
    assert excess(history_of(motion(0), two[0], motion(3, [(4, 4)])), {(4, 4): NEW}) == [0, 0]


def test_a_mark_on_a_hand_is_not_counted():
    frame = motion(1, tumbling=[(4, 4), (18, 18)], hand=[(18, 18)])
    assert frame.loose_dice.tolist() == [[4.5, 4.5]]


def test_the_places_to_ask_about_are_where_a_die_lies_unread_or_went_under_a_hand():
    history = history_of(
        motion(0, [(4, 4), (12, 4), (18, 18)]), motion(1, [(4, 4), (12, 4)], hand=[(18, 18)])
    )
    assert history.unread(np.array([(4.0, 4.0)])).tolist() == [[12.5, 4.5], [18.5, 18.5]]


def test_a_die_that_bounces_at_the_edge_of_the_picture_has_not_left_it():
    arriving, lying = [motion(0), motion(1, tumbling=[(2, 12)])], np.array([(5.5, 15.5)])
    assert history_of(*arriving, motion(2, tumbling=[(5, 15)])).unread(lying).tolist() == []
    assert history_of(*arriving, motion(2)).unread(lying).tolist() == [[2.5, 12.5]]


def test_a_die_that_went_after_the_hand_had_passed_it_left_untouched():
    place, passed = np.array([12.5, 12.5]), [motion(0, [(12, 12)]), motion(1, hand=[(12, 12)])]
    assert history_of(*passed, motion(2, [(12, 12)]), motion(3)).left_untouched(place)
    assert not history_of(*passed, motion(2), motion(3)).left_untouched(place)


def test_dice_come_to_rest_once_a_still_frame_has_been_seen_and_the_time_is_up():
    rolling = history_of(motion(0), motion(1, tumbling=[(4, 4)]))
    assert not rolling.comes_to_rest(1 + REST)
    rolling.add(motion(1 + REST / 2, [(4, 4)]))
    assert [rolling.comes_to_rest(1 + share * REST) for share in (0.9, 1.1)] == [False, True]


def test_white_dice_on_black_felt_are_no_flash():
    felt = np.full((32, 48, 3), 20, np.uint8)
    dice = felt.copy()
    dice[8:24, 8:24] = 230
    assert dice.mean() > 2 * felt.mean()
    assert not is_flash(dice, felt)
    assert is_flash(2 * felt, felt)
