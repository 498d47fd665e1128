from random import Random

import numpy as np
import pytest

from games import GAMES
from games.coach import hints
from games.odds import cache, load_odds
from games.odds.graph import explore
from games.odds.precompute import slow_graphs
from tests.games.playing import played, random_record
from tests.games.solved import odds_for


@pytest.mark.slow
def test_the_shipped_tables_are_current():
    advice = "rebuild them with: python -m games.odds.precompute"
    assert {path.name for path in cache.PRECOMPUTED.iterdir()} == {*slow_graphs(), "thirteen-boxes.npz"}, (
        advice
    )
    for name, table in slow_graphs().items():
        with np.load(cache.PRECOMPUTED / name) as stored:
            for column, array in explore(*table).items():
                assert np.array_equal(stored[column], array), advice


@pytest.fixture
def no_exploring(monkeypatch):
    return lambda: monkeypatch.setattr(cache, "explore", None)


def test_default_rules_need_no_exploring_whatever_the_length_of_the_game(no_exploring):
    no_exploring()
    assert load_odds(played("share-the-wealth", target=3000, finish_round="yes")).bust_chances
    assert load_odds(played("crunch-time-qb", "", 1, rounds=2)).mean_turn > 7


def test_a_table_is_cached_for_its_own_rules(tmp_path, no_exploring):
    means = [load_odds(played("cargo", reroll=rule), tmp_path).mean_turn for rule in ("both", "none")]
    no_exploring()
    assert [load_odds(played("cargo", reroll=rule), tmp_path).mean_turn for rule in ("both", "none")] == means
    assert means[0] != means[1]


def test_a_damaged_or_outdated_table_is_replaced(tmp_path):
    mean = load_odds(played("cargo"), tmp_path).mean_turn
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    (tmp_path / "cargo_2.0123456789ab.npz").write_bytes(whole)
    for damaged in (b"", b"junk", whole[:500], whole[:300] + bytes(50) + whole[350:]):
        path.write_bytes(damaged)
        assert load_odds(played("cargo"), tmp_path).mean_turn == mean
        assert list(tmp_path.iterdir()) == [path]
        assert len(path.read_bytes()) == len(whole)


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert load_odds(played("cargo"), tmp_path / "file" / "odds").mean_turn > 4


@pytest.mark.parametrize("game", ["cargo", "frozen-tag", "crunch-time-qb"])
def test_states_with_one_key_are_worth_the_same(game):
    """The table was built from one state for each key. The real moves of any other must agree with it."""
    start, rng = GAMES[game].start("AB"), Random(1)
    odds = odds_for(start)
    for _ in range(15):
        for state in random_record(start, rng).states():
            if found := hints(odds, state):
                best = max(hint.worth for hint in found.values())
                assert best == pytest.approx(state.game.running_points(state) + odds.still_to_come(state))
