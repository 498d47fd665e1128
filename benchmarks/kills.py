"""Kills a playing tray at random moments, start-up included, and checks the store after each.

No move that was shown may be lost, none may be doubled, and the file must always open. SIGKILL
tests our order of commit and show; that a commit reaches the card is up to `synchronous=FULL`.
"""

import argparse
import contextlib
import json
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from firmware.screens import warm_up
from firmware.store.database import FILE_NAME
from firmware.store.games import GameStore
from firmware.store.model import Status
from firmware.store.records import to_record
from games import GAMES, Kind, roll
from tests.firmware.table.players import Players
from tests.firmware.table.pub import PASS
from tests.firmware.wired_pub import WiredPub
from vision.scene import Arrival, Zone

LONGEST_PLAY = 0.06  # seconds after the first move
START_UP = 0.05


class Witness(WiredPub):
    """Reports each throw before the tray sees it, and the moves behind each view before that is shown."""

    def __init__(self, data, game, lying, seed, report):
        self._report = report
        super().__init__(data, game, seed=seed)
        for value, zone in lying:
            self.add(value, Arrival.STAYED, Zone(zone))
        self.restart_camera()
        console, show = self.rig.tray.console, self.rig.tray.console.show
        console.show = lambda view: (report(shown=self.moves), show(view))

    def look(self, **how):
        thrown = [die.value for die in self.dice if die.arrival is Arrival.THROWN]
        throw = {"thrown": str(roll(thrown)), "after": len(self.moves)} if thrown else {}
        self._report(lying=[(die.value, die.zone) for die in self.dice], **throw)
        super().look(**how)


def play(data, game, lying, seed, pipe):
    def report(**facts):
        os.write(pipe, json.dumps(facts).encode() + b"\n")

    pub = Witness(data, game, lying, seed, report)
    report(resumed=pub.moves)
    if any(option.kind is Kind.SHOW for option in pub.state.options):
        pub.clear()
        pub.accept_count()
    while pub.question:  # one that the last life left open
        pub.press(PASS)
    players = Players(pub, seed)
    while not players.state.over:
        players.act()


def one_life(data, game, lying, chance):
    """All that a tray reported before it was killed."""
    seed, (reading, writing) = chance.getrandbits(32), os.pipe()
    if (child := os.fork()) == 0:
        try:
            play(data, game, lying, seed, writing)
        except BaseException:
            os.write(writing, json.dumps({"crash": traceback.format_exc()}).encode() + b"\n")
        signal.pause()
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        lines = []
        if chance.random() < 0.15:
            time.sleep(chance.uniform(0, START_UP))
        else:
            while not lines or not lines[-1].startswith((b'{"resumed"', b'{"crash"')):
                lines.append(pipe.readline())
            time.sleep(chance.uniform(0, LONGEST_PLAY))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        lines += pipe.readlines()
    return {key: value for line in lines if line.endswith(b"\n") for key, value in json.loads(line).items()}


def stored_games(data):
    """Read from a copy, so that the next tray meets the files just as the kill left them."""
    with tempfile.TemporaryDirectory() as copy:
        for path in data.glob(f"{FILE_NAME}*"):
            shutil.copy(path, copy)
        with GameStore(Path(copy)) as store, contextlib.closing(sqlite3.connect(store.path)) as raw:
            assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return [game.played for game in store]


def check(before, after, last, is_new):
    """Returns how many moves had been committed but not yet shown."""
    assert "crash" not in last, last["crash"]
    finished = before if is_new else before[:-1]
    assert after[: len(finished)] == finished, "an earlier game changed"
    assert len(after) - len(finished) == 1 or (is_new and "resumed" not in last and after == before)
    carried = [] if is_new else [move.line for move in before[-1].moves]
    assert last.get("resumed", carried) == carried, "dice left lying were scored, or a move was lost"
    stored = [move.line for played in after[len(finished) :] for move in played.moves]
    shown = last.get("shown", carried)
    assert stored[: len(shown)] == shown, "a move that was shown is lost"
    unshown = stored[len(shown) :]
    assert len({line.split()[0] for line in unshown}) == len(unshown), "a move was doubled"
    if any(line.startswith("roll") for line in unshown):
        since = [line for line in stored[last["after"] :] if line.startswith("roll")]
        assert since == [last["thrown"]], f"a throw was invented: {since}, not {last['thrown']}"
    return len(unshown)


def run(kills, seed, ids):
    chance, tally, games, lying, throw = random.Random(seed), Counter(), [], [], {}
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        for _ in tqdm(range(kills), disable=None):
            is_new = not games or games[-1].status is Status.OVER
            game = ids[len(games) % len(ids)] if is_new else None
            last = one_life(Path(folder), game, lying, chance)
            before, games = games, stored_games(Path(folder))
            # A throw that was still in question at a kill is scored in a later life.
            throw = {fact: last[fact] for fact in ("thrown", "after") if fact in last} or throw
            tally["between a commit and its picture"] += bool(check(before, games, last | throw, is_new))
            tally["during start-up"] += "resumed" not in last
            lying = last.get("lying", lying)
        assert not list(Path(folder).glob("*damaged*"))
    kinds = len({played.game for played in games})
    moves = sum(len(to_record(played).moves) for played in games if to_record(played).end)
    print(f"{kills} kills over {len(games)} games of {kinds} kinds and {moves} moves: none lost or doubled.")
    print("Kills:", dict(tally))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES), help="played in turn")
    args = parser.parse_args()
    run(args.kills, args.seed, args.games)
