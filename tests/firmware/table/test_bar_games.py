"""The games that find a loser, and Shut the Box, as hands play them."""

import pytest

from firmware.table.view import Mark, WinnerScreen
from firmware.virtual.alt_text import in_words
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Zone

HIGH_ONES_SHUT = ["roll 4 5", "shut 9", "roll 4 4", "shut 8"]


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(("lifted", "thrown", "keep"), [((6,), (2,), "keep 1 3"), ((6, 3), (2, 4), "keep 1")])
def test_a_six_that_is_turned_to_a_one_by_hand_is_a_keep(rail, at_once, lifted, thrown, keep):
    pub = Pub("schocken", rail=rail)
    pub.throw(6, 6, 3)
    pub.pick_up(6, seen=False)
    pub.place(1, seen=not at_once)
    assert pub.labels[HOLD] == "Next choice"
    if rail:
        pub.to_rail(1, seen=not at_once)
    pub.pick_up(*lifted, seen=not at_once)
    pub.throw(*thrown)
    assert (pub.moves[1], len(pub.moves), pub.presses) == (keep, 3, 0)


def test_a_lone_six_that_is_turned_is_no_keep():
    pub = Pub("schocken")
    pub.throw(6, 4, 3)
    pub.clear(seen=False)
    pub.place(1)
    pub.throw(2, 2)
    assert (len(pub.moves), pub.question) == (1, "2 of 3 dice")
    assert all("1" not in offer.label for offer in pub.step.table.referee.question.offers)


def test_the_display_shows_the_six_turned_when_that_keep_is_selected():
    pub = Pub("schocken")
    pub.throw(6, 6, 3)
    while "turn" not in pub.screen.choice.label or "3" in pub.screen.choice.label:
        pub.press(HOLD)
    assert [(die.value, die.mark) for die in pub.screen.dice] == [
        (1, Mark.HELD),
        (3, Mark.PLAIN),
        (6, Mark.PLAIN),
    ]


@pytest.mark.parametrize("restart", [True, False])
def test_a_whole_hand_on_the_rail_is_a_stop_that_the_next_throw_confirms(restart):
    pub = Pub("schocken")
    pub.throw(2, 2, 1)
    pub.to_rail(2, 2, 1)
    assert (pub.screen.choice.label, pub.view.amber) == ("Stop on 221", False)
    pub.pick_up(2, zone=Zone.RAIL)
    pub.clear()
    if restart:
        pub.pull_plug()
    pub.throw(4, 5, 6)
    assert (pub.moves, pub.presses) == (["roll 1 2 2", "stop", "roll 4 5 6"], 0)


def test_a_die_that_comes_back_from_the_rail_takes_back_the_stop():
    pub = Pub("schocken")
    pub.throw(2, 2, 1)
    pub.to_rail(2, 2, 1)
    pub.to_felt(2, 2)
    pub.clear_felt()
    pub.throw(4, 5)
    assert pub.moves[1] == "keep 1"


@pytest.mark.parametrize(("button", "move"), [(HOLD, "keep"), (PASS, "stop")])
def test_a_full_throw_after_a_good_hand_may_be_anyones_so_the_tray_asks(button, move):
    pub = Pub("mexico")
    pub.throw(6, 6)
    pub.clear()
    assert pub.screen.choice.label == "Stop on 66"
    pub.throw(3, 4)
    assert (pub.question, pub.screen.text) == (
        "Whose throw?",
        "A: Ann threw again\nB: Ann stopped, Bob threw",
    )
    pub.press(button)
    assert pub.moves == ["roll 6 6", move, "roll 3 4"]


def test_it_need_not_ask_when_the_house_is_next():
    pub = Pub("mexico", house={1: "regular"})
    pub.throw(6, 6)
    pub.clear()
    pub.throw(3, 4)
    assert pub.moves == ["roll 6 6", "keep", "roll 3 4"]


def test_a_full_throw_after_a_poor_hand_is_the_same_players_unless_they_say_not():
    pub = Pub("mexico")
    pub.throw(3, 4)
    pub.clear()
    pub.throw(5, 6)
    assert pub.moves[1] == "keep"
    pub.menu("That was Bob's throw")
    assert (pub.moves[1], pub.state.scores) == ("stop", (2, 3))


def test_dice_that_stay_on_the_rail_are_part_of_the_next_keep():
    pub = Pub("bar-dice")
    pub.throw(1, 2, 3, 4, 6)
    pub.to_rail(1)
    pub.clear_felt()
    pub.throw(2, 3, 5, 5)
    pub.to_rail(5, 5)
    assert pub.screen.choice.label == "Keep 1 5 5"


def test_a_keep_that_the_rules_forbid_is_named():
    pub = Pub("bar-dice")
    pub.throw(1, 2, 6, 6, 6)
    pub.pick_up(1, 2)
    pub.throw(3, 3)
    assert len(pub.moves) == 1 and pub.view.amber


def test_the_round_starts_again_when_another_player_leaves_and_the_end_names_the_loser():
    pub = Pub("mexico", 3, rules={"lives": "1"})
    pub.throw(1, 3)
    pub.to_rail(1)
    pub.menu("Players", "Cat", "Leaves the game", "Leave")
    assert (pub.screen.choice, pub.screen.prompt) == (None, "Throw 2 dice")
    for dice in ((4, 4), (1, 3)):
        pub.clear()
        pub.throw(*dice)
        pub.press(*[END_TURN] * (dice == (4, 4)))
    assert isinstance(pub.screen, WinnerScreen)
    assert "Bob loses, and buys the round" in in_words(pub.view.display)


@pytest.mark.parametrize(("presses", "shut"), [(0, "shut 7"), (2, "shut 2 5")])
def test_the_next_throw_shuts_the_numbers_that_are_shown(presses, shut):
    pub = Pub("shut-the-box")
    pub.throw(3, 4)
    pub.press(*[HOLD] * presses)
    pub.clear()
    pub.throw(1, 1)
    assert pub.moves[1:3] == [shut, "roll 1 1"]


def test_one_die_counts_if_the_other_is_left_lying_and_else_may_be_half_a_throw():
    pub = Pub("shut-the-box", moves=HIGH_ONES_SHUT)
    pub.throw(3, 4)
    assert (pub.view.hands.throw, pub.view.hands.instead.throw, pub.view.hands.instead.held) == (2, 1, (3,))
    other = pub.twin()
    pub.pick_up(4)
    pub.throw(5)
    assert (pub.moves[-2:], pub.presses) == (["shut 7", "roll 5"], 0)
    other.clear()
    other.throw(5)
    assert (other.moves[-1], other.question) == ("roll 3 4", "1 of 2 dice")
    other.answer("Count it")
    assert other.moves == pub.moves
