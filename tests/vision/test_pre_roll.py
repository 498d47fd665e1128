import cv2
import numpy as np
import pytest

from vision.layout import Layout
from vision.pre_roll import PreRollBuffer
from vision.scene import Arrival, Scene, TrackedDie

LAYOUT = Layout(0.1, felt=((0.5, 0.1), (0.8, 0.25), (0.5, 0.4), (0.2, 0.25)))
THROWN = (TrackedDie(4, id=1, arrival=Arrival.THROWN),)


def picture(level):
    return np.full((100, 200, 3), level, np.uint8)


def levels(clip):
    return [int(cv2.imdecode(np.frombuffer(frame, np.uint8), 0)[15, 60]) for frame in clip.frames]


def play(pre_roll, start, end, level, resting=False, throw_at=None):
    for frame in range(10 * start, 10 * end):
        scene = Scene(THROWN, frame, frame / 10) if frame == throw_at else None
        pre_roll.add(picture(level), frame / 10, LAYOUT, scene, resting)


def test_a_clip_runs_from_the_still_tray_to_a_second_after_the_throw_is_told():
    pre_roll = PreRollBuffer()
    play(pre_roll, 0, 60, 50, resting=True)
    play(pre_roll, 60, 62, 100, throw_at=619)
    play(pre_roll, 62, 90, 150, resting=True)
    clip = pre_roll.clip(619)
    assert levels(clip) == [50] + [100] * 20 + [150] * 10
    assert (clip.reported_at, clip.read, clip.die_size, clip.fps) == (20, (4,), 20, pytest.approx(10))


def test_nothing_outside_the_tray_is_in_it():
    pre_roll = PreRollBuffer()
    play(pre_roll, 0, 1, 200, throw_at=9)
    frame = cv2.imdecode(np.frombuffer(pre_roll.clip(9).frames[0], np.uint8), 0)
    assert frame.shape == (60, 120)
    assert frame[:8, :16].max() < 8
    assert frame[30, 60] == 200


def test_a_clip_holds_one_throw_and_no_more_than_six_seconds():
    pre_roll = PreRollBuffer()
    play(pre_roll, 0, 20, 50, throw_at=199)
    play(pre_roll, 20, 23, 100, throw_at=229)
    play(pre_roll, 23, 30, 100)
    assert len(pre_roll.clip(199).frames) <= 61
    assert set(levels(pre_roll.clip(229))) == {100}


def test_a_throw_that_was_never_told_is_whatever_last_happened():
    pre_roll = PreRollBuffer()
    assert pre_roll.clip() is None
    play(pre_roll, 0, 2, 100)
    play(pre_roll, 2, 60, 50, resting=True)
    assert levels(pre_roll.clip()) == [100] * 20
    assert pre_roll.clip(7) is None
