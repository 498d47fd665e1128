"""Whatever is done to the table, in whatever order, it keeps a legal game and a way out."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.store.model import Source
from firmware.table import events
from firmware.table.history import replayed
from games import GAMES
from tests.firmware.table.mashing import HANDS, WithoutOdds, faces, mash, proper_throw, varied_rules
from tests.firmware.table.pub import PASS, Pub


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32), rail=st.booleans())
def test_the_stored_game_is_the_one_shown_and_the_menu_opens(game, seed, rail):
    chance = random.Random(seed)
    pub = WithoutOdds(
        game, 3, rail=rail, house=chance.choice([{}, {1: "novice"}]), rules=varied_rules(game, chance)
    )
    mash(pub, chance, 120)
    assert replayed(pub.step.played).state == pub.state
    for button in events.Button:
        pub.send(events.ButtonUp(button), 1)
    pub.menu()
    assert pub.screen.title == "Menu"


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32), rail=st.booleans())
def test_hands_that_throw_nothing_make_no_move(game, seed, rail):
    chance = random.Random(seed)
    pub = Pub(game, rail=rail)
    for _ in range(chance.randrange(6)):
        proper_throw(pub, chance)
        if pub.question:  # or a keep that is moved later could answer it, and so score that throw
            pub.press(PASS)
    before = pub.moves
    for _ in range(30):
        chance.choice(HANDS)(pub, chance)
    assert pub.moves == before


@pytest.mark.parametrize("game", [game for game in GAMES if game != "how-many"])
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_with_no_press_only_dice_that_surely_tumbled_are_scored_and_only_once(game, seed):
    chance = random.Random(seed)
    pub = Pub(game)
    tumbled = []
    for _ in range(60):
        if chance.random() < 0.5:
            dice = faces(chance, pub.view.hands.throw or chance.randint(1, 5))
            tumbled += dice
            pub.throw(*dice)
        else:
            chance.choice(HANDS)(pub, chance)
    for move in pub.step.played.moves:
        if move.source is Source.CAMERA:
            for die in move.line.split()[1:]:
                assert int(die) in tumbled
                tumbled.remove(int(die))
