"""Which throws the table asks to have kept on video, and under what label."""

import pytest

from firmware.table.effects import Dispute, SaveClip
from firmware.table.events import CameraLost
from tests.firmware.table.pub import HOLD, PASS, Pub

DICE = (1, 3, 3, 4, 6)  # thrown in frame 1, after the camera's first look


def clips(pub):
    return [effect for effect in pub.effects if isinstance(effect, SaveClip)]


def test_a_throw_that_nobody_disputes_is_not_kept():
    pub = Pub("frozen")
    pub.throw(*DICE)
    assert (len(pub.moves), clips(pub)) == (1, [])


@pytest.mark.parametrize("taken_up", [True, False])
@pytest.mark.parametrize(
    ("presses", "clip"),
    [
        (["Count it"], SaveClip(1, DICE, Dispute.ASKED)),
        (["Ignore"], SaveClip(1, (), Dispute.IGNORED)),
        (["Fix a die", "This one", "It is a 2"], SaveClip(1, (2, 3, 3, 4, 6), Dispute.FIXED)),
    ],
)
def test_the_answer_to_a_question_labels_its_throw(presses, clip, taken_up):
    pub = Pub("frozen")
    pub.throw(*DICE, problem="There is glare")
    if taken_up:
        pub.clear()
    for label in presses:
        pub.answer(label)
    assert clips(pub) == [clip]


def test_a_late_fix_names_the_frame_of_the_throw():
    pub = Pub("frozen")
    pub.throw(*DICE)
    pub.slide(3)
    pub.menu("Fix a die")
    pub.press(HOLD, PASS, PASS)
    assert clips(pub) == [SaveClip(1, (1, 2, 3, 4, 6), Dispute.FIXED)]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (lambda pub: (pub.look(missed_throw=True), pub.place(2)), [SaveClip(1, DICE, Dispute.MISSED)]),
        (lambda pub: pub.throw(*DICE[:4]), [SaveClip(1, DICE, Dispute.TYPED)]),
        (lambda pub: None, [SaveClip(None, DICE, Dispute.TYPED)]),
        (lambda pub: pub.send(CameraLost("No camera")), []),
    ],
    ids=["missed", "a die overlooked", "no scene", "no camera"],
)
def test_a_typed_throw_is_kept_if_there_is_video_of_it(before, expected):
    pub = Pub("frozen")
    before(pub)
    pub.menu("Type a throw")
    pub.type_dice(*DICE)
    assert clips(pub) == expected
