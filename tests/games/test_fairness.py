import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.fairness import FAIR, judge
from tests.games.loaded_dice import accused


def test_few_fair_sets_are_accused_even_if_looked_at_after_every_die():
    assert accused(1000, 3000, FAIR) <= 0.05


def test_a_face_at_22_percent_is_caught_within_2000_dice():
    assert accused(1000, 2000, 0.22) >= 0.9


@pytest.mark.parametrize("dice", [60, 600])
def test_the_bias_that_it_says_it_could_show_is_caught_nine_times_in_ten(dice):
    detectable = judge([dice // 6] * 6).detectable
    assert 0.88 <= accused(1000, dice, detectable) <= 0.98


@given(st.lists(st.integers(0, 50) | st.integers(0, 10**6), min_size=6, max_size=6))
def test_the_chart_and_the_verdict_agree(counts):
    fairness = judge(counts)
    for face in fairness.faces:
        assert 0 <= face.low <= face.share <= face.high <= 1
        assert face.suspect == (not face.low < FAIR < face.high)
    assert fairness.biased == any(face.suspect for face in fairness.faces)
    assert len(fairness.headline) <= 30


def test_the_verdicts_in_words():
    assert judge([0] * 6).headline == judge([1] * 6).headline == "Too few throws to tell"
    fair = judge([333] * 6)
    assert fair.headline == "These dice look fair so far"
    assert "In 1,998 dice" in fair.verdict and "A face that comes up 21.0% of the time" in fair.detail
    assert "set as a whole" in fair.scope
    assert "one die" in fair.scope
    loaded = judge([312] * 5 + [440], one_die=True)
    assert loaded.headline == "This die looks unfair"
    assert "In 2,000 throws, the 6 came up 440 times. Fair is about 333" in loaded.verdict
    assert "22.0%" in loaded.detail and "%" not in loaded.verdict + fair.verdict


def test_a_face_that_comes_up_too_seldom_is_a_bias_too():
    assert [face.suspect for face in judge([20, 100, 100, 100, 100, 100]).faces] == [True] + [False] * 5
