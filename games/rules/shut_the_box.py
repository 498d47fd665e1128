"""Shut the Box: shut numbers that add up to each throw, and score those that stay open."""

from collections.abc import Hashable
from functools import cache
from itertools import combinations
from typing import ClassVar, NamedTuple

from games.engine.dice import counted, spelled
from games.engine.game import RoundGame, State, rounds_rule
from games.engine.house_rules import word_rule
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone

NUMBERS = tuple(range(1, 10))
ONE_DIE = 6  # the most that it can show


class Tiles(NamedTuple):
    open: tuple[int, ...] = NUMBERS
    total: int = 0  # of the throw that waits for its numbers to be shut

    def shutting(self, numbers: tuple[int, ...]) -> "Tiles":
        return Tiles(tuple(number for number in self.open if number not in numbers))


@cache
def _ways(tiles: Tiles) -> tuple[tuple[int, ...], ...]:
    """The fewest numbers first, and of those the highest, as most people play."""
    ways = (way for size in range(1, 5) for way in combinations(tiles.open, size) if sum(way) == tiles.total)
    return tuple(sorted(ways, key=lambda way: (len(way), -way[-1])))


class ShutTheBox(RoundGame[Tiles]):
    id = "shut-the-box"
    name = "Shut the Box"
    summary = "Shut the numbers 1 to 9: the lowest wins"
    how_to_play = (
        "The numbers 1 to 9 start open. Throw two dice, and shut any open numbers that add up to the throw.",
        "HOLD steps through the ways to do it. Your next throw confirms the one that is shown.",
        "Once 7, 8 and 9 are shut you may throw one die: leave the other lying in the tray.",
        "When nothing adds up, score the numbers that are still open. The lowest total wins.",
    )
    min_players, max_players = 1, 8
    dice = 2
    lowest_wins = True
    house_rules = (
        rounds_rule(1),
        word_rule("one-die", "One die", "Once 7, 8 and 9 are shut, one die may be thrown.", "yes", "no"),
    )
    verbs: ClassVar = {"roll": Takes.DICE, "shut": Takes.DIGITS}

    def first_turn(self, players: int) -> Tiles:
        return Tiles()

    def options(self, state: State[Tiles]) -> tuple[Option, ...]:
        tiles = state.turn
        if not tiles.total:
            throws = _throwable(state)
            return tuple(map(throw_option, throws if sum(tiles.open) <= ONE_DIE else throws[::-1]))
        options = (Option(Move("shut", way), Kind.PLAY, f"Shut {spelled(way)}") for way in _ways(tiles))
        if tiles.total == sum(tiles.open):
            return tuple(option._replace(ends_turn=True) for option in options)
        return tuple(option._replace(throws=self.dice) for option in options)

    def play(self, state: State[Tiles], move: Move) -> State[Tiles]:
        if bool(state.turn.total) == (move.verb == "roll"):
            raise self.not_now(state, move)
        return self._throw(state, move) if move.verb == "roll" else self._shut(state, move)

    def _throw(self, state: State[Tiles], move: Move) -> State[Tiles]:
        check_thrown(move, *_throwable(state))
        tiles = state.turn._replace(total=sum(move.values))
        if _ways(tiles):
            return state.moved(move, tiles, f"Threw {tiles.total}")
        text = f"Nothing makes {tiles.total}: {sum(tiles.open)} left"
        state = state.moved(move, tiles, text, Tone.BUST, ends_turn=True)
        return self.end_turn(state, sum(tiles.open), f"{spelled(tiles.open)} open")

    def _shut(self, state: State[Tiles], move: Move) -> State[Tiles]:
        tiles, numbers = state.turn, tuple(sorted(move.values))
        if len(set(numbers)) < len(numbers) or not set(numbers) <= set(tiles.open):
            raise IllegalMove(f"the open numbers are {spelled(tiles.open)}, and each can be shut once")
        if sum(numbers) != tiles.total:
            raise IllegalMove(f"shut numbers that add up to {tiles.total}, not to {sum(numbers)}")
        move, tiles = Move(move.verb, numbers), tiles.shutting(numbers)
        if tiles.open:
            return state.moved(move, tiles, f"Shut {spelled(numbers)}")
        state = state.moved(move, tiles, "Shut the box!", Tone.GOOD, ends_turn=True)
        return self.end_turn(state, 0, "Shut the box")

    def prompt(self, state: State[Tiles]) -> str:
        if state.turn.total:
            return f"Shut numbers that make {state.turn.total}"
        return "Throw 1 or 2 dice" if len(_throwable(state)) > 1 else f"Throw {counted(self.dice)}"

    def status(self, state: State[Tiles]) -> str:
        return f"Open: {spelled(state.turn.open)}"

    def key(self, state: State[Tiles]) -> Hashable:
        return tuple(state.turn)


def _throwable(state: State[Tiles]) -> tuple[int, ...]:
    return (1, 2) if state.rules["one-die"] == "yes" and max(state.turn.open) <= ONE_DIE else (2,)
