"""The exact figures, against ones worked out separately and against simulation."""

from functools import cache
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest

from games import GAMES, GameError
from games.house import Level, house_move
from games.odds import load_odds, share_the_wealth
from games.odds.how_many import chance_good
from games.rules.how_many import Bid
from tests.games.playing import played, random_record, with_random_dice
from tests.games.solved import odds_for


def figures(game, players=2, **rules):
    return load_odds(played(game, "", players, **rules)).report().figures


def within_chance_of(expected, samples):
    return abs(fmean(samples) - expected) < 3.5 * stdev(samples) / len(samples) ** 0.5


@pytest.mark.parametrize(
    ("game", "rules", "mean"),
    [
        ("plus-minus", {}, 8.860725),
        ("cargo", {}, 4.316351),
        ("cargo", {"reroll": "none"}, 3.483728),
        ("frozen", {}, 16.064662),
        ("frozen-tag", {}, 17.172293),
        ("crunch-time-qb", {}, 7.021311),
        ("crunch-time-qb", {"faces": "LISRSL"}, 7.021311),
    ],
)
def test_mean_turns(game, rules, mean):
    found = figures(game, **rules)
    assert round(found["mean_turn"], 6) == round(found["turn"]["mean"], 6) == mean
    assert sum(found["turn"]["chances"].values()) == pytest.approx(1, abs=1e-4)
    assert found["total"]["mean"] == pytest.approx(found["mean_game"])


def test_the_chance_of_ship_captain_and_crew():
    assert round(figures("cargo")["scoring_turn"], 6) == 0.539975


def test_cargo_thrown_again_only_together():
    @cache
    def worth(won, throws):
        """Worked out from the rules alone, over every ordered throw."""
        if not throws:
            return 0
        results = []
        for dice in product(range(1, 7), repeat=5 - won):
            now = won
            while now < 3 and 6 - now in dice:
                now += 1
            cargo = sum(dice) - sum((6, 5, 4)[won:]) if now == 3 else 0
            results.append(max(cargo, worth(now, throws - 1)))
        return fmean(results)

    assert figures("cargo", reroll="both")["mean_turn"] == pytest.approx(worth(0, 3))


def test_the_chances_of_a_bust():
    bust = odds_for(played("share-the-wealth")).report().figures["bust"]
    assert [round(chance, 6) for chance in bust.values()] == [0.666667, 0.444444, 0.277778, 0.157407, 0.07716]


@pytest.mark.slow
def test_the_long_run_mean_of_share_the_wealth_is_what_best_play_scores():
    state, rng = played("share-the-wealth", minutes=5), Random(1)
    odds = odds_for(state)
    for _ in range(12_000):
        state = state.apply(with_random_dice(house_move(odds, state, Level.REGULAR, rng), rng))
    points = [entry.points for entry in state.sheet]
    # Turns that pass a pot on are alike, so they are judged in batches.
    assert within_chance_of(
        odds.mean_turn, [fmean(points[at : at + 40]) for at in range(0, len(points) - 40, 40)]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{"must_take": "no"}, {"take_with": "1-or-5", "hot_dice": "must-throw"}], ids=str
)
def test_the_long_run_mean_when_the_pot_may_be_dropped_and_is_shared(monkeypatch, rules):
    monkeypatch.setattr(share_the_wealth, "LARGEST_POT", 2000)  # a smaller table is quicker to explore
    state, rng = played("share-the-wealth", minutes=5, share="yes", **rules), Random(1)
    odds = load_odds(state)
    batches = []
    for _ in range(40):
        before = state
        while state.round < before.round + 25:
            move = with_random_dice(house_move(odds, state, Level.REGULAR, rng), rng)
            state = share_the_wealth.EVERY_TURN.bounded(state.apply(move))
        batches.append((sum(state.scores) - sum(before.scores)) / 50)
    assert within_chance_of(odds.mean_turn, batches)


def test_handing_the_pot_on_matters_less_at_a_fuller_table():
    two, four = (odds_for(played("share-the-wealth", "", number)).report().figures for number in (2, 4))
    assert two["bank_from"]["3"] > four["bank_from"]["3"]
    assert two["bank_from"]["5"] is None


def test_the_solo_ratings_follow_from_the_spread_of_a_turn():
    found = odds_for(played("crunch-time-qb")).report().figures
    turn = {int(score): chance for score, chance in found["turn"]["chances"].items()}
    best = sum(
        turn[a] * turn[b] * turn[c] * turn[d] for a, b, c, d in product(turn, repeat=4) if a + b + c + d >= 29
    )
    assert found["ratings"]["Greatest of All Time"] == pytest.approx(best)
    assert sum(found["ratings"].values()) == pytest.approx(1)
    assert "ratings" not in figures("crunch-time-qb", rounds=3)


def test_first_one_out_agrees_with_simulation():
    found = figures("first-one-out", 3, rounds=2)
    rng = Random(1)
    ends = [random_record(played("first-one-out", "", 3, rounds=2), rng).end for _ in range(600)]
    for seat, total in enumerate(found["totals"]):
        assert within_chance_of(total["mean"], [end.scores[seat] for end in ends])
    assert sum(found["first_out"]) == pytest.approx(1)
    assert found["first_out"] == sorted(found["first_out"], reverse=True)
    with pytest.raises(GameError, match="up to 4 players"):
        figures("first-one-out", 5)


def test_a_game_of_any_length_has_a_mean():
    assert figures("frozen", rounds=1_000_000)["total"]["mean"] == pytest.approx(16_064_662, abs=1)
    assert len(figures("first-one-out", rounds=1_000_000)["totals"]) == 2


@pytest.mark.parametrize("hand", [(), (1, 4), (2, 3)])
def test_the_chance_that_a_bid_is_good_agrees_with_the_engines_count(hand):
    counting = GAMES["how-many"].start("AB")._replace(scores=(2, 2))
    for quantity in range(1, 5):
        state = counting.apply(counting.options[0].move._replace(values=(quantity, 4)))
        state = state.apply(state.options[-1].move)
        shows = [state.usual.with_dice(hand + rest) for rest in product(range(1, 7), repeat=4 - len(hand))]
        good = fmean(state.apply(show).scores == (2, 1) for show in shows)
        assert chance_good(Bid(quantity, 4), 4, hand) == pytest.approx(good)
