"""Games through the real table flow, with each new view handed to a watcher."""

import random

from firmware.table.events import ScoreboardUrl
from games import GAMES
from tests.firmware.screens.gallery import URL
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


class WatchedPub(Pub):
    def __init__(self, watch, *args, **options):
        self._watch, self._seen = watch, None
        super().__init__(*args, **options)

    def send(self, event, after=0.0):
        super().send(event, after)
        if self.view.display != self._seen:
            self._seen = self.view.display
            self._watch(self.view)


def play_every_game(watch, seed, most_moves=5000):
    """With as many players as each allows, who fumble now and then."""
    for game in GAMES.values():
        Players(WatchedPub(watch, game.id, game.max_players), seed, clumsy=0.1).play(most_moves)


def wander_the_menus(watch, seed):
    chance = random.Random(seed)
    for game in (None, *GAMES):
        pub = WatchedPub(watch, game)
        pub.send(ScoreboardUrl(URL))
        for _ in range(6):
            pub.hold(END_TURN)
            pub.press(*chance.choices([HOLD, PASS, END_TURN], (5, 2, 1), k=20))
