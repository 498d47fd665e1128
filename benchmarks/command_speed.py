"""Processor time of each command, and the time that each page takes to answer, with few games and many."""

import argparse
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.house_records import as_after_a_daily_backup, command, fill
from firmware.store.games import GameStore
from tests.firmware.sidecar.night import fetch, live

FEW = 200
PAGES = ("", "records", "api/records", "records.csv", "api/fairness", "api/throws")


def commands(folder):
    """In an order in which each finds what it needs."""
    record = Path(__file__).parents[1] / "tests" / "games" / "samples" / "farkle.dice"
    with GameStore(folder / "data") as store:
        oldest_players = store.numbered(1).played.players
    return {
        "--version": ["--version"],
        "records, rebuilding them": ["records"],
        "records": ["records"],
        "records --csv": ["records", "--csv"],
        "players": ["players"],
        "players merge": ["players", "merge", *oldest_players[:2]],
        "records, after the merge": ["records"],
        "games": ["games"],
        "games --all": ["games", "--all"],
        "games --export": ["games", "--export", folder / "exported"],
        "fairness": ["fairness"],
        "replay --review": ["replay", "--review", record],
        "odds farkle": ["odds", "farkle"],
        "report": ["report", folder / "report.zip"],
        "backup": ["backup", folder / "backup.zip"],
        "restore": ["restore", folder / "backup.zip"],
    }


def processor_time(words):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(words, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def page_times(data):
    """Of the first request for each, which no cache can answer."""
    (data / "settings.toml").write_text('[scoreboard]\nenabled = true\nhost = "127.0.0.1"\nport = 0\n')
    subprocess.run(command(data, "records"), check=True, capture_output=True)
    with subprocess.Popen(command(data, "--port", "0"), stdout=subprocess.PIPE, text=True) as tray:
        try:
            _, url = (re.search(r"http://\S+", tray.stdout.readline())[0] for _ in range(2))
            live(url, "records")
            for page in PAGES:
                began = time.monotonic()
                with fetch(url + page) as response:
                    response.read()
                yield f"page /{page}", time.monotonic() - began
        finally:
            tray.terminate()


def measure(games):
    with tempfile.TemporaryDirectory() as name:
        fill(data := Path(name, "data"), games)
        times = {"records, replaying games": processor_time(command(data, "records"))}
        as_after_a_daily_backup(data)
        times |= {
            title: processor_time(command(data, *words)) for title, words in commands(Path(name)).items()
        }
        return times | dict(page_times(data))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    many = parser.parse_args().games
    small, large = measure(FEW), measure(many)
    print(f"{'seconds':<26}{FEW:>8,} games{many:>10,} games   ratio")
    for title in small:
        print(f"{title:<26}{small[title]:>14.3f}{large[title]:>16.3f}{large[title] / small[title]:>8.1f}")


if __name__ == "__main__":
    main()
