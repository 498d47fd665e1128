"""A game as its start and its moves, and that written as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate

from games.engine.game import State
from games.engine.moves import Move


class Record:
    def __init__(self, start: State, moves: Iterable[Move], *, end: State | None = None) -> None:
        """`end` saves the replay, for a caller that has made the moves already."""
        self.start = start
        self.moves = tuple(moves)
        self._end = end

    @property
    def end(self) -> State:
        if self._end is None:
            self._end = reduce(self.start.game.apply, self.moves, self.start)
        return self._end

    def states(self) -> Iterator[State]:
        """The start, then the state after each move."""
        return accumulate(self.moves, State.apply, initial=self.start)


def format_move(move: Move, players: Sequence[str]) -> str:
    """The move as a line of a record."""
    return _naming("leave", players[move.values[0]]) if move.verb == "leave" else str(move)


def _naming(word: str, names: str) -> str:
    # A reader skips one colon or equals sign after the word, so a name that starts with one needs another.
    return f"{word}: {names}" if names[0] in ":=" else f"{word} {names}"


def write_record(record: Record, notes: Mapping[int, str] | None = None) -> str:
    """The text of a `*.dice` file. Comments name the player of each turn, and give any `notes` by move."""
    start = record.start
    lines = [f"game {start.game.id}", _naming("players", ", ".join(start.players))]
    lines += [f"rule {name} {value}" for name, value in start.rules.changed.items()]
    named = None
    for index, (state, move) in enumerate(zip(record.states(), record.moves, strict=False)):
        line, comments = format_move(move, start.players), [notes[index]] if notes and index in notes else []
        if named != (state.round, state.seat) and move.verb not in ("leave", "time"):
            named = (state.round, state.seat)
            comments.insert(0, state.player)
        lines.append(f"{line:<19} # {', '.join(comments)}" if comments else line)
    return "\n".join(lines) + "\n"
