import pytest

from games import Kind, Move
from tests.games.playing import labels, played, refusal, then

BIDDER_LOSES = "bid 1 2/count/show"


def game(moves="", players=2, **rules):
    return played("how-many", moves, players, **rules)


@pytest.mark.parametrize(
    ("rule", "bid", "allowed"),
    [
        ("any", "3 5", True),
        ("any", "4 2", True),
        ("any", "3 4", False),
        ("any", "3 3", False),
        ("any", "2 6", False),
        ("strict", "3 5", True),
        ("strict", "4 4", True),
        ("strict", "4 3", False),
        ("strict", "3 4", False),
    ],
)
def test_raises(rule, bid, allowed):
    state = game("bid 3 4", **{"raise": rule})
    if allowed:
        assert then(state, f"bid {bid}").seat == 0
    else:
        assert "3 × 4s" in refusal(state, f"bid {bid}")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("bid 2 1", "ones are wild and cannot be bid"),
        ("bid 2 7", "bid a face from 2 to 6"),
        ("bid 11 2", "bid a quantity from 1 to 10, the dice in play"),
        ("bid 0 2", "bid a quantity from 1 to 10, the dice in play"),
        ("count", "there is no bid to count yet"),
        ("bid 1 2/show 2", "no show now: Bob must raise or ask for a count"),
        ("bid 1 2/count/show" + " 3" * 11, "only 10 dice are in play, not 11"),
    ],
)
def test_refusals(moves, reason):
    assert refusal(game(), moves) == reason


def test_ones_are_wild_other_faces_are_ignored_and_the_loser_opens():
    counting = game("bid 3 4/count", 3)
    assert (counting.usual.kind, counting.usual.aside) == (Kind.SHOW, (1, 4))
    met, missed = then(counting, "show 1 4 4"), then(counting, "show 1 4 5 6")
    assert (met.scores, met.seat) == ((5, 4, 5), 1)
    assert (missed.scores, missed.seat) == ((4, 5, 5), 0)
    assert missed.last.text == "Bid 3 × 4s, found 2: Ann loses a die"


def test_a_player_who_is_out_is_passed_over():
    state = game("/".join([BIDDER_LOSES] * 5), 3)
    assert (state.scores, state.seat, state.over) == ((0, 5, 5), 1, False)
    assert then(state, "bid 1 2/bid 1 3").seat == 1


def test_after_the_highest_bid_only_a_count_is_left():
    assert labels(game("bid 10 6")) == ["Ask for a count"]


def test_the_usual_bid():
    assert game(players=5).usual.move == Move("bid", (6, 2))
    assert game("bid 3 4").usual.move == Move("bid", (3, 5))


def test_those_who_are_out_rank_in_the_order_in_which_they_went():
    state = game("/".join([BIDDER_LOSES] * 15), players=4)
    assert (state.over, state.scores, state.places) == (True, (0, 0, 0, 5), (3, 2, 1, 0))
