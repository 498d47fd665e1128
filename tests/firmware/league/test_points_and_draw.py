from itertools import combinations, pairwise
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.errors import FormError
from firmware.stats.league.draw import draw_tables, table_sizes
from firmware.stats.league.forms import read_scale
from firmware.stats.league.points import points_for, scale_for
from firmware.stats.places import finishing_places, places_by
from firmware.store.records import to_record
from games import GAMES
from tests.firmware.league.club import NAMES
from tests.firmware.sidecar.night import played, random_game

SCALES = st.lists(st.integers(0, 1000), min_size=2, max_size=8, unique=True).map(
    lambda points: tuple(map(float, sorted(points, reverse=True)))
)


@pytest.mark.parametrize(
    ("scale", "places", "points"),
    [
        ((12, 0), (0, 1, 2), (12, 6, 0)),
        ((12, 0), (4, 3, 2, 1, 0), (0, 3, 6, 9, 12)),
        ((12, 0), (0, 0, 2, 3), (10, 10, 4, 0)),
        ((5, 3, 2, 1), (0, 1, 1, 3), (5, 2.5, 2.5, 1)),
        ((5, 3, 2, 1), (0, 1, 2), (4.5, 2.5, 1.25)),
        ((5, 3, 2, 1), (0, 1, 2, 3, 4), (5, 3.5, 2.5, 1.75, 1)),
    ],
)
def test_points_go_by_place_and_a_tie_shares_them(scale, places, points):
    assert points_for(scale, places) == pytest.approx(points)


@given(SCALES, st.lists(st.integers(0, 7), min_size=2, max_size=8))
def test_every_table_gives_the_same_points_on_average_and_a_better_place_gives_more(scale, results):
    assert fmean(points_for(scale, places_by(results))) == pytest.approx(fmean(scale))
    assert all(above > below for above, below in pairwise(scale_for(scale, len(results))))


@given(SCALES, st.sampled_from([",", " ", ", ", ";"]), st.text(max_size=12))
def test_a_scale_is_read_as_it_was_typed_or_refused_at_its_field(scale, comma, rubbish):
    assert read_scale(comma.join(f"{points:g}" for points in scale)) == scale
    try:
        read = read_scale(rubbish)
    except FormError as refusal:
        assert refusal.field == "scale"
    else:
        assert 1000 >= read[0] > read[-1] >= 0


@given(st.integers(2, 128), st.integers(2, 8), st.integers(5, 8))
def test_tables_are_as_even_as_can_be_and_within_the_games_limits(players, seats, most):
    sizes = table_sizes(players, seats := min(seats, most), most)
    assert sum(sizes) == players and max(sizes) - min(sizes) <= 1
    assert min(3, seats, players) <= min(sizes) and max(sizes) <= most
    assert max(sizes) <= seats or players // (len(sizes) + 1) < min(3, seats)


def pairs_at(tables):
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def can_be_seated_afresh(names, seats, met):
    """By trying every seating."""
    first, *rest = names
    for others in combinations([name for name in rest if (first, name) not in met], seats - 1):
        left = [name for name in rest if name not in others]
        if not met & pairs_at([others]) and (not left or can_be_seated_afresh(left, seats, met)):
            return True
    return False


@pytest.mark.parametrize(("players", "seats", "rounds"), [(9, 3, 4), (16, 4, 4), (20, 4, 4), (128, 4, 8)])
def test_a_draw_repeats_no_meeting_where_any_seating_would_not(players, seats, rounds):
    names, chance, tables = sorted(f"N{n}" for n in range(players)), Random(1), []
    for _ in range(rounds):
        drawn, met = draw_tables(names, table_sizes(players, seats, 8), tables, chance), pairs_at(tables)
        assert sorted(name for table in drawn for name in table) == names
        assert not met & pairs_at(drawn) or not can_be_seated_afresh(names, seats, met)
        tables += drawn


@pytest.mark.parametrize("seed", range(3))
def test_thirteen_at_three_tables_repeat_the_fewest_meetings_that_they_must(seed):
    """Five players at three tables make at least two pairs, and four make at least one."""
    chance = Random(seed)
    first = draw_tables(NAMES[:13], [5, 4, 4], [], chance)
    second = draw_tables([name.upper() for name in NAMES[:13]], [5, 4, 4], first, chance)
    assert len(pairs_at(map(str.upper, table) for table in first) & pairs_at(second)) == 2 + 1 + 1


def test_bar_dice_ranks_by_the_order_of_going_out_and_mexico_by_the_lives_left():
    throws = {"best": "roll 1 6 6 6 6", "middle": "roll 1 2 2 3 4", "worst": "roll 2 2 3 4 6"}
    lines = [throws[each] for each in ("middle", "worst", "best", "worst")]  # Cy is safe first
    state = to_record(played("bar-dice", NAMES[:4], lines)).end
    while not state.over:  # then Ann, and Bob loses the final
        line = throws[{0: "best", 1: "worst", 3: "middle"}[state.seat]]
        lines.append("stop" if state.turn.fresh else line)
        state = to_record(played("bar-dice", NAMES[:4], lines)).end
    assert finishing_places(to_record(played("bar-dice", NAMES[:4], lines))) == (1, 3, 0, 2)
    record = to_record(random_game("mexico", NAMES[:5], 3))
    assert len(set(record.end.scores)) > 2
    assert finishing_places(record) == places_by([-lives for lives in record.end.scores])


@pytest.mark.parametrize("game", GAMES)
def test_places_agree_with_the_games_own_winners_and_loser(game):
    for seed in range(3):
        record = to_record(random_game(game, NAMES[:4], seed))
        end, places = record.end, finishing_places(record)
        if end.loser is None:
            assert tuple(seat for seat in range(4) if places[seat] == 0) == end.winners
        else:
            assert places[end.loser] == 3
