"""421, Schocken, Bar Dice and Mexico: what the records of a separate implementation do not cover."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import FACES, GAMES, leave
from games.coach import hints
from games.engine.hand_game import HandGame
from games.engine.hands import hand_table
from games.house import Level, house_move
from tests.games.playing import NAMES, labels, played, random_move, refusal, then, with_random_dice
from tests.games.solved import odds_for

HAND_GAMES = [game for game in GAMES.values() if isinstance(game, HandGame)]
POT_IS_EMPTY = "roll 421/roll 665/roll 221/roll 664/roll 421/roll 221"  # Bob has 1 chip, and Cleo 10


def ranking(game):
    return [hand.name for hand in sorted(set(GAMES[game].hands.values()), reverse=True)]


def test_the_tables_of_hands():
    assert (
        " ".join(ranking("421")[:18])
        == "421 111 611 666 511 555 411 444 311 333 211 222 654 543 432 321 665 664"
    )
    assert ranking("421")[-1] == ranking("schocken")[-1] == "221"
    assert " ".join(ranking("mexico")) == "Mexico 66 55 44 33 22 11 65 64 63 62 61 54 53 52 51 43 42 41 32 31"
    hands = GAMES["bar-dice"].hands
    assert hands[1, 1, 1, 1, 1] == hands[1, 6, 6, 6, 6] > hands[1, 2, 2, 2, 3] > hands[1, 2, 3, 6, 6]
    assert hands[6, 6, 6, 6, 6] == hands[2, 3, 4, 5, 6] < hands[1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    "named", [[("77", "Sevens", 1)], [("21", "A", 1), ("12", "B", 1)], [("211", "A", 1)]]
)
def test_a_table_with_an_impossible_or_repeated_hand_is_refused(named):
    with pytest.raises(ValueError, match="2 digits from 1 to 6"):
        hand_table(2, *named)


def test_the_others_throw_no_more_often_than_the_leader():
    state = played("mexico", "roll 34/keep/roll 56/stop/roll 13", 3)
    assert state.status == "To beat: Ann's 65 · 1 throw left · Costs 1"
    assert then(state, "keep 1/roll 4").player == "Cleo"
    assert refusal(state, "keep 3") == "only a 1 or a 2 may be kept"


def test_a_throw_off_picks_the_player_and_the_rounds_own_hands_set_the_price():
    state = played("421", "roll 221/roll 611/roll 221", 3)
    assert (state.player, state.progress, state.last.text) == ("Ann", "Tie for worst", "A tie. Cleo had 221")
    state = then(state, "roll 1 2 4/roll 1 2 4/roll 1 2 4/roll 1 1 1")
    assert (state.scores, state.player, state.turn.pot) == ((0, 0, 6), "Cleo", 15)


@pytest.mark.parametrize(
    ("moves", "turning"),
    [
        ("roll 663", ["keep 1", "keep 1 3"]),
        ("roll 666", ["keep 1", "keep 1 1"]),
        ("roll 661", ["keep 1 1"]),
        ("roll 623/keep 6/roll 63", []),
        ("roll 623/keep 6/roll 66", ["keep 1", "keep 1 6"]),
    ],
)
def test_only_sixes_that_were_just_thrown_can_be_turned(moves, turning):
    assert (
        sorted(str(option.move) for option in played("schocken", moves).options if option.turned) == turning
    )
    assert not any("turn" in label for label in labels(played("schocken", moves, turn_sixes="no")))


def test_when_someone_who_is_in_leaves_the_round_starts_again_without_their_chips():
    state = played("421", "roll 611/roll 221/roll 665/roll 654/leave Bob", 3)
    assert (state.player, state.scores, state.turn.shown, state.turn.pot) == ("Cleo", (0, 0, 0), (), 15)


def test_someone_who_is_safe_leaves_with_no_effect():
    state = played("421", f"{POT_IS_EMPTY}/roll 654", 3, chips=11)
    assert (state.scores, state.standing(0).words) == ((0, 1, 10), "safe")
    assert state.apply(leave(0)).turn == state.turn


@pytest.mark.parametrize("players", [2, 3])
def test_whoever_leaves_one_player_in_is_the_loser(players):
    state = played("bar-dice", "roll 23456/roll 23456/roll 11111/" * (players - 2) + "leave Ann", players)
    assert (state.over, state.loser, state.winners) == (True, 0, (1, 2)[: players - 1])


def test_the_loser_of_the_first_half_who_leaves_forfeits_the_final():
    state = played("schocken", "roll 111/stop/roll 221/roll 654/leave Bob/roll 111/stop/roll 221", 3)
    assert (state.scores, state.loser, state.winners) == ((1, 1, 0), 1, (0, 2))


@pytest.mark.parametrize("game", HAND_GAMES, ids=repr)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32), players=st.integers(2, 5))
def test_no_chip_is_made_or_lost_and_one_player_loses(game, seed, players):
    rng, state = Random(seed), game.start(NAMES[:players])
    while not state.over:
        counters = {"421": sum(state.scores), "schocken": sum(state.turn.held)}.get(game.id, 0)
        assert counters + state.turn.pot == {"421": 21, "schocken": 13}.get(game.id, 0)
        assert state.seat in state.turn.order and 1 <= game.throws_left(state) <= 3
        state = state.apply(random_move(state, rng))
    assert state.places[state.loser] == len(state.winners) == players - 1
    assert state.scores[state.loser] == {"421": 21, "mexico": 0}.get(game.id, 2)


def advice(state):
    return {option.label: hint.worth for option, hint in hints(odds_for(state), state).items()}


def test_the_last_players_chances_are_those_counted_by_hand():
    # 65 is beaten by six doubles and two ways of 21, and tied in two ways, of which a throw-off wins half.
    state = played("mexico", "roll 34/keep/roll 56/stop/roll 23")
    assert advice(state) == pytest.approx({"Throw all again": 9 / 36, "Keep 2": 2 / 6, "Stop on 32": 0})


def test_in_schocken_an_equal_hand_must_be_quicker():
    two_throws = "roll 235/keep/roll 116/stop"
    assert advice(played("schocken", f"{two_throws}/roll 116"))["Stop on Schock 6"] == 1
    assert advice(played("schocken", f"{two_throws}/roll 115"))["Keep 1 1"] == pytest.approx(1 / 6)


def test_a_leader_who_stops_at_once_leaves_the_others_one_throw():
    hands = GAMES["schocken"].hands
    no_better = sum(hands[tuple(sorted(dice))] <= hands[3, 5, 6] for dice in product(FACES, repeat=3)) / 216
    assert advice(played("schocken", "roll 653", 4))["Stop on 653"] == pytest.approx(1 - (1 - no_better) ** 3)


def test_before_the_final_of_bar_dice_the_chance_is_that_of_the_best_hand():
    state = played("bar-dice", "roll 23456/keep/roll 16662/stop/roll 23456/stop/roll 11663", 3, throws=3)
    chances = advice(state)
    assert (chances["Stop on four 6s"], chances["Keep 1 1 6 6"]) == pytest.approx((1 / 2, 2 / 6 + 4 / 6 / 2))


@pytest.mark.parametrize("game", HAND_GAMES, ids=repr)
def test_the_odds_of_each_hand_are_those_of_the_dice(game):
    report = odds_for(game.start("AB")).report().figures["hands"]
    thrown = Counter(game.hands[tuple(sorted(dice))].name for dice in product(FACES, repeat=game.dice))
    assert {row["hand"]: row["chances"][0] * 6**game.dice for row in report} == pytest.approx(thrown)
    assert [sum(row["chances"][throws] for row in report) for throws in range(3)] == pytest.approx([1] * 3)
    assert report[0]["chances"] == sorted(report[0]["chances"])


@pytest.mark.parametrize("game", HAND_GAMES, ids=repr)
def test_the_coachs_play_loses_less_often_than_a_novices(game):
    rng, losers = Random(1), Counter()
    for number in range(100):
        state, levels = game.start("AB"), [Level.REGULAR, Level.NOVICE][:: 1 - 2 * (number % 2)]
        while not state.over:
            option = house_move(odds_for(state), state, levels[state.seat], rng)
            state = state.apply(with_random_dice(option, rng))
        losers[levels[state.loser]] += 1
    assert losers[Level.NOVICE] > losers[Level.REGULAR]
