"""Frozen: twos and fives freeze, and any throw without one scores."""

from collections.abc import Hashable
from typing import ClassVar, NamedTuple

from games.engine.dice import Dice, added, counted, spelled
from games.engine.game import RoundGame, State, rounds_rule
from games.engine.moves import Move, Option, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

FREEZING = (2, 5)


class Ice(NamedTuple):
    frozen: Dice = ()  # in the order that they froze
    points: int = 0  # scored this turn, and in the player's total already
    undecided: Dice = ()  # in Frozen Tag, a throw that waits to be scored or used

    @property
    def to_throw(self) -> int:
        return 5 - len(self.frozen)


class Frozen(RoundGame[Ice]):
    id = "frozen"
    name = "Frozen"
    summary = "Score every throw until all five dice freeze"
    how_to_play: ClassVar[tuple[str, ...]] = (
        "Throw the dice. Any 2 or 5 freezes: put it on the rail. That throw scores nothing.",
        "A throw with no 2 or 5 scores its sum at once.",
        "Throw on until all five are frozen. The highest total wins.",
    )
    min_players, max_players = 2, 5
    has_choices = False
    house_rules = (rounds_rule(10),)

    def first_turn(self, players: int) -> Ice:
        return Ice()

    def options(self, state: State[Ice]) -> tuple[Option, ...]:
        return (throw_option(state.turn.to_throw),)

    def play(self, state: State[Ice], move: Move) -> State[Ice]:
        check_thrown(move, state.turn.to_throw)
        freezing = tuple([die for die in move.values if die in FREEZING])
        if not freezing:
            return self.clear_throw(state, move)
        ice = Ice(state.turn.frozen + freezing, state.turn.points)
        if ice.to_throw:
            return state.moved(move, ice, f"No score: {spelled(freezing)} froze", aside=freezing)
        tone = Tone.PLAIN if ice.points else Tone.BUST
        text = f"All frozen: {counted(ice.points, 'point')}"
        state = state.moved(move, ice, text, tone, aside=freezing, ends_turn=True)
        return self.end_turn(state, ice.points, "All frozen")

    def clear_throw(self, state: State[Ice], move: Move) -> State[Ice]:
        """A throw with no 2 or 5."""
        return self.score(state, move, move.values)

    def score(self, state: State[Ice], move: Move, dice: Dice) -> State[Ice]:
        points = sum(dice)
        ice = Ice(state.turn.frozen, state.turn.points + points)
        state = state.moved(move, ice, f"No 2 or 5: scores {points}", Tone.GOOD)
        return state._replace(scores=added(state.scores, state.seat, points))

    def status(self, state: State[Ice]) -> str:
        return f"{len(state.turn.frozen)} frozen, {state.turn.points} this turn"

    def tray(self, state: State[Ice]) -> Tray:
        return Tray(rail=state.turn.frozen, live=state.turn.undecided)

    def running_points(self, state: State[Ice]) -> int:
        return state.turn.points

    def key(self, state: State[Ice]) -> Hashable:
        return len(state.turn.frozen)
