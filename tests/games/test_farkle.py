from random import Random
from statistics import fmean, mode, stdev

import pytest

from games.coach import hints
from games.house import Level, house_move
from games.odds import load_odds
from tests.games.playing import labels, played, refusal, then, with_random_dice
from tests.games.solved import odds_for

FARKLE = "roll 2 2 3 3 4 6"
BANK_1500 = "roll 1 2 3 4 5 6/keep 1 2 3 4 5 6/bank"


def game(moves="", players=2, **rules):
    return played("farkle", moves, players, **rules)


@pytest.mark.parametrize(
    ("thrown", "kept", "rules", "points"),
    [
        ("123446", "1", {}, 100),
        ("111246", "111", {}, 300),
        ("111246", "111", {"three_ones": "1,000"}, 1000),
        ("111146", "1111", {}, 1000),
        ("111146", "1111", {"three_ones": 1000}, 1100),
        ("222225", "222225", {}, 2050),
        ("444444", "444444", {}, 3000),
        ("444444", "444444", {"scoring": "plain"}, 800),
        ("123456", "123456", {}, 1500),
        ("223366", "223366", {}, 1500),
        ("222266", "222266", {}, 1500),
        ("111155", "111155", {}, 1500),
        ("222333", "222333", {}, 2500),
    ],
)
def test_a_keep_is_worth_its_best_split(thrown, kept, rules, points):
    assert game(f"roll {thrown}/keep {kept}", **rules).turn.points == points


def test_plain_scoring_has_no_pairs_straights_or_four_alike():
    assert game("roll 2 2 3 3 6 6", scoring="plain").seat == 1
    assert labels(game("roll 2 2 2 2 3 4", scoring="plain")) == ["Keep 2 2 2"]
    assert "does not score" in refusal(game("roll 1 2 3 4 5 6", scoring="plain"), "keep 1 2 3 4 5 6")


def test_a_first_bank_must_reach_the_opening_and_later_ones_need_not():
    small = "roll 1 2 3 4 4 6/keep 1"
    assert "at least 500" in refusal(game(small), "bank")
    assert game(f"{small}/bank", opening=0).scores == (100, 0)
    assert game(f"{BANK_1500}/{FARKLE}/{small}/bank").scores == (1600, 0)


def test_the_others_have_one_more_turn_and_no_more():
    state = game(f"{FARKLE}/{BANK_1500}", players=3, target=1500)
    assert (state.seat, state.progress) == (2, "Last turn")
    state = then(state, "roll 3 3 3 4 4 4/keep 3 3 3 4 4 4/bank")
    assert (state.seat, state.over) == (0, False)
    assert then(state, FARKLE).winners == (2,)
    assert then(state, "leave 0").over
    assert game(BANK_1500, players=1, target=1500).over


@pytest.mark.parametrize("level", Level)
def test_the_house_chases_in_its_last_turn_and_banks_once_it_leads(level):
    def choices(state):
        return [house_move(odds_for(state), state, level, Random(n)).label for n in range(40)]

    behind = game(f"{BANK_1500}/roll 1 2 6 6 6 6/keep 1 6 6 6 6", target=1500)
    assert set(choices(behind)) == {"Throw 1 die"}
    assert mode(choices(then(behind, "roll 1/keep 1/roll 2 3 4 4 4 6/keep 4 4 4"))) == "Bank 1,600"


def test_the_coach_gives_the_chance_of_winning_in_a_last_turn():
    state = game(f"{BANK_1500}/roll 1 2 6 6 6 6/keep 1 6 6 6 6", target=1500)
    said = {option.label: hint for option, hint in hints(odds_for(state), state).items()}
    assert (said["Bank 1,100"].worth_text, said["Throw 1 die"].best) == ("wins 0%", True)


@pytest.mark.parametrize(
    ("rules", "mean", "farkle"),
    [({}, 542.063244, 0.023148), ({"scoring": "plain", "three_ones": 1000}, 446.571440, 0.030864)],
)
def test_the_exact_figures(rules, mean, farkle):
    figures = odds_for(game(**rules)).report().figures
    assert (figures["mean_turn"], figures["farkle"]["6"]) == pytest.approx((mean, farkle), abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(("figure", "score"), [("mean_turn", 50), ("mean_opening_turn", 0)])
def test_simulated_turns_agree_with_the_exact_mean(figure, score):
    start, rng = game(target=10**9, opening=1000)._replace(scores=(score, 0)), Random(1)
    odds, points = load_odds(start), []
    for _ in range(6000):
        state = start
        while state.seat == 0:
            state = state.apply(with_random_dice(house_move(odds, state, Level.REGULAR, rng), rng))
        points.append(state.scores[0] - score)
    assert abs(fmean(points) - odds.report().figures[figure]) < 3 * stdev(points) / len(points) ** 0.5


@pytest.mark.parametrize(
    ("thrown", "said"),
    [
        ("123446", "A 1 for 100"),
        ("144456", "Three 4s, a 1 and a 5 for 550"),
        ("223366", "Three pairs for 1,500"),
    ],
)
def test_a_throw_is_told_in_the_words_of_the_rules(thrown, said):
    assert game(f"roll {thrown}").last.text == said
