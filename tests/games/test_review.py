from random import Random
from statistics import fmean, stdev

import pytest

from games import GAMES, leave
from games.engine.hand_game import HandGame
from games.records import Record, read_record
from games.review import review
from tests.games.playing import NAMES, random_record, with_random_dice
from tests.games.solved import odds_for

CARGO_TURN = 4.316351
SHORT = {"rounds": 2, "target": 3000}


def reviewed(game, moves):
    record = read_record(f"game {game}/players Ann, Bob/{moves}".replace("/", "\n").encode())
    return review(odds_for(record.start), record)


def test_a_result_is_split_into_luck_and_choices():
    ann, bob = reviewed("cargo", "roll 11111/roll 65461/stop/roll 65466/stop").players
    assert (ann.score, ann.par, ann.choices) == pytest.approx((7, CARGO_TURN, -2.5))
    assert ann.luck == pytest.approx(9.5 - CARGO_TURN)
    assert (
        ann.costliest.text
        == 'Round 1 (all aboard, 1 throw left) with 1 6: "Score 7" cost 2.50 against "Keep the 6".'
    )
    assert (bob.luck, bob.choices, bob.costliest) == (pytest.approx(12 - CARGO_TURN), 0, None)


def test_an_unfinished_turn_is_judged_by_what_it_is_worth_so_far():
    ann, bob = reviewed("cargo", "roll 65466").players
    assert (ann.luck, bob.luck) == pytest.approx((12 - CARGO_TURN, 0))


def test_a_risk_that_wins_more_often_is_no_mistake():
    moves = "roll 65466/stop/roll 11111/roll 65455/keep/roll 12"
    assert reviewed("cargo", f"rule rounds 1/{moves}").players[1].costliest is None
    assert reviewed("cargo", f"rule rounds 100/{moves}").players[1].costliest.cost == pytest.approx(3)


def test_a_rash_throw_is_a_choice():
    ann, _ = reviewed("share-the-wealth", "roll 11112/keep 1111/roll 3").players
    assert (ann.costliest.chosen, ann.costliest.best) == ("Throw 1 die", "Bank 2,000")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_can_be_reviewed(game):
    record = random_record(game.start(NAMES[:2]), Random(1), 120)
    found = review(odds_for(record.start), record)
    assert found.note and (not found.players or found.note.startswith("Par is"))
    assert len(found.as_json()["players"]) == (
        0 if game.id == "how-many" or isinstance(game, HandGame) else 2
    )
    for player in found.players:
        better = player.luck + player.choices
        assert player.par + (-better if game.lowest_wins else better) == pytest.approx(player.score)
        assert player.choices <= 0
    assert game.has_choices or not any(player.choices for player in found.players)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if not game.no_review], ids=repr)
def test_whoever_leaves_before_throwing_has_no_par_and_no_luck(game):
    start = game.start(NAMES[:3])
    moves = random_record(start.apply(leave(2)), Random(1), 120).moves
    *stayed, left = review(odds_for(start), Record(start, (leave(2), *moves))).players
    assert (left.par, left.luck) == pytest.approx((0, 0), abs=1e-4)
    assert all(player.par > 0 for player in stayed)


def test_a_par_in_share_the_wealth_counts_the_pot_that_was_passed():
    lone_turn = odds_for(GAMES["share-the-wealth"].start("AB")).report().figures["best_lone_turn"]
    ann, _ = reviewed("share-the-wealth", "roll 22346").players
    assert (ann.par, ann.luck) == pytest.approx((lone_turn, -lone_turn))
    ann, _ = reviewed("share-the-wealth", "roll 22346/roll 11111/keep 11111/bank/roll 22346").players
    assert ann.par > lone_turn + 4000 * 0.92 and ann.luck == pytest.approx(-ann.par)


def timid(state, rng):
    """Banks 500 whatever dice it hands on, and makes one other choice in four by lot."""
    banks = [option for option in state.options if option.ends_turn and option.points >= 500]
    return banks[0] if banks else rng.choice(state.options) if rng.random() < 0.25 else state.usual


@pytest.mark.parametrize("game", [game for game in GAMES.values() if not game.no_review], ids=repr)
def test_luck_averages_nothing_under_imperfect_play(game):
    short = {rule.name: SHORT[rule.name] for rule in game.house_rules if rule.name in SHORT}
    start, rng, lucks = game.start(NAMES[:2], short), Random(2), []
    for _ in range(30):
        state, moves = start, []
        while not state.over:
            moves.append(with_random_dice(timid(state, rng), rng))
            state = state.apply(moves[-1])
        lucks += [player.luck for player in review(odds_for(start), Record(start, moves)).players]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    assert 0.3 < fmean(luck > 0 for luck in lucks) < 0.7


def test_plus_is_lucky_where_the_lowest_wins():
    ann, bob = reviewed("first-one-out", "rule rounds 1/roll 11111").players
    assert [(each.score, each.par, each.luck) for each in (ann, bob)] == [(0, 2.5, 2.5), (5, 2.5, -2.5)]
