"""Whatever is done to the table, in whatever order, it keeps a legal game and a way out."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.store.model import Source
from firmware.table import events
from firmware.table.history import replayed
from firmware.table.view import MenuScreen
from games import GAMES
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Arrival, Doubt, Zone


class Thoughtless(Pub):
    """The odds are never to be had, which spares the time of working them out for odd house rules."""

    def think(self, effect):
        self.send(events.Thought(effect.key, None))


def faces(chance, count):
    return chance.choices(range(1, 7), k=count)


def some(chance, pub, zone):
    return [die.value for die in pub.dice if die.zone is zone and chance.random() < 0.5]


def proper_throw(pub, chance):
    hands = pub.view.hands
    pub.clear(seen=False)
    pub.place(*hands.rail, *hands.held, seen=chance.random() < 0.5)
    pub.throw(*faces(chance, hands.throw))


def doubtful_throw(pub, chance):
    pub.clear_felt(seen=False)
    pub.add(chance.randint(1, 6), Arrival.THROWN, doubt=chance.choice(list(Doubt)))
    pub.throw(*faces(chance, pub.view.hands.throw - 1), problem="A die is cocked")


def knock(pub, chance):
    if pub.felt:
        pub.knock(chance.choice(pub.felt), chance.randint(1, 6), noticed=chance.random() < 0.5)
    pub.throw(*faces(chance, pub.view.hands.throw))


def edge(pub, chance):
    kind = chance.choice([events.ButtonDown, events.ButtonUp])
    pub.send(kind(chance.choice(list(events.Button))), chance.choice([0, 0.003, 0.1, 1]))


def from_the_menu(pub, chance):
    pub.menu()
    for _ in range(2):
        if isinstance(pub.screen, MenuScreen):
            pub.press(*[HOLD] * chance.randrange(len(pub.items)), PASS)


HANDS = [
    lambda pub, chance: pub.place(*faces(chance, chance.randint(1, 5))),
    lambda pub, chance: pub.pick_up(*some(chance, pub, Zone.FELT)),
    lambda pub, chance: pub.pick_up(*some(chance, pub, Zone.RAIL), zone=Zone.RAIL),
    lambda pub, chance: pub.to_rail(*some(chance, pub, Zone.FELT)),
    lambda pub, chance: pub.to_felt(*some(chance, pub, Zone.RAIL)),
    lambda pub, chance: pub.slide(*some(chance, pub, Zone.FELT)),
    lambda pub, chance: pub.bump(),
    lambda pub, chance: pub.clear(),
    lambda pub, chance: pub.restart_camera(),
    lambda pub, chance: pub.pull_plug(),
]
ANYTHING = [
    *HANDS,
    *[proper_throw] * 6,
    *[lambda pub, chance: pub.press(chance.choice([HOLD, PASS, PASS, END_TURN]))] * 14,
    *[from_the_menu] * 2,
    doubtful_throw,
    knock,
    edge,
    lambda pub, chance: pub.throw(*faces(chance, chance.randint(1, 11))),
    lambda pub, chance: pub.throw(*faces(chance, pub.view.hands.throw), arrival=Arrival.UNKNOWN),
    lambda pub, chance: pub.look(missed_throw=True),
    lambda pub, chance: pub.hold(chance.choice([HOLD, PASS])),
    lambda pub, chance: pub.wait(chance.choice([2, 2, 20, 200, 1000])),
    lambda pub, chance: pub.send(events.CameraLost("No camera")),
    lambda pub, chance: pub.send(events.SeatsNamed(tuple(chance.sample("ABCDEF", 3)))),
    lambda pub, chance: pub.send(events.HouseNews(("A", "Player 2", "Zoë"))),
]


def mash(pub, chance, deeds):
    for _ in range(deeds):
        chance.choice(ANYTHING)(pub, chance)
        assert all(len(label) <= 14 for label in pub.labels), pub.labels


def varied_rules(game, chance):
    return {rule.name: chance.choice(rule.values[:3]) for rule in GAMES[game].house_rules}


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32), rail=st.booleans())
def test_the_stored_game_is_the_one_shown_and_the_menu_opens(game, seed, rail):
    chance = random.Random(seed)
    pub = Thoughtless(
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
