from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from games import Kind, find_game
from games.coach import hints
from games.house import Level, house_move
from games.odds import cache, load_odds, thirteen_boxes
from games.records import Record
from games.review import review
from tests.games.playing import played, refusal, then, with_random_dice
from tests.games.solved import odds_for

FIVE_ALIKE = "roll 2 2 2 2 2/score five-alike"


def game(moves="", players=1, **rules):
    return played("thirteen-boxes", moves, players, **rules)


def would(state):
    return {option.move.name: option.points for option in state.options if option.kind is Kind.BOX}


@pytest.mark.parametrize(
    ("name", "game_id"),
    [("Yahtzee", "thirteen-boxes"), ("Liar's Dice", "how-many"), ("ship-captain-crew", "cargo")],
)
def test_games_are_found_by_their_common_names(name, game_id):
    assert find_game(name).id == played(name).game.id == game_id


@pytest.mark.parametrize(
    ("dice", "lower"),
    [
        ("22233", {"three-alike": 12, "full-house": 25}),
        ("22223", {"three-alike": 11, "four-alike": 11}),
        ("13456", {"small-straight": 30}),
        ("12356", {}),
        ("23456", {"small-straight": 30, "large-straight": 40}),
        ("44444", {"three-alike": 20, "four-alike": 20, "five-alike": 50}),
    ],
)
def test_what_five_dice_score(dice, lower):
    points = would(game(f"roll {dice}"))
    values = list(map(int, dice))
    upper = dict(zip(["ones", "twos", "threes", "fours", "fives", "sixes"], range(1, 7), strict=True))
    wanted = (
        {name: face * values.count(face) for name, face in upper.items()} | lower | {"chance": sum(values)}
    )
    assert points == dict.fromkeys(points, 0) | wanted and len(points) == 13
    assert list(points.values()) == sorted(points.values(), reverse=True)


@pytest.mark.parametrize("line", ["score Full House", "Score: full_house", "score  FULL-HOUSE,"])
def test_a_box_is_read_however_it_is_typed(line):
    assert game(f"roll 2 2 3 3 3/{line}").scores == (25,)


def test_refusals_say_why():
    state = game("roll 1 1 2 3 4/score ones/roll 1 2 2 3 4")
    assert "filled ones already" in refusal(state, "score ones")
    assert "did you mean chance" in refusal(state, "score chanse")
    assert "at most four" in refusal(state, "keep 1 2 2 3 4")
    assert "third throw" in refusal(then(state, "keep 2 2/roll 1 1 6/keep 1/roll 3 3 3 3"), "keep 3")


@pytest.mark.parametrize(
    ("joker", "before", "count", "house"),
    [
        ("forced", "", 1, None),
        ("forced", "roll 1 1 1 2 4/score fours", 6, 25),
        ("free", "", 12, 0),
        ("free", "roll 1 1 1 2 4/score fours", 11, 25),
        ("none", "roll 1 1 1 2 4/score fours", 11, 0),
    ],
)
def test_where_an_extra_may_go(joker, before, count, house):
    points = would(game(f"{FIVE_ALIKE}/{before}/roll 4 4 4 4 4", joker=joker))
    assert (len(points), points.get("full-house")) == (count, house)


@pytest.mark.parametrize(
    ("first", "bonus", "total"),
    [(FIVE_ALIKE, 100, 170), (FIVE_ALIKE, 0, 70), ("roll 1 2 2 2 2/score five-alike", 100, 20)],
)
def test_an_extra_earns_its_bonus_only_after_fifty(first, bonus, total):
    assert game(f"{first}/roll 4 4 4 4 4/score fours", bonus=bonus).scores == (total,)


def test_the_card_has_an_extra_with_five_alike_and_not_with_the_upper_bonus():
    state = game(f"{FIVE_ALIKE}/roll 4 4 4 4 4/score fours")
    filled = [box[1:] for box in state.game.card(state, 0).boxes if box.points is not None]
    assert filled == [("Fours", 20, ""), ("Bonus", 0, "20 of 63"), ("Five alike", 150, "50 + 100")]


def test_the_default_table_comes_with_the_package(monkeypatch):
    monkeypatch.setattr(thirteen_boxes, "solve", None)
    assert load_odds(game()).mean_game == pytest.approx(254.587729, abs=1e-6)


@pytest.mark.slow
def test_the_shipped_table_is_current():
    with np.load(cache.PRECOMPUTED / "thirteen-boxes.npz") as stored:
        solved = thirteen_boxes.solve(game().rules)["to_come"]
        assert np.allclose(stored["to_come"], solved, atol=1e-4), "run python -m games.odds.precompute"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "mean"), [({"joker": "free"}, 254.589609), ({"joker": "none", "bonus": 0}, 245.870775)], ids=str
)
def test_the_published_means_under_other_rules(rules, mean):
    assert load_odds(game(**rules)).report().figures["mean_game"] == pytest.approx(mean, abs=1e-6)


def test_the_coach_keeps_the_pair_and_the_shark_goes_for_what_can_still_win():
    state = game("roll 2 2 5 5 6")
    assert [option.label for option, hint in hints(odds_for(state), state).items() if hint.best] == [
        "Keep 5 5"
    ]
    # Only Chance is open, and Bob needs 28 of it.
    last = game("roll 4 5 5 6 6", players=2)
    cards = [
        card._replace(filled=(0,) * 12 + (chance,))
        for card, chance in zip(last.turn.cards, (None, 27), strict=True)
    ]
    last = last._replace(turn=last.turn._replace(cards=tuple(cards), throws_left=1), round=13)
    choices = [
        house_move(odds_for(last), last, level, Random(1)).label for level in (Level.REGULAR, Level.SHARK)
    ]
    assert choices == ["Chance", "Keep 5 5 6 6"]


def test_a_novice_writes_no_nought_on_a_whim():
    state = game("roll 2 2 5 5 6")
    made = {house_move(odds_for(state), state, Level.NOVICE, Random(n)) for n in range(200)}
    assert len(made) > 10 and all(option.points for option in made if option.kind is Kind.BOX)


def best_game(rng):
    start = state = game()
    moves = []
    while not state.over:
        moves.append(with_random_dice(house_move(odds_for(start), state, Level.REGULAR, rng), rng))
        state = state.apply(moves[-1])
    return Record(start, moves)


def test_a_game_of_best_play_is_reviewed_as_all_luck():
    (player,) = review(odds_for(game()), best_game(Random(1))).players
    assert (player.par, player.choices) == (pytest.approx(254.5877, abs=1e-3), 0)


@pytest.mark.slow
def test_simulated_games_agree_with_the_exact_mean():
    rng = Random(2)
    scores = [best_game(rng).end.scores[0] for _ in range(400)]
    assert abs(fmean(scores) - 254.5877) < 3 * stdev(scores) / len(scores) ** 0.5
