"""Everything that can be done to a table, to be done at random."""

from firmware.table import events
from firmware.table.view import MenuScreen
from games import GAMES
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.scene import Arrival, Doubt, Zone

DRAWN = events.GameOffer("Round 1, table 2", "cargo", ("Cy", "Ann", "Bob"), {"rounds": "1"}, "f1")
REQUESTED = events.GameOffer("From a phone", "frozen", ("Dee", "Player 2"))


class WithoutOdds(Pub):
    """The odds are never to be had, which spares the time of working them out for odd house rules."""

    def solve(self, effect):
        self.send(events.Solved(effect.key, None))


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
    lambda pub, chance: pub.send(events.HouseRecords(("A", "Player 2", "Zoë"))),
    lambda pub, chance: pub.send(events.TableDrawn(chance.choice([None, DRAWN]))),
    lambda pub, chance: pub.send(events.GameRequested(REQUESTED)),
]


def mash(pub, chance, deeds):
    for _ in range(deeds):
        chance.choice(ANYTHING)(pub, chance)
        assert all(len(label) <= 14 for label in pub.labels), pub.labels
        assert not said_twice(pub), pub.labels


def said_twice(pub):
    """The labels that are on two buttons. In the dark any button may bring the light on."""
    return {label for label in pub.labels if pub.labels.count(label) > 1} - {"", "Light on"}


def varied_rules(game, chance):
    return {rule.name: chance.choice(rule.values[:3]) for rule in GAMES[game].house_rules}


def kinds_of(base):
    return [kind for sub in base.__subclasses__() for kind in (sub, *kinds_of(sub))]
