"""A hundred phones on the scoreboard, a fifth of them stalled: how soon a throw reaches the live ones, and
what that costs the table. Everything is on loopback, so Wi-Fi's own delay is not in the figures.
"""

import asyncio
import contextlib
import multiprocessing
import re
import socket
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from firmware.screens import draw
from firmware.store.model import StoredGame
from tests.firmware.screens.watched import play_every_game
from tests.firmware.sidecar.night import Sidecar, first_moves, live, random_game, settings
from tests.firmware.table.pub import NAMES

LIVE, STALLED = 80, 20
ROUNDS, THROWS, PAUSE = 3, 60, 0.2
REQUEST = b"GET /api/live HTTP/1.1\r\nHost: localhost\r\n\r\n"
LAST = "last"


async def listen(port, arrivals):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    writer.write(REQUEST)
    async for line in reader:
        if found := re.search(rb'"id":"(\w+)"', line[:100]):
            if found[1].decode() == LAST:
                break
            arrivals.append((found[1].decode(), time.monotonic()))
    writer.close()


def phones(port, pipe):
    async def all_phones():
        arrivals = []
        listening = asyncio.gather(*(listen(port, arrivals) for _ in range(LIVE)))
        await asyncio.sleep(0.5)
        pipe.send("ready")
        await asyncio.wait_for(listening, 10 * THROWS * PAUSE)
        pipe.send(arrivals)

    with contextlib.ExitStack() as stack:
        for _ in range(STALLED):
            stalled = stack.enter_context(socket.socket())
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            stalled.connect(("127.0.0.1", port))
            stalled.sendall(REQUEST)
        asyncio.run(all_phones())


def play(show, games, views):
    """When each throw was made, and how long the table then took to hand it on and draw it."""
    thrown, table = {}, []
    for game, view in zip(games, views, strict=False):
        time.sleep(PAUSE)
        thrown[game.uid] = time.monotonic()
        show(game)
        draw(view)
        table.append(time.monotonic() - thrown[game.uid])
    return thrown, table


def with_phones(data, games, views):
    with contextlib.closing(Sidecar(settings(scoreboard=True), data, lambda event: None)) as pub:
        live(pub.url, "table")
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(
            target=phones, args=(urlsplit(pub.url).port, theirs)
        )
        process.start()
        theirs.close()
        ours.recv()
        thrown, table = play(pub.show, games, views)
        time.sleep(PAUSE)
        pub.show(replace(games[-1], uid=LAST))
        delays = [when - thrown[uid] for uid, when in ours.recv()]
        process.join()
    return table, delays


def peak_memory(data, finished):
    """Of the scoreboard's process, in MB: as it starts, and once it has reviewed a game."""
    with contextlib.closing(Sidecar(settings(scoreboard=True), data, lambda event: None)) as pub:
        for game, kind in ((None, "table"), (finished, "review")):
            pub.show(game)
            live(pub.url, kind)
            status = Path(f"/proc/{pub.process.pid}/status").read_text()
            yield int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def main():
    # The end of an eight-player game, when the score sheet is at its longest.
    whole = random_game("share-the-wealth", NAMES)
    games = [StoredGame(1, f"throw{-n}", 1, 1, 0, 0, first_moves(whole, n)) for n in range(-THROWS, 0)]
    views = []
    play_every_game(views.append, seed=1, most_moves=20)
    for view in views[:THROWS]:
        draw(view)
    alone, served, delays = [], [], []
    with tempfile.TemporaryDirectory() as data:
        for _ in range(ROUNDS):
            alone += play(lambda game: None, games, views)[1]
            table, arrived = with_phones(Path(data), games, views)
            served += table
            delays += arrived
        started, reviewed = peak_memory(Path(data), StoredGame(1, "whole", 1, 1, 0, 0, whole))
    print(f"{'ms':<32} median     99%    most")
    for name, times in (
        ("throw to live phone", delays),
        ("table, no scoreboard", alone),
        ("table, 100 phones", served),
    ):
        print(f"{name:<32}" + "".join(f"{1000 * each:7.2f} " for each in np.percentile(times, (50, 99, 100))))
    print(f"{len(delays):,} of {ROUNDS * THROWS * LIVE:,} arrived.")
    print(f"The table took {np.median(served) / np.median(alone):.2f} times as long.")
    print(
        f"The scoreboard's process took {started:.0f} MB, and {reviewed:.0f} MB once it had reviewed a game."
    )


if __name__ == "__main__":
    main()
