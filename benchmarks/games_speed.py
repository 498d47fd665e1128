"""Processor time for long records, for the odds, and for a hint or a move of the house."""

import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from random import Random
from typing import TypeVar

from benchmarks.command_speed import processor_time
from benchmarks.house_records import command
from games import GAMES, Game
from games.coach import hints
from games.house import Level, house_move
from games.odds import load_odds
from games.records import Record, read_record, write_record
from tests.games.playing import random_move, random_record

MOVES = 100_000
LONG = {"rounds": 1_000_000, "target": 1_000_000_000}
SLOWEST_RULES = {
    "share-the-wealth": {"share": "yes", "must-take": "no"},
    "crunch-time-qb": {"faces": "IRSSLL"},
    "thirteen-boxes": {"joker": "free"},
}
Result = TypeVar("Result")


def timed(job: Callable[..., Result], *args: object) -> tuple[Result, float]:
    start = time.process_time()
    result = job(*args)
    return result, time.process_time() - start


def replay_speed(game: Game) -> None:
    rules = {rule.name: LONG[rule.name] for rule in game.house_rules if rule.name in LONG}
    if not rules:
        return  # no house rule can make it long
    start = game.start(("Ann", "Bob"), rules)
    moves = random_record(start, Random(1), MOVES).moves
    tenth, whole = (
        timed(read_record, write_record(Record(start, moves[:length])).encode())[1]
        for length in (MOVES // 10, MOVES)
    )
    print(f"  {game.id:18}{whole:5.2f} s, {whole / tenth:4.1f} times a tenth of them")


def advice_speed(game: Game) -> None:
    gc.collect()
    gc.freeze()  # or a collection of this benchmark's own objects would be timed as a hint
    start, rng = game.start("ABCD"), Random(1)
    odds, loading = timed(load_odds, start)
    hint = move = 0.0
    for _ in range(5):
        state = start
        while not state.over:
            hint = max(hint, timed(hints, odds, state)[1])
            move = max(move, timed(house_move, odds, state, Level.SHARK, rng)[1])
            state = state.apply(random_move(state, rng))
    print(f"  {game.id:18}load {loading:4.2f} s, hint {1000 * hint:4.1f} ms, house {1000 * move:4.0f} ms")


def boxes_memory() -> float:
    """Peak megabytes of a fresh process that coaches by the shipped table, and by one that it solves."""
    program = (
        "import resource; from games import GAMES, roll; from games.odds import load_odds\n"
        "starts = [GAMES['thirteen-boxes'].start('AB', rules) for rules in ({}, {'joker': 'free'})]\n"
        "for start, odds in [(start, load_odds(start)) for start in starts]:\n"
        "    odds.hints(start.apply(roll((1, 2, 3, 3, 5))))\n"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", program])) / 1024


def main() -> None:
    print(f"Peak memory of Thirteen Boxes' odds, solved afresh (goal: 200 MB): {boxes_memory():.0f} MB")
    print(f"Replay of one game of {MOVES:,} moves (goal: 2 s)")
    for game in GAMES.values():
        replay_speed(game)
    print("Default rules, four players; the slowest hint (goal: 20 ms) and move of the top level")
    for game in GAMES.values():
        if game.has_choices:
            advice_speed(game)
    print("`dicetray odds` under the slowest house rules (goal: 60 s cold, 1 s cached)")
    with tempfile.TemporaryDirectory() as folder:
        for name, rules in SLOWEST_RULES.items():
            odds = command(folder, "odds", name, *(f"--rule={rule}={value}" for rule, value in rules.items()))
            cold, cached = processor_time(odds), processor_time(odds)
            print(f"  {name:18}{cold:5.1f} s cold, {cached:4.2f} s cached")


if __name__ == "__main__":
    main()
