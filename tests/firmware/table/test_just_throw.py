"""Throws outside any game, and a tray in the dark."""

import pytest

from firmware.store.model import Status
from firmware.table.effects import FreeThrow
from firmware.table.events import Button, MotionSeen, OwnerStatus
from firmware.table.view import IdleScreen, ThrowScreen
from tests.firmware.table.pub import Pub


def told(pub):
    return [effect for effect in pub.effects if isinstance(effect, FreeThrow)]


def values(pub):
    return [die.value for die in pub.screen.dice]


def test_any_throw_is_shown_with_the_last_few_and_is_no_game():
    pub = Pub()
    for dice in [(3, 4), (6,), (5, 1, 1)]:
        pub.clear()
        pub.throw(*dice)
    pub.place(2)
    pub.bump()
    assert (values(pub), pub.screen.earlier, pub.step.played) == ([1, 1, 5], ((6,), (3, 4)), None)
    assert told(pub) == [FreeThrow(1, (3, 4)), FreeThrow(2, (6,)), FreeThrow(3, (1, 1, 5))]


def test_a_late_die_joins_the_throw_and_a_later_one_is_another():
    pub = Pub()
    pub.throw(3, 4)
    pub.throw(1)
    pub.wait(3)
    pub.throw(6)
    assert told(pub) == [FreeThrow(1, (3, 4)), FreeThrow(1, (1, 3, 4)), FreeThrow(2, (6,))]
    assert pub.screen.earlier == ((1, 3, 4),)


def test_an_unsure_throw_has_no_total_until_it_is_sure():
    pub = Pub()
    pub.throw(3, 4, problem="There is glare")
    assert (pub.screen.problem, pub.view.amber, told(pub)) == ("There is glare", True, [])
    pub.look()
    assert (pub.screen.problem, told(pub)) == ("", [FreeThrow(1, (3, 4))])


def test_throwing_keeps_the_light_on_and_the_invitation_comes_back_after():
    pub = Pub()
    for _ in range(4):
        pub.wait(100)
        pub.throw(1)
    assert isinstance(pub.screen, ThrowScreen) and pub.view.light
    pub.wait(121)
    assert (pub.screen.text, pub.view.light) == ("Press any button", False)


def test_a_game_that_could_be_carried_on_is_left_as_it_is():
    pub = Pub("frozen", moves=["roll 1 3 3 4 6"])
    pub.wait(1000)
    pub.send(MotionSeen())
    pub.throw(1, 1, 1, 1, 1)
    assert (pub.screen.title, pub.view.light, told(pub), len(pub.moves)) == (
        "Carry on or new game?",
        True,
        [],
        1,
    )
    pub.answer("Carry on")
    pub.menu("Quit", "Quit")
    pub.throw(2, 2)
    assert values(pub) == [2, 2]
    pub.menu("Back to the last game")
    assert (pub.step.played.status, len(pub.moves)) == (Status.PLAYING, 1)


def test_movement_brings_the_light_on_and_not_the_last_winner_back():
    pub = Pub("share-the-wealth", rules={"target": "100"}, moves=["roll 1 2 3 3 6", "keep 1", "bank"])
    assert (pub.screen.text.splitlines()[0], pub.view.light) == ("Press any button", False)
    pub.send(MotionSeen())
    assert (type(pub.screen), pub.view.light) == (IdleScreen, True)
    pub.throw(6, 6)
    assert values(pub) == [6, 6]


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize("game", [None, "frozen"])
def test_in_the_dark_any_button_brings_the_light_on(game, button):
    pub = Pub(game)
    pub.wait(1000)
    assert pub.screen.text.startswith("Press any button")
    pub.press(button)
    assert pub.view.light


def test_a_throw_is_shown_while_the_question_of_a_new_night_waits():
    pub = Pub()
    pub.send(OwnerStatus(night_in_doubt=True))
    pub.throw(2, 5)
    assert [die.value for die in pub.screen.dice] == [2, 5] and "New night" in pub.labels
