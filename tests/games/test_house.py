from collections import Counter
from random import Random

import pytest

from games import GAMES, TIME, leave
from games.fairness import judge
from games.house import Level, house_hand, house_move, house_show
from tests.games.playing import NAMES, played, then, with_random_dice
from tests.games.solved import odds_for
from tests.games.thumbs import match


def choice(state, level, hand=(), seed=1):
    return house_move(odds_for(state), state, level, Random(seed), hand).label


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_three_levels_play_a_whole_game_even_if_someone_leaves(game):
    short = {rule.name: 2 for rule in game.house_rules if rule.name == "rounds"}
    players = 5 if game.id == "bar-dice" else 4  # or its final has begun, which a leaving ends
    state, rng = (
        game.start(NAMES[:players], short or ({"target": 2000} if game.id == "share-the-wealth" else {})),
        Random(1),
    )
    for number in range(2000):
        if number == 7:
            state = state.apply(leave(1))
        hand = house_hand(state, state.seat, 1)
        option = house_move(odds_for(state), state, Level(state.seat % 3 + 1), rng, hand)
        assert option in state.options
        state = state.apply(with_random_dice(option, rng))
        if state.over:
            break
    assert state.over


@pytest.mark.parametrize(
    ("game", "moves", "for_the_mean", "to_win"),
    [
        ("cargo", "roll 65466/stop/roll 11111/roll 65455", "Score 10", "Throw both again"),
        ("cargo", "roll 65422/stop/roll 11111/roll 65432", "Throw both again", "Score 5"),
        (
            "crunch-time-qb",
            "roll 3333333333/long 3333333333/roll 3333333331/long 333333333",
            "Stop on 7",
            "Hold none",
        ),
        ("frozen-tag", "roll 66666/roll 66666/roll 22222/roll 55553/roll 6", "Score 6", "Unfreeze the 5"),
    ],
)
def test_in_the_last_round_the_top_level_plays_to_win(game, moves, for_the_mean, to_win):
    state = played(game, moves, rounds=1)
    assert (choice(state, Level.REGULAR), choice(state, Level.SHARK)) == (for_the_mean, to_win)


def test_the_chance_of_winning_is_exact_in_the_last_turn():
    state = played("cargo", "roll 65454/stop/roll 11111/roll 65452", rounds=1)
    chances = {option.label: chance for option, chance in odds_for(state).win_chances(state).items()}
    assert chances == pytest.approx(
        {"Keep the 5": 2.5 / 6, "Throw both again": 8 / 36, "Keep the 2": 0, "Score 7": 0}
    )


def test_the_top_level_does_not_bank_a_losing_pot_when_time_is_up():
    state = played(
        "share-the-wealth", "roll 11123/keep 111/bank/roll 23/roll 23466/roll 66623/keep 666", minutes=5
    )
    assert choice(state, Level.SHARK) == "Bank 600"
    assert choice(state.apply(TIME), Level.SHARK) == "Throw 2 dice"


def test_the_top_level_banks_a_win():
    state = played("share-the-wealth", "roll 12345/keep 12345", target=1500)
    assert choice(state, Level.SHARK) == choice(state, Level.REGULAR) == "Bank 1,500"


def test_the_top_level_takes_more_risk_when_a_rival_is_about_to_win():
    state = played("share-the-wealth", "roll 44423/keep 444")
    assert choice(state, Level.SHARK) == "Bank 400"
    assert choice(state._replace(scores=(9000, 9950)), Level.SHARK) == "Throw 2 dice"


def test_a_hidden_hand_is_fair_and_stays_the_same_through_a_round():
    state = played("how-many", "", 3)
    assert house_hand(state, 1, 7) == house_hand(then(state, "bid 2 3/count"), 1, 7)
    next_round = then(state, "bid 2 3/count/show 3 3")
    assert len(house_hand(next_round, 1, 7)) == 4
    assert len({house_hand(state, 0, 7), house_hand(state, 2, 7), house_hand(next_round, 0, 7)}) == 3
    faces = Counter(die for seed in range(1000) for die in house_hand(state, 0, seed))
    assert not judge([faces[face] for face in range(1, 7)]).biased
    assert house_hand(played("cargo"), 0, 7) == ()


def test_the_house_shows_the_dice_that_count():
    assert house_show(played("how-many", "bid 2 3/count"), (1, 2, 3, 3, 6)) == (1, 3, 3)


@pytest.mark.parametrize("level", [Level.REGULAR, Level.SHARK])
def test_the_house_bids_from_its_own_dice(level):
    state = played("how-many", "bid 5 4")
    assert choice(state, level, (2, 2, 3, 5, 6)) == "Ask for a count"
    assert choice(state, level, (1, 1, 6, 6, 6)).endswith("× 6s")


def test_the_top_level_sometimes_bluffs():
    state, hand = played("how-many", "", 4), (2, 2, 3, 3, 4)
    bluffs = sum(choice(state, Level.SHARK, hand, seed)[-2] in "56" for seed in range(40))
    assert 2 <= bluffs <= 20


@pytest.mark.parametrize(("game", "rules"), [("how-many", {}), ("crunch-time-qb", {"rounds": 2})])
def test_the_top_level_beats_the_rule_of_thumb(game, rules):
    share, margin = match(game, Level.SHARK, None, 25, rules)
    assert share - margin > 0.5
