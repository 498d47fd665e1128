"""A pub night on the running tray, with a clock that jumps: random games, mashed buttons, stray hands,
camera faults and power cuts. Every stored game must equal what was thrown, and memory must stay flat.

Dice reach the table as scenes, not as rendered frames. Buttons, store and display are the real ones.
"""

import argparse
import random
import resource
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from firmware.store.games import GameStore
from firmware.table.events import Button, ButtonDown, ButtonUp, CameraLost
from games import GAMES
from games.engine.dice import counted
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, HOLD, PASS
from tests.firmware.wired_pub import WiredPub

MOST_GROWTH = 3.0  # MB in the second half of the night, when the caches of text and pictures have filled


@dataclass
class Night:
    pub: WiredPub
    chance: random.Random
    meant: list[list[str]] = field(default_factory=list)  # each game, as its players know it
    tally: Counter = field(default_factory=Counter)

    def play_until(self, seconds, *, mishaps=0.1, power_cuts=False):
        faults = [self._mash, self._fidget, self._lose_camera] + [self._cut_power] * power_cuts
        while self.pub.now < seconds:
            self._choose_game()
            players = Players(self.pub, self.chance.getrandbits(32))
            self.meant.append(players.meant)
            while not players.state.over:
                if self.chance.random() < mishaps:
                    trouble = self.chance.choice(faults)
                    self.tally[trouble.__name__.strip("_")] += 1
                    trouble(players.meant)
                self.pub.wait(self.chance.uniform(0.5, 4))
                players.act()
                if self.pub.moves != players.meant:
                    raise AssertionError(
                        f"{players.state.game}: {self.pub.moves[-4:]}, not {players.meant[-4:]}"
                    )
            if not self.pub.rig.display_is_true:
                raise AssertionError("the display does not show the winner")
            self.pub.wait(self.chance.choice([5, 20, 60, 200]))
            yield self.pub.now

    def stored(self):
        with GameStore(self.pub.rig.data) as store:
            return [[move.line for move in game.played.moves] for game in store]

    def _choose_game(self):
        pub, game = self.pub, self.chance.choice(list(GAMES.values()))
        pub.press(HOLD if pub.labels[HOLD] else PASS)
        pub.select(game.name)
        pub.select(counted(self.chance.randint(game.min_players, min(game.max_players, 4)), "player"))
        pub.clear()

    def _mash(self, meant):
        """Someone drums on the buttons, whose contacts bounce. The players take back whatever that did."""
        pub = self.pub
        for _ in range(self.chance.randint(4, 40)):
            edge = self.chance.choice([ButtonDown, ButtonUp])(self.chance.choice(list(Button)))
            pub.send(edge, self.chance.choice([0.001, 0.004, 0.015, 0.04]))
            if pub.state.over:
                break
        for button in Button:
            pub.send(ButtonUp(button))
        pub.wait(0.5)
        while True:
            while pub.step.table.pages:
                pub.press(END_TURN)
            if len(pub.moves) <= len(meant):
                return
            self.tally["undo"] += 1
            pub.menu("Undo")

    def _fidget(self, _):
        pub = self.pub
        if pub.felt and self.chance.random() < 0.7:
            pub.slide(self.chance.choice(pub.felt))
        else:
            pub.bump()

    def _lose_camera(self, _):
        self.pub.send(CameraLost("unplugged"))
        self.pub.wait(self.chance.uniform(1, 30))
        self.pub.restart_camera()

    def _cut_power(self, _):
        self.pub.pull_plug()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=8.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--power-cuts", action="store_true", help="these also reset the memory in use")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, tqdm(total=round(args.hours * 60), disable=None) as minutes:
        night = Night(WiredPub(Path(data)), random.Random(args.seed))
        megabytes = []
        for now in night.play_until(args.hours * 3600, power_cuts=args.power_cuts):
            minutes.update(round(now / 60) - minutes.n)
            megabytes.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        right = sum(stored == meant for stored, meant in zip(night.stored(), night.meant, strict=True))
        night.pub.rig.close()
    print(f"{right} of {len(night.meant)} games stored as played, {sum(map(len, night.meant))} moves")
    print("mishaps:", dict(night.tally))
    quarters = [megabytes[(len(megabytes) - 1) * quarter // 4] for quarter in (1, 2, 3, 4)]
    print("peak MB after each quarter of the night:", *(f"{peak:.1f}" for peak in quarters))
    return 0 if right == len(night.meant) and quarters[-1] - quarters[1] < MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
