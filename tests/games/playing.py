"""Ways to play games in tests."""

import pytest

from games import IllegalMove, Kind, Move
from games.records import Record, read_record

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Émile", "Fay", "Gus", "花子")


def played(game, moves="", players=2, **rules):
    """The state after moves written as in a record, with slashes between them."""
    lines = [f"game {game}", f"players {', '.join(NAMES[:players])}"]
    lines += [f"rule {name} {value}" for name, value in rules.items()]
    return read_record("\n".join(lines + moves.split("/")).encode()).end


def then(state, moves):
    for move in moves.split("/"):
        state = state.apply(Move.from_text(move))
    return state


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        then(state, move)
    return str(caught.value)


def labels(state):
    return [option.label for option in state.choices]


def with_random_dice(option, rng):
    if not option.needs_dice:
        return option.move
    number = option.throws if option.kind is Kind.THROW else rng.randint(0, option.throws)
    return option.with_dice(rng.choices(range(1, 7), k=number))


def random_move(state, rng):
    return with_random_dice(rng.choice(state.options), rng)


def random_record(start, rng, most=100_000):
    state, moves = start, []
    while not state.over and len(moves) < most:
        moves.append(random_move(state, rng))
        state = state.apply(moves[-1])
    return Record(start, moves, end=state)
