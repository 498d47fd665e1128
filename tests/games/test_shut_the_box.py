from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from games import FACES
from games.coach import hints
from games.house import Level, house_move
from tests.games.playing import labels, played, refusal, then
from tests.games.solved import odds_for

HIGH_ONES_SHUT = "roll 45/shut 9/roll 44/shut 8/roll 34/shut 7"


def test_the_usual_way_shuts_the_highest_number():
    assert labels(played("shut-the-box", "roll 24")) == ["Shut 6", "Shut 1 5", "Shut 2 4", "Shut 1 2 3"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("shut 4 4", "each can be shut once"),
        ("shut 1 7", "open numbers are"),
        ("shut 5", "add up to 8, not to 5"),
    ],
)
def test_a_wrong_shut_is_refused(move, reason):
    assert reason in refusal(played("shut-the-box", "roll 34/shut 7/roll 26"), move)


def test_one_die_may_be_thrown_once_the_high_numbers_are_shut():
    assert labels(played("shut-the-box", HIGH_ONES_SHUT)) == ["Throw 2 dice", "Throw 1 die"]
    assert refusal(played("shut-the-box", HIGH_ONES_SHUT, one_die="no"), "roll 1") == "throw 2 dice, not 1"


def test_rounds_add_up_and_the_lowest_wins():
    stuck = "roll 1 1/shut 2/roll 1 1"
    state = then(played("shut-the-box", rounds=2), f"{stuck}/{stuck}/{stuck}/roll 4 5/shut 9/{stuck}")
    assert (state.scores, state.winners) == ((86, 77), (1,))


@pytest.mark.parametrize(("one_die", "dice"), [("yes", (1, 2)), ("no", (2,))])
def test_the_mean_turn_is_that_of_a_plain_recursion(one_die, dice):
    @cache
    def after_throw(left, total):
        ways = (way for size in range(1, 5) for way in combinations(left, size) if sum(way) == total)
        return min((mean(left - set(way)) for way in ways), default=sum(left))

    @cache
    def mean(left):
        counts = (2,) if left & {7, 8, 9} else dice
        return min(
            sum(after_throw(left, sum(each)) for each in product(FACES, repeat=n)) / 6**n for n in counts
        )

    found = odds_for(played("shut-the-box", one_die=one_die)).mean_turn
    assert found == pytest.approx(mean(frozenset(range(1, 10))))
    assert (round(found, 6) == 11.009209) == (one_die == "yes")


def test_the_coach_wants_the_lowest_mean_and_the_shark_a_win():
    state = played("shut-the-box", f"{HIGH_ONES_SHUT}/roll 66/shut 246/roll 26/shut 35")
    advice = {option.label: (hint.text, hint.best) for option, hint in hints(odds_for(state), state).items()}
    assert advice == {"Throw 1 die": ("average 0.8", True), "Throw 2 dice": ("average 1.0", False)}
    behind = played(
        "shut-the-box", f"{HIGH_ONES_SHUT}/roll 66/shut 246/roll 26/shut 35/roll 2/" + HIGH_ONES_SHUT
    )
    behind = then(behind, "roll 6 6/shut 2 4 6/roll 2 6/shut 3 5")
    chances = {option.label: chance for option, chance in odds_for(behind).win_chances(behind).items()}
    assert chances == pytest.approx({"Throw 1 die": 1 / 6 + 5 / 12, "Throw 2 dice": 1 / 2})
    assert house_move(odds_for(behind), behind, Level.SHARK, Random(1)).throws == 1
