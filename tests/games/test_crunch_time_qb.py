from itertools import combinations_with_replacement

import pytest

from games import GameError, Tray
from games.rules.crunch_time_qb import Drive, result
from tests.games.playing import labels, played, refusal, then

SEVEN_LONG = "roll 3333333 156/long 3333333"


def game(moves="", players=1, **rules):
    return played("crunch-time-qb", moves, players, **rules)


def test_points_by_the_length_of_the_drive():
    assert [result(length)[0] for length in range(11)] == [0, 0, 0, 0, 0, 0, 0, 3, 3, 7, 8]


def test_the_plays_from_a_throw():
    assert labels(game("roll 112 3344 5 66")) == [
        "Long pass +4",
        "Short pass +2",
        "Run +1",
        "Long pass +3",
        "Throw the ball away",
    ]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("short 1", "a short pass takes two short dice, or one if the drive ends in a short"),
        ("short 1 1 2", "a short pass takes two short dice, or one if the drive ends in a short"),
        ("short 2 2", "the live dice are 1 1 2 3 3 4 4 6 6 6: they have no 2 2"),
        ("short 1 3", "a 3 is long, not short"),
        ("long 3 4", "a long pass takes three or more long dice"),
        ("run", "there is no run die among 1 1 2 3 3 4 4 6 6 6"),
        ("sack", "there is no drive to take a sack from"),
        ("stop", "no stop now: Ann must make a play"),
        ("away/keep 6", "there is no 6 among the live dice (1 1 2 3 3 4 4)"),
        ("away/keep 1 2", "hold at most one die"),
        ("away/short 1 2", "no short now: Ann must stop on 0, or keep one die or none and throw"),
    ],
)
def test_refusals(moves, reason):
    assert refusal(game("roll 112 3344 666"), moves) == reason


def test_one_short_will_do_after_a_short_even_one_that_a_sack_uncovers():
    state = game("roll 12 33333333/short 12/keep/roll 5 3333333/run/keep/roll 1 333333")
    assert "Short pass +1" not in labels(state)
    assert then(state, "sack/keep 1/roll 3 3 3 3 3 3/short 1").tray.rail == (1, 2, 1)


def test_a_die_can_be_held_again_and_a_held_incomplete_goes_with_the_others():
    state = game("roll 5555555556/run/keep 6/roll 55555555/run/keep 6")
    assert state.tray == Tray(rail=(5, 5), held=(6,))
    state = then(state, "roll 6 1 1 1 1 1 1/away")
    assert (state.last.removed, state.tray.live) == ((6, 6), (1,) * 6)


def test_the_only_live_die_cannot_be_held():
    state = game("roll 3333333331/long 333333333")
    assert labels(state) == ["Stop on 7", "Hold none"]
    assert refusal(state, "keep 1") == "the only live die cannot be held: at least one must be thrown"


def test_the_turn_ends_by_itself_with_no_live_dice():
    assert game(f"{SEVEN_LONG}/keep/roll 3 4 4/long 3 4 4").scores == (8,)
    assert game(f"{SEVEN_LONG}/keep/roll 6 6 6/away").scores == (3,)


def test_a_sack_is_forced_when_nothing_else_is_left():
    state = game(f"{SEVEN_LONG}/keep/roll 1 3 4")
    assert labels(state) == ["Take a sack"]
    assert then(state, "sack/stop").last.text == "No score: drive of 6"


def test_the_turn_ends_by_itself_when_a_throw_allows_no_play():
    state = game("roll 6666666 134/away/keep/roll 1 3 4", 2)
    assert (state.seat, state.last.text) == (1, "No play: no score")


def test_four_dice_always_allow_a_play():
    start = game()._replace(turn=Drive(removed=6))
    for dice in combinations_with_replacement("123456", 4):
        assert then(start, f"roll {' '.join(dice)}").usual.move.verb != "roll"


def test_the_faces_rule_moves_every_play():
    state = game("roll 11 2 3456 556", faces="irssll")
    assert [(option.label, option.aside + option.removed) for option in state.choices] == [
        ("Long pass +5", (5, 5, 5, 6, 6)),
        ("Short pass +2", (3, 4)),
        ("Run +1", (2,)),
        ("Long pass +4", (5, 5, 5, 6)),
        ("Long pass +3", (5, 5, 5)),
        ("Throw the ball away", (1, 1)),
    ]
    assert refusal(state, "short 1 1") == "a 1 is incomplete, not short"


@pytest.mark.parametrize("faces", ["SSLLR", "SSSLRI", "SSLLRX", "123456"])
def test_the_faces_rule_takes_only_those_six_letters(faces):
    with pytest.raises(GameError, match="SSLLRI in any order"):
        game(faces=faces)


def drives(*lengths):
    turns = [f"roll {'3' * 10}/long {'3' * length}" + "/stop" * (length < 10) for length in lengths]
    return "/".join(turns)


@pytest.mark.parametrize(
    ("lengths", "score", "rating"),
    [
        ((10, 7, 3, 3), 11, "Career Backup"),
        ((7, 7, 7, 7), 12, "Game Manager"),
        ((10, 10, 3, 3), 16, "Game Manager"),
        ((9, 9, 7, 3), 17, "Solid Starter"),
        ((9, 9, 7, 7), 20, "Solid Starter"),
        ((9, 9, 9, 3), 21, "Franchise"),
        ((9, 9, 9, 7), 24, "Franchise"),
        ((10, 9, 9, 7), 25, "Hall-of-Fame"),
        ((9, 9, 9, 9), 28, "Hall-of-Fame"),
        ((10, 9, 9, 9), 29, "Greatest of All Time"),
    ],
)
def test_solo_ratings(lengths, score, rating):
    state = game(drives(*lengths))
    assert (state.scores, state.rating) == ((score,), rating)


def test_only_a_whole_solo_game_of_four_quarters_is_rated():
    assert game(drives(10, 10, 10)).rating is None
    assert game(drives(10, 10, 10) + "/leave Ann").rating is None
    assert game(drives(*[10] * 5), rounds=5).rating is None
    assert game(drives(*[10] * 8), 2).rating is None
