"""Farkle and Thirteen Boxes, played with the hands."""

import pytest

from firmware.table.events import CameraLost, InputEnded
from firmware.table.view import Mark
from games.rules.thirteen_boxes import NAMES
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Zone

THREE_THROWS = ["roll 1 2 3 5 5", "keep 5 5", "roll 1 2 5", "keep 5 5 5", "roll 2 2"]
BOBS = (1, 1, 3, 4, 6)


def test_farkle_has_no_bank_below_the_opening_and_one_press_above_it():
    pub = Pub("farkle")
    pub.throw(1, 2, 3, 3, 4, 6)
    assert (pub.labels, pub.screen.prompt) == (("", "", ""), "Throw 5 dice (need 500)")
    pub.pick_up(2, 3, 3, 4, 6)
    pub.throw(2, 3, 4, 4, 4)
    pub.answer("Bank 500")
    assert (pub.state.scores, pub.presses) == ((500, 0), 1)


def test_six_dice_bank_for_a_player_who_has_opened():
    pub = Pub("farkle", rules={"opening": "0"})
    pub.throw(1, 2, 3, 3, 4, 6)
    pub.clear()
    pub.throw(2, 3, 3, 4, 5, 6)
    assert (pub.moves[1:3], pub.state.player) == (["keep 1", "bank"], "Bob")


def test_after_all_six_have_scored_the_next_six_can_be_given_to_the_next_player():
    pub = Pub("farkle")
    pub.throw(1, 2, 3, 4, 5, 6)
    pub.clear()
    pub.throw(2, 2, 3, 3, 4, 6)
    pub.menu("That was Bob's throw")
    assert (pub.state.scores, pub.state.player) == ((1500, 0), "Ann")


@pytest.mark.parametrize("rail", [True, False])
def test_a_die_that_was_kept_may_be_thrown_later(rail):
    pub = Pub("thirteen-boxes", rail=rail)
    pub.throw(1, 2, 3, 5, 5)
    if rail:
        pub.to_rail(5, 5)
    pub.pick_up(1, 2, 3)
    assert [die.value for die in pub.screen.dice if die.mark is Mark.HELD] == [5, 5]
    pub.throw(2, 3, 4)
    pub.pick_up(5, zone=Zone.RAIL if rail else Zone.FELT)
    pub.throw(6)
    assert pub.moves[1:] == ["keep 5 5", "roll 2 3 4", "keep 2 3 4 5", "roll 6"]
    pub.answer("Score 40")
    assert (pub.state.scores, pub.presses) == ((40, 0), 1)


def test_the_best_box_is_selected_and_every_other_is_within_six_presses():
    reached = {}
    for button in (HOLD, PASS):
        pub = Pub("thirteen-boxes", moves=["roll 2 2 5 5 5"])
        assert (pub.screen.choice.label, pub.labels[END_TURN]) == ("Full house", "Score 25")
        for _ in range(7):
            reached[pub.screen.choice.label] = pub.labels[END_TURN]
            pub.press(button)
    assert (len(reached), reached["Fives"], reached["Five alike"]) == (13, "Score 15", "Score 0")


@pytest.mark.parametrize("meanwhile", [lambda pub: None, Pub.clear, Pub.pull_plug, Pub.bump])
def test_the_next_players_throw_is_held_until_a_box_is_picked(meanwhile):
    pub = Pub("thirteen-boxes", moves=THREE_THROWS)
    pub.throw(*BOBS)
    meanwhile(pub)
    pub.wait(60)
    assert (pub.moves, pub.view.amber) == (THREE_THROWS, True)
    assert [die.value for die in pub.screen.dice] == [2, 2, 5, 5, 5] and "score a box" in pub.screen.prompt
    while pub.screen.choice.label != "Fives":
        pub.press(HOLD)
    pub.press(END_TURN)
    assert (pub.moves[5:], pub.state.player, pub.view.amber) == (
        ["score fives", "roll 1 1 3 4 6"],
        "Bob",
        False,
    )


def test_the_next_player_may_even_throw_again_before_the_box_is_picked():
    pub = Pub("thirteen-boxes", moves=THREE_THROWS)
    pub.throw(*BOBS)
    pub.pick_up(3, 4, 6)
    pub.throw(1, 2, 2)
    pub.press(END_TURN)
    assert pub.moves[5:] == ["score full-house", "roll 1 1 3 4 6", "keep 1 1", "roll 1 2 2"]


def test_a_fourth_throw_changes_nothing():
    pub = Pub("thirteen-boxes", moves=THREE_THROWS)
    pub.throw(5, 5)
    assert (pub.moves, pub.screen.prompt) == (THREE_THROWS, "No throws left. Score a box.")


def test_a_missed_throw_offers_neither_typing_nor_another_when_none_is_left():
    pub = Pub("thirteen-boxes", moves=THREE_THROWS)
    pub.look(missed_throw=True)
    assert pub.labels == ("", "Carry on", "") and "Type" not in pub.screen.text
    pub.press(PASS)
    assert (pub.moves, pub.labels[END_TURN]) == (THREE_THROWS, "Score 25")


def test_five_dice_are_a_rethrow_until_they_are_said_to_be_the_next_players():
    pub = Pub("thirteen-boxes")
    pub.throw(2, 3, 4, 5, 6)
    pub.clear()
    pub.throw(*BOBS)
    assert (pub.moves[1:], pub.state.player) == (["keep", "roll 1 1 3 4 6"], "Ann")
    pub.menu("That was Bob's throw")
    assert {die.mark for die in pub.screen.dice} == {Mark.PLAIN}  # what lies there is no keep of Ann's
    pub.answer("Score 40")
    assert (pub.moves[1:], pub.state.player) == (["score large-straight", "roll 1 1 3 4 6"], "Bob")
    pub.pick_up(3, 4, 6)
    pub.throw(1, 2, 2)
    assert pub.moves[3:] == ["keep 1 1", "roll 1 2 2"]


def test_with_no_camera_the_dice_are_typed_as_they_lie():
    pub = Pub("thirteen-boxes", moves=["roll 1 2 3 5 5"])
    pub.send(CameraLost("No camera"))
    pub.answer("Type throw")
    pub.type_dice(5, 6, 6, 5, 5)
    assert pub.moves[1:] == ["keep 5 5", "roll 5 6 6"]


def test_headless_play_takes_the_best_box():
    pub = Pub("thirteen-boxes", moves=THREE_THROWS, headless=True)
    pub.throw(*BOBS)
    pub.send(InputEnded())
    assert pub.moves[5:] == ["score full-house", "roll 1 1 3 4 6", "score chance"]


def test_the_coach_names_a_keep_that_no_button_shows():
    pub = Pub("thirteen-boxes", moves=["roll 2 2 5 5 6"], preferences={"coach": True})
    assert (pub.screen.prompt, pub.screen.worths) == (
        "Coach: keep 5 5",
        (("Best ends on", "253"), ("This box", "240")),
    )


def test_the_winners_screen_has_all_five_dice_of_the_last_box():
    pub = Pub(
        "thirteen-boxes", 1, moves=[line for box in NAMES[:-1] for line in ("roll 1 2 3 4 6", f"score {box}")]
    )
    pub.throw(1, 2, 5, 5, 5)
    pub.pick_up(1, 2)
    pub.throw(3, 4)
    pub.press(END_TURN)
    assert pub.state.over and [die.value for die in pub.screen.dice] == [3, 4, 5, 5, 5]


def test_all_five_on_the_rail_is_no_fault():
    pub = Pub("thirteen-boxes")
    pub.throw(2, 2, 5, 5, 5)
    pub.to_rail(2, 2, 5, 5, 5)
    assert (pub.view.amber, pub.labels[END_TURN]) == (False, "Score 25")


@pytest.mark.parametrize(
    "hands", [lambda pub: pub.to_rail(5, 5), lambda pub: pub.pick_up(6), Pub.clear, Pub.bump]
)
def test_the_selected_box_stays_selected_whatever_the_hands_do(hands):
    pub = Pub("thirteen-boxes")
    pub.throw(2, 2, 5, 5, 6)
    pub.press(HOLD, HOLD)
    hands(pub)
    pub.press(END_TURN)
    assert pub.moves[-1] == "score sixes"


def test_a_selected_box_does_not_stop_a_keep_and_a_throw():
    pub = Pub("thirteen-boxes")
    pub.throw(2, 2, 5, 5, 6)
    pub.press(HOLD)
    pub.to_rail(5, 5)
    pub.clear_felt()
    pub.throw(1, 3, 5)
    assert pub.moves[1:] == ["keep 5 5", "roll 1 3 5"]


def test_dice_kept_out_of_the_tray_are_asked_about_the_likeliest_first():
    pub = Pub("thirteen-boxes", rail=False)
    pub.throw(2, 2, 5, 5, 6)
    pub.clear()
    pub.throw(1, 3, 4)
    assert len(pub.moves) == 1
    pub.answer("Yes")
    assert pub.moves[1:] == ["keep 5 5", "roll 1 3 4"]
