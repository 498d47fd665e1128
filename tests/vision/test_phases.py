from dataclasses import replace

import pytest

from vision.tracking.phases import Signs, TrackingPhase, reason_to_wait

LONG = 9.0
AT_REST = Signs(die_moved=LONG, loose_thing_moved=LONG, hand_moved=LONG)


@pytest.mark.parametrize(
    ("signs", "reason"),
    [
        ({"covered": True}, "a hand covers a die"),
        ({"held": True}, "a die is in a hand"),
        ({"loose_thing_moved": 0.05, "die_moved": 1, "thrown": True}, "something loose is moving"),
        ({"die_moved": 0.05}, "a die has only just moved"),
        ({"hand_moved": 0.3, "hand_in_view": True}, "a hand is moving"),
        ({"hand_moved": 0, "thrown": True, "touched": True, "die_moved": 0.3}, "a hand is moving"),
        ({"thrown": True, "lingering": True, "die_moved": 0.8}, "a hand may hide a die"),
        ({"thrown": True, "panning": True, "die_moved": 0.8}, "the camera may be following a die"),
    ],
)
def test_it_says_why_it_waits(signs, reason):
    status = reason_to_wait(replace(AT_REST, **signs))
    assert status.reason == reason
    assert status.phase is (TrackingPhase.HANDLING if "hand" in reason else TrackingPhase.ROLLING)


@pytest.mark.parametrize(
    "signs",
    [
        {},
        {"hand_moved": 0.3},
        {"hand_moved": 0, "hand_in_view": True, "thrown": True},
        {"loose_thing_moved": 0, "thrown": True},
        {"hand_moved": 0, "thrown": True, "touched": True, "held": True, "lingering": True},
        {"thrown": True, "panning": True},
    ],
    ids=[
        "all still",
        "the hand has gone",
        "the hand is on its way back",
        "a moth in the tray",
        "a shadow",
        "a camera that never settles",
    ],
)
def test_it_does_not_wait(signs):
    assert reason_to_wait(replace(AT_REST, **signs)) is None
