"""Choices made with the hands, and with the buttons, game by game."""

import pytest

from firmware.table.view import Mark, ScreenTone
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Arrival, Zone

QB = (1, 1, 2, 3, 3, 4, 4, 5, 5, 6)


def thrown(game, *dice, **options):
    pub = Pub(game, **options)
    pub.throw(*dice)
    return pub


@pytest.mark.parametrize("game", ["plus-minus", "frozen", "first-one-out"])
def test_games_without_choices_light_no_button(game):
    pub = thrown(game, 1, 2, 3, 4, 6)
    pub.press(HOLD, PASS, END_TURN)
    assert (pub.labels, len(pub.moves)) == (("", "", ""), 1)


def test_the_usual_keep_is_selected_and_the_rail_selects_another():
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    assert (pub.screen.choice.label, pub.screen.prompt) == ("Keep 1 1 5", "Throw 2 dice or bank 250")
    pub.to_rail(1)
    assert (pub.screen.choice.label, pub.view.hands.throw, pub.view.hands.rail) == ("Keep 1", 4, (1,))
    assert [die.mark for die in pub.screen.dice].count(Mark.KEPT) == 1
    pub.to_felt(1)
    assert pub.screen.choice.label == "Keep 1 1 5"


@pytest.mark.parametrize("button", [PASS, END_TURN])
def test_one_press_banks_the_keep_that_is_on_the_rail(button):
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    pub.to_rail(1, 1)
    pub.clear_felt()
    pub.press(button)
    pub.throw(2, 3, 5)
    assert pub.moves[1:] == ["keep 1 1", "bank", "roll 2 3 5"]
    assert (pub.state.player, pub.screen.last_turn) == ("Bob", "Ann scored 200")


def test_gathering_the_dice_in_stages_does_not_shrink_the_keep():
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4, rail=False)
    pub.pick_up(3, 4, 1, 5)
    pub.clear()
    pub.press(PASS)
    assert pub.moves[1:] == ["keep 1 1 5", "bank"]


def test_hold_steps_through_the_keeps_and_skips_the_lower_of_two_alike():
    pub = thrown("share-the-wealth", 1, 5, 3, 3, 4)
    pub.press(HOLD)
    assert pub.screen.choice.label == "Keep 1"
    pub.press(HOLD)
    assert pub.screen.choice.label == "Keep 1 5"


def test_a_lower_keep_that_is_seen_is_taken():
    pub = thrown("share-the-wealth", 1, 5, 3, 3, 4)
    pub.to_rail(5)
    pub.clear_felt()
    pub.throw(1, 2, 3, 3)
    assert pub.moves[1] == "keep 5"


@pytest.mark.parametrize(("holds", "dice", "keep"), [(0, (2, 5), "keep 1 1 5"), (1, (2, 3, 5), "keep 1 1")])
def test_a_selected_keep_need_not_be_seen(holds, dice, keep):
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    pub.press(*[HOLD] * holds)
    pub.clear()
    pub.throw(*dice)
    assert pub.moves[1] == keep


def test_the_number_thrown_never_picks_a_keep_by_itself():
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    pub.clear()
    pub.throw(2, 3, 3, 5)
    assert (len(pub.moves), pub.screen.text) == (1, "Keep 1?")
    pub.press(PASS)
    assert pub.moves[1:] == ["keep 1", "roll 2 3 3 5"]


def test_a_short_throw_is_not_taken_for_a_bigger_keep():
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    pub.to_rail(1, 1)
    pub.clear_felt()
    pub.throw(2, 5)
    assert (len(pub.moves), pub.question) == (1, "2 of 3 dice")
    pub.throw(6)
    assert pub.moves[1:] == ["keep 1 1", "roll 2 5 6"]


def test_all_five_are_thrown_again_however_they_are_gathered():
    pub = thrown("share-the-wealth", 1, 1, 1, 5, 5)
    pub.to_rail(1, 1, 1, 5, 5)
    pub.pick_up(5, 5, zone=Zone.RAIL)
    pub.clear()
    pub.throw(1, 2, 3, 3, 6)
    assert (pub.moves[1], pub.state.player) == ("keep 1 1 1 5 5", "Ann")


def test_five_spare_dice_may_be_thrown_while_the_five_that_scored_lie_on_the_rail():
    pub = thrown("share-the-wealth", 1, 1, 1, 5, 5)
    assert (pub.view.hands.throw, pub.view.hands.rail) == (5, ())
    pub.to_rail(1, 1, 1, 5, 5)
    pub.throw(1, 5, 3, 3, 6)
    pub.to_rail(5)
    pub.clear_felt()
    pub.throw(1, 2, 2, 3)
    assert pub.moves[1:] == ["keep 1 1 1 5 5", "roll 1 3 3 5 6", "keep 5", "roll 1 2 2 3"]


def test_a_keep_that_is_dropped_onto_the_rail_is_no_throw():
    pub = thrown("share-the-wealth", 1, 1, 5, 3, 4)
    pub.to_rail(1)
    pub.take(1)
    pub.add(1, Arrival.THROWN, Zone.RAIL)
    pub.look()
    assert (pub.screen.choice.label, pub.view.amber) == ("Keep 1 1", False)
    pub.clear_felt()
    pub.throw(2, 3, 5)
    assert (pub.moves[1:], pub.presses) == (["keep 1 1", "roll 2 3 5"], 0)


def test_a_die_that_bounces_onto_the_rail_counts_with_one_press():
    pub = Pub("cargo")
    pub.add(6, Arrival.THROWN, Zone.RAIL)
    pub.throw(1, 2, 3, 3)
    pub.answer("Count it")
    assert pub.moves == ["roll 1 2 3 3 6"]


def test_a_forbidden_keep_is_named_and_a_press_scores_the_throw_as_it_lies():
    pub = thrown("share-the-wealth", 1, 2, 3, 4, 6)
    pub.to_rail(3)
    assert (pub.screen.prompt, pub.screen.tone) == ("A 3 does not score on its own", ScreenTone.DOUBT)
    pub.clear_felt()
    pub.throw(2, 2, 4, 5)
    assert (len(pub.moves), pub.question) == (1, "Not allowed")
    pub.press(PASS)
    assert pub.moves[1:] == ["keep 1", "roll 2 2 4 5"]


def test_three_alike_may_go_to_the_rail_one_at_a_time():
    pub = thrown("share-the-wealth", 2, 2, 2, 4, 6)
    pub.to_rail(2)
    assert not pub.view.amber


def test_dice_left_from_the_last_turn_are_no_keep():
    pub = thrown("share-the-wealth", 5, 2, 3, 3, 6)
    pub.to_rail(5)
    pub.clear_felt()
    pub.throw(2, 3, 4, 6)
    pub.clear_felt()
    pub.throw(1, 5, 3, 3, 4)
    pub.to_rail(1)
    pub.clear_felt()
    pub.throw(1, 2, 2, 3)
    assert pub.moves[-2:] == ["keep 1", "roll 1 2 2 3"]


@pytest.mark.parametrize("rule", ["yes", "no"])
def test_a_full_set_is_the_next_players_throw_only_if_they_may_throw_it(rule):
    pub = thrown("share-the-wealth", 1, 5, 3, 3, 4, rules={"must-take": rule})
    pub.clear()
    pub.throw(1, 2, 2, 3, 6)
    assert pub.moves[1:] == (["keep 1 5", "bank", "roll 1 2 2 3 6"] if rule == "no" else [])


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize(("lifted", "keep"), [((2,), "keep 5"), ((5,), "keep 2"), ((2, 5), "keep")])
def test_the_cargo_left_lying_is_kept(rail, lifted, keep):
    pub = thrown("cargo", 6, 5, 4, 5, 2, rail=rail)
    if rail:
        pub.to_rail(6, 5, 4)
    pub.pick_up(*lifted)
    pub.throw(*[3] * len(lifted))
    assert (pub.moves[1], pub.presses) == (keep, 0)


def test_cargo_buttons():
    pub = thrown("cargo", 6, 5, 4, 5, 2)
    assert (pub.labels, pub.screen.choice.label) == (("Next choice", "", "Score 7"), "Keep the 5")
    pub.press(HOLD)
    assert pub.screen.choice.label == "Throw both again"
    pub.press(END_TURN)
    assert (pub.moves[1:], pub.state.scores) == (["stop"], (7, 0))


def test_one_of_two_cargo_dice_is_waited_for():
    pub = thrown("cargo", 6, 5, 4, 5, 2)
    pub.pick_up(5, 2)
    pub.throw(3)
    assert (len(pub.moves), pub.question) == (1, "1 of 2 dice")


def test_five_dice_end_a_cargo_turn_even_if_some_come_late():
    pub = thrown("cargo", 6, 5, 4, 5, 2)
    pub.clear()
    pub.throw(1, 3)
    pub.throw(3, 3, 6)
    assert (pub.moves[1:], pub.state.player) == (["stop", "roll 1 3 3 3 6"], "Bob")


@pytest.mark.parametrize("rail", [True, False])
@pytest.mark.parametrize("move", ["score", "unfreeze"])
def test_taking_a_frozen_die_back_unfreezes_it(rail, move):
    pub = thrown("frozen-tag", 5, 2, 1, 3, 4, rail=rail)
    if rail:
        pub.to_rail(5, 2)
    pub.pick_up(1, 3, 4)
    pub.throw(6, 3, 4)
    pub.pick_up(6, 3, 4)
    if move == "unfreeze":
        pub.pick_up(5, zone=Zone.RAIL if rail else Zone.FELT)
    pub.throw(*[3] * (4 if move == "unfreeze" else 3))
    assert (pub.moves[2], pub.presses) == (move, 0)


def test_a_late_die_does_not_turn_an_unfreeze_into_a_score():
    pub = Pub("frozen-tag")
    pub.throw(5, 2, 1, 3, 4)
    pub.pick_up(1, 3, 4)
    pub.throw(6, 3, 4)
    pub.pick_up(6, 3, 4, 5)
    pub.throw(3, 3, 3)
    assert (len(pub.moves), pub.question) == (2, "3 of 4 dice")


def test_frozen_tag_buttons():
    pub = Pub("frozen-tag", moves=["roll 1 2 3 4 5", "roll 3 4 6"])
    assert (pub.labels, pub.screen.choice.label) == (("Next play", "Confirm", ""), "Score 13")
    pub.press(HOLD, PASS)
    assert (pub.moves[-1], pub.screen.prompt) == ("unfreeze", "Throw 4 dice")


def test_the_rail_tells_the_drive_from_a_held_die():
    pub = thrown("crunch-time-qb", *QB)
    pub.to_rail(3, 4, 4)
    pub.pick_up(1, 1, 2, 5, 5, 6)
    assert pub.screen.choice.label == "Long pass +3, hold a long"
    pub.throw(1, 2, 3, 4, 5, 6)
    assert (pub.moves[1:3], pub.presses) == (["long 3 4 4", "keep 3"], 0)


@pytest.mark.parametrize(("button", "play"), [(HOLD, "long 3 3 4 4"), (PASS, "long 3 3 4")])
def test_without_a_rail_it_asks_which_and_one_press_answers(button, play):
    pub = thrown("crunch-time-qb", *QB, rail=False)
    pub.pick_up(1, 1, 2, 5, 5, 6)
    pub.throw(1, 2, 3, 4, 5, 6)
    assert pub.screen.text == "A: Long pass +4\nB: Long pass +3, hold a long"
    pub.press(button)
    assert pub.moves[1] == play


def test_a_sack_is_a_die_taken_off_the_rail():
    pub = thrown("crunch-time-qb", *QB)
    pub.to_rail(1, 2)
    pub.clear_felt()
    pub.throw(3, 3, 3, 3, 5, 5, 6, 6)
    pub.pick_up(1, zone=Zone.RAIL)
    assert pub.screen.choice.label == "Take a sack"
    pub.clear_felt()
    pub.throw(*[4] * 8)
    assert pub.moves[4:] == ["sack", "keep", "roll" + " 4" * 8]


def test_quarterback_buttons():
    pub = thrown("crunch-time-qb", *QB)
    assert pub.labels == ("Next play", "Confirm", "Stop on 0")
    while pub.screen.choice.label != "Short pass +2":
        pub.press(HOLD)
    pub.press(PASS)
    assert (pub.moves[1:], pub.labels) == (["short 1 1"], ("Next choice", "", "Stop on 0"))
    while pub.screen.choice.label != "Hold a run":
        pub.press(HOLD)
    pub.pick_up(2, 3, 3, 4, 4, 5, 6)
    pub.throw(*[3] * 7)
    pub.press(END_TURN)
    assert pub.moves[2:] == ["keep 5", "roll" + " 3" * 7, "long" + " 3" * 7, "stop"]
    assert pub.state.scores == (7, 0)


def test_ten_dice_end_the_drive_as_it_stood_on_the_rail():
    pub = thrown("crunch-time-qb", 3, 3, 3, 4, 4, 4, 4, 4, 4, 6)
    pub.to_rail(3, 3, 3, 4, 4, 4, 4, 4)
    pub.pick_up(3, 3, 3, zone=Zone.RAIL)
    pub.clear()
    pub.throw(*QB)
    assert (pub.state.scores, pub.state.player, pub.presses) == ((3, 0), "Bob", 0)


def test_bids_step_climb_and_go_back():
    pub = Pub("how-many", 3)
    assert (pub.screen.choice.label, pub.labels) == ("3 × 2s", ("Next bid", "Bid", ""))
    pub.press(HOLD)
    pub.hold(HOLD, 1.3)
    assert pub.screen.choice.label == "5 × 3s"
    pub.hold(PASS, 0.9)
    assert (pub.screen.choice.label, pub.moves) == ("5 × 2s", [])
    pub.press(PASS)
    assert (pub.moves, pub.labels) == (["bid 5 2"], ("Next bid", "Bid", "Count"))


def test_a_count_must_stand_still_for_a_second():
    pub = Pub("how-many", moves=["bid 2 4"])
    pub.press(END_TURN, END_TURN)
    assert pub.moves[-1] == "count"
    pub.wait(5)
    pub.place(1, 4)
    pub.press(END_TURN)
    assert (pub.moves[-1], pub.labels[2]) == ("count", "")
    pub.wait(0.5)
    pub.answer("Accept 2")
    assert (pub.moves[-1], pub.state.scores) == ("show 1 4", (5, 4))


@pytest.mark.parametrize("house", [{}, {2: "novice"}])
def test_a_count_of_none_is_asked_about(house):
    pub = Pub("how-many", 3, house=house, moves=["bid 2 4", "count"])
    pub.wait(5)
    pub.press(*[END_TURN] * 3)
    question, last = pub.question, pub.moves[-1]
    pub.answer("Nobody has")
    verb, *from_house = pub.moves[-1].split()
    assert (last, verb, bool(from_house)) == ("count", "show", bool(house))
    assert question == (f"Only the house's {len(from_house)}?" if house else "None at all?")


def test_dice_that_arrive_answer_the_question_of_none():
    pub = Pub("how-many", moves=["bid 2 4", "count"])
    pub.wait(5)
    pub.answer("None?")
    pub.place(1, 4)
    pub.press(PASS)
    pub.accept_count()
    assert pub.moves[2:] == ["show 1 4"]


def test_no_two_buttons_say_the_same():
    assert thrown("share-the-wealth", 1, 1, 5, 3, 4).labels == ("Next choice", "Pass the dice", "Bank 250")


def test_five_dice_that_must_be_thrown_again_light_no_bank():
    pub = thrown("share-the-wealth", 1, 1, 1, 5, 5, rules={"hot-dice": "must-throw"})
    assert (pub.labels[1:], pub.screen.prompt) == (("", ""), "All five have scored: throw them again")
    pub.press(HOLD)
    assert pub.labels[END_TURN] == "Bank 1,050"


def test_of_two_keeps_of_as_many_dice_the_one_that_takes_up_the_pot_is_offered():
    moves = ["roll 1 1 1 5 5", "keep 1 1 1 5 5", "bank"]
    pub = thrown("share-the-wealth", 3, 3, 3, 3, 1, rules={"take-with": "1-or-5"}, moves=moves)
    pub.pick_up(3)
    pub.throw(5)
    assert (pub.moves[4], pub.state.turn.points) == ("keep 1 3 3 3", 1500)


def test_a_count_of_more_dice_than_there_are_is_refused():
    pub = Pub("how-many", moves=["bid 2 4", "count"])
    pub.place(*[4] * 11)
    pub.wait(2)
    assert (pub.screen.prompt, pub.labels[2]) == ("Too many dice: there are 10 in play", "")


def test_first_one_out_takes_a_big_handful_and_says_where_the_dice_go():
    moves = [
        "roll 2 6 6 6 6",
        "roll 2" + " 6" * 8,
        "roll 2" + " 6" * 12,
        "roll 2" + " 6" * 16,
        "roll 2" + " 6" * 20,
    ]
    pub = Pub("first-one-out", 6, moves=moves)
    pub.throw(*[1] * 3, *[6] * 2, *[4] * 20)
    assert pub.screen.outcome == "Fay: 3 dice to the centre, 2 dice to Ann"
    assert len(pub.screen.dice) == 25
