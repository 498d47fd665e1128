"""The tray asks once what a face with a logo is worth."""

from dataclasses import replace

import pytest

from firmware.table.effects import LearnLogo
from firmware.table.view import LogoScreen
from tests.firmware.table.pub import END_TURN, PASS, Pub
from vision.scene import Arrival, Doubt

STAR, CROWN = b"star", b"crown"


def thrown_with(*descriptors, **options):
    pub = Pub("plus-minus", **options)
    for descriptor in descriptors:
        pub.add(1, Arrival.THROWN, doubt=Doubt.LOGO, descriptor=descriptor)
    pub.throw(*[3] * (5 - len(descriptors)), problem="A die is showing a logo")
    return pub


def camera_learns(pub):
    lesson = [effect for effect in pub.effects if isinstance(effect, LearnLogo)][-1]
    pub.dice = [
        replace(die, value=lesson.value, doubt=None) if die.descriptor == lesson.descriptor else die
        for die in pub.dice
    ]
    pub.look(problem="A die is showing a logo" if any(die.doubt for die in pub.dice) else None)


def test_each_logo_is_asked_about_in_turn_and_then_the_throw_is_scored():
    pub = thrown_with(STAR, CROWN, STAR)
    assert (pub.screen.descriptor, pub.labels) == (STAR, ("It is a 1", "It is a 6", "Other"))
    pub.press(PASS)
    camera_learns(pub)
    assert (pub.screen.descriptor, pub.moves) == (CROWN, [])
    pub.press(END_TURN)
    pub.select("It is a 4")
    camera_learns(pub)
    assert pub.moves == ["roll 3 3 4 6 6"]


def test_a_face_that_is_no_logo_is_not_remembered_and_its_throw_is_still_in_doubt():
    pub = thrown_with(STAR)
    pub.press(END_TURN)
    pub.select("Do not remember it")
    assert (pub.question, pub.moves) == ("Not sure", [])
    assert not any(isinstance(effect, LearnLogo) for effect in pub.effects)


def test_the_question_goes_with_a_die_that_was_only_set_down():
    pub = Pub("plus-minus")
    pub.add(1, Arrival.PLACED, doubt=Doubt.LOGO, descriptor=STAR)
    pub.look(problem="A die is showing a logo")
    assert isinstance(pub.screen, LogoScreen)
    pub.clear()
    assert not isinstance(pub.screen, LogoScreen) and pub.moves == []


@pytest.mark.parametrize(
    "interruption",
    [
        lambda pub: pub.menu("Players", "Cat", "Leaves the game", "Leave"),
        lambda pub: (pub.menu(), pub.press(END_TURN)),
        Pub.pull_plug,
        Pub.clear,
        lambda pub: (pub.clear(), pub.pull_plug(), pub.pull_plug()),
    ],
    ids=["leaving", "menu", "restart", "dice taken up", "both"],
)
def test_the_question_about_a_thrown_logo_outlasts_an_interruption(interruption):
    pub = thrown_with(STAR, players=3)
    interruption(pub)
    assert (pub.screen.descriptor, pub.moves[1:]) == (STAR, [])
    pub.answer("It is a 6")
    camera_learns(pub)
    if pub.question:
        pub.answer("Count it")
    assert pub.moves[-1] == "roll 3 3 3 3 6"


def test_the_fairness_test_asks_about_a_logo_and_then_counts_its_throw():
    pub = Pub()
    pub.menu("Are the dice fair?", "Test a set")
    pub.add(1, Arrival.THROWN, doubt=Doubt.LOGO, descriptor=STAR)
    pub.throw(3, problem="A die is showing a logo")
    pub.answer("It is a 6")
    assert pub.screen.text == "Not counted. A die is showing a logo."
    camera_learns(pub)
    assert [bar.share for bar in pub.screen.bars] == [0, 0, 0.5, 0, 0, 0.5]


def test_headless_play_neither_asks_nor_guesses():
    pub = thrown_with(STAR, headless=True)
    assert not isinstance(pub.screen, LogoScreen) and pub.moves == []
