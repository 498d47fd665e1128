import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import Tone, roll
from tests.games.playing import labels, played, refusal, then

BUST = "roll 2 3 4 6 6"
BANK_100 = "roll 1 2 3 4 6/keep 1/bank"
BANK_1000 = "roll 1 1 1 2 3/keep 1 1 1/bank"


def game(moves="", players=2, **rules):
    return played("share-the-wealth", moves, players, **rules)


@pytest.mark.parametrize(
    ("thrown", "kept", "points"),
    [
        ("12346", "1", 100),
        ("52236", "5", 50),
        ("11556", "1155", 300),
        ("22236", "222", 200),
        ("11136", "111", 1000),
        ("11136", "11", 200),
        ("44446", "4444", 800),
        ("44446", "444", 400),
        ("11116", "1111", 2000),
        ("55556", "5555", 1000),
        ("66666", "66666", 2400),
        ("11111", "11111", 4000),
        ("12345", "12345", 1500),
        ("23456", "23456", 1500),
        ("12345", "15", 150),
        ("33315", "33315", 450),
    ],
)
def test_what_a_keep_scores(thrown, kept, points):
    assert game(f"roll {thrown}/keep {kept}").turn.points == points


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("keep 3", "a 3 does not score on its own"),
        ("keep 1 4 4", "two 4s do not score: it takes three alike"),
        ("keep", "keep at least one scoring die"),
        ("keep 5", "the throw was 1 1 3 4 4: it has no 5 to keep"),
        ("bank", "no bank now: Ann must keep some scoring dice"),
        ("roll 1 2 3", "no roll now: Ann must keep some scoring dice"),
    ],
)
def test_refusals_after_a_throw(move, reason):
    assert refusal(game("roll 1 3 1 4 4"), move) == reason


@given(st.lists(st.integers(1, 6), min_size=5, max_size=5))
def test_a_throw_busts_exactly_when_it_has_no_1_or_5_and_no_three_alike(dice):
    state = game().apply(roll(dice))
    scores = 1 in dice or 5 in dice or any(dice.count(die) >= 3 for die in dice)
    assert (state.last.tone is Tone.BUST) == (not scores)
    assert state.seat == (0 if scores else 1)


def test_the_most_points_are_selected_first():
    assert labels(game("roll 1 5 3 4 4")) == ["Keep 1 5", "Keep 1", "Keep 5"]


def test_sets_never_combine_across_throws():
    assert game("roll 1 1 2 3 4/keep 1 1/roll 1 2 3/keep 1").turn.points == 300
    assert game("roll 2 2 2 3 4/keep 2 2 2/roll 2 3").last.text == "Bust: no 1 or 5"


def test_the_next_player_builds_on_the_pot_and_the_banker_keeps_the_points():
    state = game(f"{BANK_100}/roll 3 3 3 2/keep 3 3 3/bank/roll 4")
    assert state.scores == (100, 400)
    assert [(entry.seat, entry.points, entry.note) for entry in state.sheet] == [
        (0, 100, "Banked, passed 4 dice"),
        (1, 400, "Banked, passed 1 die"),
        (0, 0, "Bust, lost 400"),
    ]
    assert (state.turn.points, state.usual.throws) == (0, 5)


def test_a_passed_pot_cannot_be_banked_without_a_throw():
    assert refusal(game(BANK_100), "bank") == "throw and score before you bank"


def test_banking_after_all_five_have_scored_passes_five_and_the_pot():
    for must_take in ("yes", "no"):
        state = game("roll 1 2 3 4 5/keep 1 2 3 4 5/bank", must_take=must_take)
        assert labels(state) == ["Throw 5 dice"]
        assert then(state, BANK_100).scores == (1500, 1600)


def test_with_must_take_no_five_dice_drop_the_pot_and_share_nothing():
    assert refusal(game(BANK_1000), "roll 1 2 3 4 6") == "throw 2 dice, not 5"
    state = game(BANK_1000, must_take="no", share="yes")
    assert refusal(state, "roll 1") == "throw 2 or 5 dice, not 1"
    assert then(state, BANK_100).scores == (1000, 100)
    assert refusal(then(state, "roll 1 2/keep 1"), BUST) == "throw 1 die, not 5"


def test_with_share_the_banker_gains_the_first_keep_only():
    state = game(f"{BANK_100}/roll 1 5 2 3/keep 5", share="yes")
    assert state.scores == (150, 0)
    assert not state.last_entry.is_turn
    assert then(state, "roll 1 2 3/keep 1/bank").scores == (150, 250)
    assert game("roll 23456/keep 23456/bank/roll 11234/keep 11", share="yes").scores == (1700, 0)
    assert game(f"{BANK_100}/roll 2 2 3 4/roll 12346/keep 1", share="yes").scores == (100, 0)


def test_the_banker_can_win_by_a_share():
    state = game(f"{BANK_1000}/roll 1 2/keep 1", share="yes", target=1100)
    assert (state.over, state.winners) == (True, (0,))


def test_the_target_must_be_banked_and_then_wins_at_once():
    state = game("roll 1 1 1 2 3/keep 1 1 1", target=1000)
    assert not state.over
    assert then(state, "bank").winners == (0,)


def test_finish_round_gives_the_later_seats_their_turn():
    state = game(f"{BUST}/{BANK_1000}", 3, target=1000, finish_round="yes")
    assert (state.over, state.progress) == (False, "Last round")
    assert then(state, "roll 2 3").winners == (1,)
    assert then(state, "roll 5 3/keep 5/bank").winners == (2,)
    assert game(f"{BUST}/{BANK_1000}", target=1000, finish_round="yes").over


def test_finish_round_after_a_share_that_reaches_the_target_in_the_next_round():
    state = game(f"{BUST}/{BANK_1000}/roll 1 2/keep 1", target=1100, share="yes", finish_round="yes")
    assert (state.over, state.scores) == (False, (0, 1100))
    state = then(state, "bank")
    assert not state.over
    assert then(state, "roll 2").winners == (0, 1)


def test_a_timed_game_has_no_target():
    state = game(BANK_1000, minutes=5, target=1000)
    assert (state.over, state.clock_minutes) == (False, 5)


def test_time_between_turns_ends_the_game_at_once():
    assert game(f"{BANK_100}/time", minutes=5).winners == (0,)
    assert game("time", minutes=5).winners == (0, 1)


@pytest.mark.parametrize(
    "moves", ["roll 1 2 3 4/time/keep 1/roll 5 2 3/keep 5", "roll 1 2 3 4/keep 1/time/roll 5 2 3/keep 5"]
)
def test_a_turn_that_has_had_a_throw_is_finished(moves):
    state = game(f"{BANK_100}/{moves}", 3, minutes=5)
    assert (state.over, state.clock_minutes) == (False, None)
    assert refusal(state, "time") == "time is up already"
    assert then(state, "bank").winners == (1,)
    assert then(state, "roll 2 3").winners == (0,)


def test_time_with_finish_round():
    rules = {"minutes": 5, "finish_round": "yes", "must_take": "no"}
    assert game(f"{BUST}/{BUST}/{BANK_100}/time", 3, **rules).winners == (2,)
    state = game(f"{BANK_100}/time/{BUST}", 3, **rules)
    assert not state.over
    assert then(state, BANK_1000).winners == (2,)
    assert not game("roll 1 2 3 4 6/time/keep 1/bank", **rules).over


def test_time_needs_the_house_rule():
    assert refusal(game(), "time") == "this game is not timed: that takes the house rule minutes"


PASSED_FIVE = "roll 1 1 1 5 5/keep 1 1 1 5 5/bank"


@pytest.mark.parametrize(
    ("rule", "later", "pot"),
    [
        ("any", "roll 2 2 2 3 5/keep 2 2 2", 1300),
        ("1-or-5", "roll 2 2 2 3 5/keep 2 2 2", 200),
        ("1-or-5", "roll 2 2 2 3 5/keep 2 2 2 5", 1350),
        ("1-or-5", "roll 5 5 5 3 4/keep 5 5 5", 1600),
        ("1-or-5", "roll 2 3 4 5 6/keep 2 3 4 5 6", 2600),
        ("1-or-5", "roll 1 2 3 4 6/keep 1/roll 2 2 2 3/keep 2 2 2", 1400),  # only the first keep needs one
    ],
)
def test_what_takes_up_a_passed_pot(rule, later, pot):
    assert game(f"{PASSED_FIVE}/{later}", take_with=rule).turn.points == pot


def test_a_keep_that_drops_the_pot_says_so_and_is_still_shared():
    state = game(f"{PASSED_FIVE}/roll 2 2 2 3 5", take_with="1-or-5", share="yes")
    assert labels(state) == ["Keep 2 2 2 5", "Keep 5", "Keep 2 2 2 (new pot)"]
    assert then(state, "keep 2 2 2/bank").scores == (1300, 200)


def test_five_that_have_scored_cannot_be_banked_if_they_must_be_thrown():
    state = game("roll 1 1 1 2 3/keep 1 1 1/roll 1 5/keep 1 5", hot_dice="must-throw")
    assert labels(state) == ["Throw 5 dice"]
    assert "must be thrown again" in refusal(state, "bank")
    assert then(state, BANK_100).scores == (1250, 0)


@pytest.mark.parametrize(
    ("thrown", "said"),
    [
        ("1 2 3 3 5", "A 1 and a 5 for 150"),
        ("1 1 4 4 4", "Three 4s and two 1s for 600"),
        ("2 3 4 5 6", "Five in a row for 1,500"),
    ],
)
def test_a_throw_is_told_in_words(thrown, said):
    assert game(f"roll {thrown}").last.text == said
