"""A game with every state that it has been through, so that it can be stored, undone and corrected."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from firmware.store.model import CORRECTIONS, Played, Source, Status, StoredMove
from firmware.table.immutable import Value
from firmware.table.referee.choices import PICKS
from games import TIME, Kind, Move, State, find_game
from games.records import Record

Made = tuple[Move, Source]


class Match(Value, eq=False):
    played: Played
    states: tuple[State, ...]  # the start, then one after each move

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def playing(self) -> bool:
        return self.played.status is Status.PLAYING

    def __len__(self) -> int:
        return len(self.played.moves)

    def move(self, index: int) -> Move:
        return Move.from_text(self.played.moves[index].line)

    def source(self, index: int) -> Source:
        return self.played.moves[index].source

    def since(self, index: int) -> tuple[Made, ...]:
        return tuple((self.move(at), self.source(at)) for at in range(index, len(self)))

    def kind(self, index: int) -> Kind | None:
        """None for a move that is no player's choice: the clock's, or someone leaving."""
        verb = self.move(index).verb
        return next((option.kind for option in self.states[index].options if option.move.verb == verb), None)

    def noting(self, **facts: Any) -> "Match":
        return Match(replace(self.played, **facts), self.states)

    def extended(self, made: Iterable[Made]) -> "Match":
        """Raises `IllegalMove`."""
        moves, states = self.played.moves, self.states
        for move, source in made:
            states += (states[-1].apply(move),)
            moves += (StoredMove(str(move), source),)
        return _match(replace(self.played, moves=moves), states)

    def cut(self, length: int) -> "Match":
        return _match(replace(self.played, moves=self.played.moves[:length]), self.states[: length + 1])

    def _backwards(self) -> Iterator[int]:
        return reversed(range(len(self)))

    def last_action(self) -> int | None:
        """The last move that a person made. The house and the clock would only make theirs again."""
        by_people = (at for at in self._backwards() if self.source(at) is not Source.HOUSE)
        return next((at for at in by_people if self.move(at) != TIME), None)

    def start_of_action(self, index: int) -> int:
        """Where the action begins that ends with this move: a throw or a bank confirms the keep before it."""
        while index and self.kind(index) is not None and self._leads_on(index - 1):
            index -= 1
        return index

    def _leads_on(self, index: int) -> bool:
        outcome = self.states[index + 1].last
        chosen = self.kind(index) in PICKS and self.source(index) is not Source.HOUSE
        return chosen and outcome is not None and not outcome.ended_turn

    def last_throw(self) -> int | None:
        """The last throw of real dice."""
        real = (at for at in self._backwards() if self.source(at) not in (Source.HOUSE, Source.BUTTON))
        index = next(real, None)
        return index if index is not None and self.kind(index) is Kind.THROW else None

    @property
    def last_was_typed(self) -> bool:
        index = self.last_throw()
        return index is not None and self.source(index) is Source.TYPED


def _match(played: Played, states: tuple[State, ...]) -> Match:
    return Match(replace(played, status=Status.OVER if states[-1].over else Status.PLAYING), states)


def replayed(played: Played) -> Match:
    """Raises `GameError` if the rules refuse the game or any of its moves."""
    start = find_game(played.game).start(played.players, played.rules)
    states = tuple(Record(start, (Move.from_text(move.line) for move in played.moves)).states())
    return Match(played, states) if played.status is Status.QUIT else _match(played, states)


def corrected_throws(match: Match) -> Iterator[tuple[int, tuple[int, int | str]]]:
    """The place among the moves of each, with the seat and the round or box that it is written under."""
    for index in range(len(match)):
        if match.source(index) not in CORRECTIONS:
            continue
        before, entry = match.states[index], match.states[index + 1].last_entry
        if before.game.card(before, before.seat) is not None:
            ends = (state.last for state in match.states[index + 1 :] if state.last and state.last.ended_turn)
            if box := next((end.move.name for end in ends), ""):
                yield index, (before.seat, box)
        elif match.kind(index) is Kind.SHOW and entry is not None:  # it is written against the loser
            yield index, (entry.seat, entry.round)
        else:
            yield index, (before.seat, before.round)
