from tests.games.playing import played, refusal, then

BANK_1000 = "roll 11123/keep 111/bank"


def test_a_leaver_keeps_their_score_but_cannot_win():
    state = played("cargo", "roll 65466/stop/leave Ann/roll 65411/stop/roll 65421/stop", 3, rounds=1)
    assert (state.scores, state.winners, state.gone) == ((12, 2, 3), (2,), {0})


def test_the_turn_of_a_leaver_is_dropped():
    state = played("cargo", "roll 65466/leave Ann", 3)
    assert (state.seat, state.scores, state.usual.throws, state.last.text) == (
        1,
        (0, 0, 0),
        5,
        "Ann left the game",
    )


def test_someone_elses_leaving_does_not_disturb_the_turn():
    state = played("cargo", "roll 65466/leave Bob/stop", 3)
    assert (state.seat, state.scores) == (2, (12, 0, 0))
    assert refusal(state, "leave 1") == "Bob has left already"
    assert refusal(state, "leave 3") == "say which of the players leaves"


def test_the_last_player_left_wins_unless_the_game_can_be_played_alone():
    assert played("cargo", "roll 65466/stop/leave Ann").winners == (1,)
    alone = played("plus-minus", "leave Ann")
    assert (alone.over, alone.seat) == (False, 1)
    assert (then(alone, "leave 1").over, then(alone, "leave 1").winners) == (True, ())


def test_leaving_in_the_last_turn_ends_the_game():
    assert played("cargo", "roll 65466/stop/roll 65411/stop/leave Cleo", 3, rounds=1).winners == (0,)


def test_points_already_scored_in_frozen_stay_on_the_sheet():
    state = played("frozen", "roll 66666/leave Ann", 3)
    assert [(entry.seat, entry.points) for entry in state.sheet] == [(0, 30)]


def test_untouched_dice_and_their_pot_go_on_to_the_next_player():
    assert played("share-the-wealth", f"{BANK_1000}/leave Bob/roll 12/keep 1/bank", 3).scores == (
        1000,
        0,
        1100,
    )
    assert played("share-the-wealth", f"{BANK_1000}/roll 12/leave Bob", 3).turn.points == 0


def test_a_leaver_gets_no_share_and_their_score_does_not_end_the_game():
    assert (
        played("share-the-wealth", f"{BANK_1000}/leave Ann/roll 12/keep 1", 3, share="yes").scores[0] == 1000
    )
    moves = f"{BANK_1000}/leave Ann/roll 23/roll 23466"
    assert not played("share-the-wealth", moves, 3, target=1000, finish_round="yes").over


def test_sixes_and_the_start_of_a_round_pass_over_a_leaver():
    state = played("first-one-out", "leave Bob/roll 66111", 3)
    assert (state.scores, state.seat, state.turn.held) == ((0, 0, 7), 2, (5, 0, 5))


def test_leaving_with_dice_under_the_cup_starts_the_bidding_again():
    state = played("how-many", "bid 12 4/leave Cleo", 3)
    assert (state.scores, state.turn.bid, state.seat, state.round) == ((5, 5, 0), None, 1, 2)


def test_a_player_who_is_out_leaves_without_a_stir():
    state = played("how-many", "bid 1 2/count/show/" * 5 + "bid 3 3/leave Ann", 3)
    assert (state.turn.bid, state.seat) == ((3, 3), 2)
