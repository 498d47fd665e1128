"""What the house decides and the coach advises. Both are worked out away from the table, by `Solve`."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import cast

from firmware.table.effects import Solve
from firmware.table.events import Solved
from firmware.table.referee.choices import first_picks, of_kind
from firmware.table.state import SolverJob, Table
from games import Dice, Kind, Option, State
from games.coach import hints
from games.house import Level, house_hand, house_move
from games.odds import Hint, Odds, load_odds

SLOW = 1.5  # seconds

# Hints by the keys of the options that lead to each, its own last.
Advice = dict[tuple[Hashable, ...], Hint]


def house_to_move(table: Table) -> bool:
    return table.playing and table.state.seat in table.match.played.house


def house_throws(table: Table, state: State) -> bool:
    """Whether the next throw is made on the display, not in the tray."""
    return state.seat in table.match.played.house and not table.preferences.throw_for_house


def house_luck(table: Table, purpose: str) -> Random:
    """The same at the same point of the same game, so that no undo or power cut gets another throw."""
    return Random(f"{table.match.played.extra['secret']} {len(table.match)} {purpose}")


def hidden_dice(table: Table, seat: int) -> Dice:
    return house_hand(table.state, seat, int(table.match.played.extra["secret"], 16))


def _wanted(table: Table) -> tuple[object, ...] | None:
    """The key of the answer that the table needs now."""
    if not table.playing or not (table.match.played.house or table.preferences.coach):
        return None
    if not (house_to_move(table) or table.preferences.coach):
        return None
    if len(table.state.choices) < 2 and (house_to_move(table) or not first_picks(table.state)):
        return None
    return table.match.played.extra["id"], table.match.played.moves


def consult(table: Table) -> Table:
    key = _wanted(table)
    if key is None:
        return _warm_up(table)
    if key == table.solver_job.key:
        return table
    state = table.state
    if house_to_move(table):
        level = Level.__members__.get(table.match.played.house[state.seat].upper(), Level.REGULAR)
        hand = hidden_dice(table, state.seat)
        solve = Solve(
            key, partial(_decide, table.platform.odds_folder, state, level, house_luck(table, "choice"), hand)
        )
    else:
        solve = Solve(key, partial(_advise, table.platform.odds_folder, state))
    return replace(table, solver_job=SolverJob(key, table.now)).emit(solve)


def _warm_up(table: Table) -> Table:
    """Odds for unusual rules take long, so work on them starts while the people have their turn."""
    if not table.playing or not table.match.played.house or not table.state.game.has_choices:
        return table
    game_id, asked = table.match.played.extra["id"], table.solver_job.key
    if asked is not None and asked[0] == game_id:
        return table
    solve = Solve((game_id,), partial(_prepare, table.platform.odds_folder, table.state))
    return replace(table, solver_job=SolverJob((game_id,), table.now)).emit(solve)


def is_slow_to_answer(table: Table) -> bool:
    """Whether the house or the coach has kept the players waiting."""
    waiting = _wanted(table) is not None and _answer(table) is None
    return waiting and table.now - table.solver_job.asked_at >= SLOW


def on_solved(table: Table, answer: Solved) -> Table:
    if answer.key != table.solver_job.key:
        return table
    table = replace(table, solver_job=replace(table.solver_job, answer=answer))
    if advice(table) and not table.match.played.coached:
        return table.with_game(match=table.match.noting(coached=True))
    return table


def _answer(table: Table) -> Solved | None:
    answer = table.solver_job.answer
    return answer if answer is not None and answer.key == _wanted(table) else None


def house_option(table: Table) -> Option | None:
    """What the house in turn does next, or None while it thinks."""
    if of_kind(table.state, Kind.SHOW) or _wanted(table) is None:
        return table.state.usual
    answer = _answer(table)
    return None if answer is None else cast(Option | None, answer.result) or table.state.usual


def advice(table: Table) -> Advice:
    answer = None if house_to_move(table) else _answer(table)
    return cast(Advice, answer.result or {}) if answer else {}


@lru_cache(maxsize=2)
def _odds(folder: Path | None, start: State) -> Odds:
    return load_odds(start, folder)


def _odds_for(folder: Path | None, state: State) -> Odds:
    return _odds(folder, state.game.start(state.players, state.rules))


def _prepare(folder: Path | None, state: State) -> None:
    _odds_for(folder, state)


def _decide(folder: Path | None, state: State, level: Level, luck: Random, hand: Dice) -> Option:
    return house_move(_odds_for(folder, state), state, level, luck, hand)


def _advise(folder: Path | None, state: State) -> Advice:
    odds = _odds_for(folder, state)
    found: Advice = {(option.key,): hint for option, hint in hints(odds, state).items()}
    for pick in {pick.keys: pick for pick in first_picks(state) if not pick.ends_turn}.values():
        found |= {(*pick.keys, option.key): hint for option, hint in hints(odds, pick.after).items()}
    return found
