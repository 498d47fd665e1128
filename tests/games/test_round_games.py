"""Plus-Minus, Cargo, Frozen, Frozen Tag and First One Out."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import GAMES, Tone, Tray, roll
from tests.games.playing import NAMES, labels, played, random_record, refusal, then


def throws(number):
    return st.lists(st.integers(1, 6), min_size=number, max_size=number)


@pytest.mark.parametrize(
    ("game", "default"),
    [
        ("plus-minus", 5),
        ("cargo", 10),
        ("frozen", 10),
        ("frozen-tag", 10),
        ("first-one-out", 5),
        ("crunch-time-qb", 4),
    ],
)
@pytest.mark.parametrize("rounds", [None, 1, 7])
def test_a_game_lasts_its_rounds(game, default, rounds):
    start = GAMES[game].start(NAMES[:3], {"rounds": rounds} if rounds else {})
    end = random_record(start, Random(1)).end
    assert sorted((entry.round, entry.seat) for entry in end.sheet) == [
        (number + 1, seat) for number in range(rounds or default) for seat in range(3)
    ]
    assert refusal(end, "roll 1 2 3 4 5") == "the game is over"


@given(throws(5), throws(3), throws(2), throws(1))
def test_plus_minus_scores_three_dice_less_two(five, three, two, one):
    state = played("plus-minus")
    for dice in (five, three, two, one):
        state = state.apply(roll(dice))
    assert state.scores == (sum(sorted(five)[3:]) - min(three) + max(two) - one[0], 0)


def test_plus_minus_keeps_the_finished_rows_in_view():
    state = played("plus-minus", "roll 65122/roll 341/roll 24")
    assert state.tray.rail == (6, 5, 1, 4)
    last = then(state, "roll 3").last
    assert (last.text, last.turn) == ("6 + 5 + 4 − 1 − 3 = 11", ((6, 5, 4), (1, 3)))


def test_equal_best_scores_share_the_win():
    turn = "roll 65122/roll 341/roll 24/roll 3"
    assert played("plus-minus", f"{turn}/{turn}", rounds=1).winners == (0, 1)


def test_cargo_counts_ship_captain_and_crew_only_in_order():
    state = played("cargo", "roll 5 4 4 5 1")
    assert (state.last.text, state.usual.throws) == ("No ship (6)", 5)
    state = then(state, "roll 6 4 4 6 1")
    assert (state.last.text, state.tray.rail, state.usual.throws) == ("Ship, no captain (5)", (6,), 4)
    assert then(state, "roll 5 4 6 6").scores == (12, 0)
    state = then(state, "roll 5 5 6 6")
    assert (state.scores, state.seat, state.last.tone) == ((0, 0), 1, Tone.BUST)


def test_cargo_may_throw_a_kept_die_next_and_the_last_cargo_stands():
    state = played("cargo", "roll 6 5 4 6 2/keep 6")
    assert state.tray == Tray(rail=(6, 5, 4), held=(6,))
    assert then(state, "roll 3/keep 3/roll 1").scores == (4, 0)


def test_cargo_reroll_rules():
    assert labels(played("cargo", "roll 65462")) == [
        "Keep the 6",
        "Throw both again",
        "Keep the 2",
        "Score 8",
    ]
    both = played("cargo", "roll 65462", reroll="both")
    assert labels(both) == ["Score 8", "Throw both again"]
    assert "both cargo dice" in refusal(both, "keep 6")
    assert played("cargo", "roll 65462", reroll="none").scores == (8, 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("keep 2 6", "keep at most one cargo die, or stop to score both"),
        ("keep 5", "there is no 5 in the cargo (2 6)"),
        ("roll 1 1", "no roll now: Ann must stop on 8 or throw cargo again"),
        ("keep/stop", "no stop now: Ann must throw 2 dice"),
    ],
)
def test_cargo_refusals(moves, reason):
    assert refusal(played("cargo", "roll 65462"), moves) == reason


def test_frozen_points_go_on_the_sheet_at_once():
    state = played("frozen", "roll 1 3 4 6 6/roll 2 5 6 6 6")
    assert (state.scores, state.tray.rail, state.last.text) == ((20, 0), (2, 5), "No score: 2 5 froze")
    assert [entry.points for entry in state.sheet] == [20]
    state = then(state, "roll 1 1 1/roll 2 2 5")
    assert ([entry.points for entry in state.sheet], state.seat) == ([23], 1)


def test_frozen_tag_frees_all_it_can_and_scores_nothing():
    state = played("frozen-tag", "roll 5 5 1 3 4/roll 6 6 6")
    assert labels(state) == ["Score 18", "Unfreeze 5 5"]
    freed = then(state, "unfreeze")
    assert (freed.scores, freed.usual.throws) == ((0, 0), 5)
    scored = then(state, "score")
    assert (scored.scores, scored.usual.throws) == ((18, 0), 3)


def test_frozen_tag_scores_without_asking_when_nothing_could_be_freed():
    state = played("frozen-tag", "roll 5 5 1 3 4/roll 1 1 3")
    assert state.scores == (5, 0)
    assert refusal(state, "score").startswith("no score now")


def test_first_one_out_says_where_the_dice_go():
    state = played("first-one-out", "roll 1 1 6 3 4", 3)
    assert (state.last.text, state.turn) == ("2 dice to the centre, 1 die to Bob", ((2, 6, 5), 2))


def test_first_one_out_counts_the_winners_sixes_and_moves_the_start_along():
    state = played("first-one-out", "roll 6 6 1 1 1", 3, rounds=4)
    assert state.scores == (0, 7, 5)
    openers = [state.seat]
    for _ in range(3):
        state = then(state, "roll 1 1 1 1 1")
        openers.append(state.seat)
    assert (openers[:3], state.scores, state.winners) == ([1, 2, 0], (10, 17, 15), (0,))
