"""`dicetray` with its scoreboard on and 100,000 stored games, beside the same with none.

The games are short ones of every kind, among 500 regulars, and 200 were played tonight.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from firmware.store.games import GameStore
from games import GAMES
from tests.firmware.sidecar.night import fetch, live, random_game

REGULARS = [f"Regular {number}" for number in range(500)]
STARTS = 5


def fill(data, count):
    chance, now = random.Random(1), time.time()
    kinds = [
        random_game(
            game.id,
            REGULARS[: 2 + seed % 3],
            seed,
            {
                name: value
                for name, value in (("rounds", "2"), ("target", "1000"))
                if name in game.read_rules()
            },
        )
        for game in GAMES.values()
        for seed in range(30)
    ]

    def games():
        for left in range(count, 0, -1):
            game = chance.choice(kinds)
            yield (
                replace(game, players=tuple(chance.sample(REGULARS, len(game.players)))),
                now - left * (0.01 if left <= 200 else 600),
            )

    with GameStore(data) as store:
        store.add_all(games())


def as_after_a_daily_backup(data):
    """With each game's final scores stored, and the house records still to be worked out."""
    with GameStore(data) as store:
        store.add_missing_scores()
    for file in data.glob("records.sqlite*"):
        file.unlink()


def timed(action):
    began = time.monotonic()
    result = action()
    return time.monotonic() - began, result


def command(data, *words):
    return [sys.executable, "-m", "firmware", *words, "--data", data]


def records(url):
    with fetch(f"{url}api/records") as response:
        return sum(len(game["players"]) for game in json.load(response)["all_time"])


def start(data):
    """Seconds until the tray is ready, then until its records are, and the slowest of 20 answers."""
    began = time.monotonic()
    with subprocess.Popen(command(data, "--port", "0"), stdout=subprocess.PIPE, text=True) as tray:
        try:
            _, url = (re.search(r"http://\S+", tray.stdout.readline())[0] for _ in range(2))
            ready = time.monotonic() - began
            first, _ = timed(lambda: live(url, "records"))
            return ready, first, max(timed(lambda: records(url))[0] for _ in range(20))
        finally:
            tray.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    count = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        folders = {"no games": Path(folder, "none"), f"{count:,} games": (full := Path(folder, "full"))}
        for data, games in zip(folders.values(), (0, count), strict=True):
            fill(data, games)
            (data / "settings.toml").write_text(
                '[scoreboard]\nenabled = true\nhost = "127.0.0.1"\nport = 0\n'
            )
        unread, _, _ = start(full)
        as_after_a_daily_backup(full)
        rebuild, _ = timed(lambda: subprocess.run(command(full, "records"), check=True, capture_output=True))
        runs = [[start(data) for data in folders.values()] for _ in range(STARTS)]
        merge, _ = timed(
            lambda: [
                subprocess.run(command(full, *words), check=True, capture_output=True)
                for words in (["players", "merge", *REGULARS[:2]], ["records"])
            ]
        )
    print(f"{'median of ' + str(STARTS) + ', seconds':<22} tray ready  records ready  records page, slowest")
    for name, figures in zip(folders, zip(*runs, strict=True), strict=True):
        ready, first, page = (statistics.median(each) for each in zip(*figures, strict=True))
        print(f"{name:<22} {ready:10.2f} {ready + first:14.2f} {page:13.4f}")
    print(f"With the records not yet worked out, the tray was ready in {unread:.2f} s.")
    print(f"Working them out took {rebuild:.0f} s; merging two players and rating again, {merge:.0f} s.")


if __name__ == "__main__":
    main()
