"""The league's speed through each of its interfaces, small and at its limits, and what a kill costs it."""

import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from firmware.stats.league.organiser import Organiser
from firmware.stats.league.storage import change_league, read_league
from firmware.stats.league.summary import league_json
from firmware.stats.regulars import Regulars
from firmware.store.games import GameStore
from firmware.web.owner_league import LeaguePage
from tests.firmware.league.club import Club, paper_season, typed

RUNS, KILLS = 7, 40


def clocks():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime


def timed(action, undo=lambda: None, runs=RUNS):
    """The medians."""
    times = []
    for _ in range(runs):
        began = clocks()
        action()
        times.append([1000 * (now - then) for now, then in zip(clocks(), began, strict=True)])
        undo()
    wall, processor = map(statistics.median, zip(*times, strict=True))
    return f"{processor:.0f} ms of processor, {wall:.0f} ms in all"


def measure(data, players, nights, rounds, seats):
    names = [f"Regular {number}" for number in range(players)]
    plan = {"rounds": str(rounds), "seats": str(seats), "game": "plus-minus"}
    with GameStore(data) as store:
        change_league(store, lambda _: paper_season(names, nights, last_rounds=rounds, **plan))
    club = Club(data)
    page = LeaguePage(club.organiser, Regulars(data, "Snug"), data, joined=False)

    def ask(action, **form):
        return json.dumps(page.answer({"do": action, "night": nights, **form}))

    def first_standings():
        with GameStore(data) as store:
            json.dumps(league_json(read_league(store)))

    figures = {"the first standings after a start": timed(first_standings, runs=1)}
    ask("undraw", round=rounds)
    figures["the last round's draw"] = timed(lambda: ask("draw"), lambda: ask("undraw", round=rounds))
    ask("draw")
    table = club.tables[0]
    result = {"fixture": table.id, **typed(range(1, len(table.players) + 1))}
    figures["a result, to new standings"] = timed(
        lambda: ask("result", **result), lambda: ask("withdraw", **result)
    )
    for words in ([], ["--csv"]):
        command = [sys.executable, "-m", "firmware", "league", *words, "--data", data]
        figures[" ".join(["dicetray league", *words])] = timed(lambda c=command: subprocess.check_output(c))
    print(f"{players} players, {nights} nights of {rounds} rounds, tables of {seats}: {figures}", flush=True)


def check_in_for_ever(data):
    """Says each name once the organiser has taken it."""
    organiser = Organiser(data, "Snug")
    for number in range(10**9):
        for action in ("check-in", "check-out"):
            organiser.act({"do": action, "night": 1, "names": f"A{number}, B{number}"})
            print(action, number, flush=True)


def kill(data):
    """A night is whole if it has its rounds, and both or neither of the names of the action in hand."""
    chance, whole = random.Random(1), 0
    for number in range(KILLS):
        with GameStore(folder := data / str(number)) as store:
            before = change_league(store, lambda _: paper_season([f"N{n}" for n in range(100)], 1)).latest
        with subprocess.Popen(
            [sys.executable, "-m", __spec__.name, folder], stdout=subprocess.PIPE, text=True
        ) as child:
            said = child.stdout.readline()
            time.sleep(chance.uniform(0, 0.1))
            child.kill()
            action, last = (said + child.stdout.read()).splitlines()[-1].split()
        with GameStore(folder) as store:
            after = read_league(store).latest
        at = int(last) + (action == "check-out")
        whole += after.rounds == before.rounds and after.present in (
            before.present,
            (*before.present, f"A{at}", f"B{at}"),
        )
    print(f"{whole} of {KILLS} nights were whole after a kill")


def main():
    for size in ((13, 6, 3, 5), (128, 1, 12, 8), (128, 52, 4, 4)):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), *size)
    with tempfile.TemporaryDirectory() as folder:
        kill(Path(folder))


if __name__ == "__main__":
    check_in_for_ever(Path(sys.argv[1])) if sys.argv[1:] else main()
