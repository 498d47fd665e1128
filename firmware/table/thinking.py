"""What the house decides and the coach advises. Both are worked out away from the table, by `Think`."""

from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import cast

from firmware.table.choices import first_picks, of_kind
from firmware.table.effects import Think
from firmware.table.events import Thought
from firmware.table.state import Table
from games import Kind, Option, State
from games.coach import Hint, hints
from games.engine.dice import Dice
from games.house import Level, house_hand, house_move
from games.odds import Odds, load_odds

# Hints by the labels of the options that lead to each, its own last.
Advice = dict[tuple[str, ...], Hint]


def house_to_move(table: Table) -> bool:
    return table.playing and table.state.seat in table.game.played.house


def house_luck(table: Table, purpose: str) -> Random:
    """The same at the same point of the same game, so that no undo or power cut gets another throw."""
    return Random(f"{table.game.played.extra['secret']} {len(table.game)} {purpose}")


def hidden_dice(table: Table, seat: int) -> Dice:
    return house_hand(table.state, seat, int(table.game.played.extra["secret"], 16))


def _wanted(table: Table) -> tuple[object, ...] | None:
    """The key of the thought that the table needs now."""
    if not table.playing or not (table.game.played.house or table.preferences.coach):
        return None
    if not (house_to_move(table) or table.preferences.coach):
        return None
    if len(table.state.choices) < 2 and (house_to_move(table) or not first_picks(table.state)):
        return None
    return table.game.played.extra["id"], table.game.played.moves


def consult(table: Table) -> Table:
    key = _wanted(table)
    if key is None or key == table.thinking:
        return table
    state = table.state
    if house_to_move(table):
        level = Level.__members__.get(table.game.played.house[state.seat].upper(), Level.REGULAR)
        hand = hidden_dice(table, state.seat)
        think = Think(
            key, partial(_decide, table.odds_folder, state, level, house_luck(table, "choice"), hand)
        )
    else:
        think = Think(key, partial(_advise, table.odds_folder, state))
    return table.but(thinking=key).emit(think)


def on_thought(table: Table, thought: Thought) -> Table:
    if thought.key != table.thinking:
        return table
    table = table.but(thought=thought)
    if advice(table) and not table.game.played.coached:
        return table.but(match=table.game.noting(coached=True))
    return table


def _answer(table: Table) -> Thought | None:
    return table.thought if table.thought is not None and table.thought.key == _wanted(table) else None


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


def _decide(folder: Path | None, state: State, level: Level, luck: Random, hand: Dice) -> Option:
    return house_move(_odds_for(folder, state), state, level, luck, hand)


def _advise(folder: Path | None, state: State) -> Advice:
    odds = _odds_for(folder, state)
    found: Advice = {(option.label,): hint for option, hint in hints(odds, state).items()}
    for pick in {pick.labels: pick for pick in first_picks(state) if not pick.ends_turn}.values():
        found |= {(*pick.labels, option.label): hint for option, hint in hints(odds, pick.after).items()}
    return found
