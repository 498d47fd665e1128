"""Plus-Minus: four throws and no choices."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine.dice import Dice
from games.engine.game import RoundGame, State, rounds_rule
from games.engine.moves import Move, Option, check_thrown, throw_option
from games.engine.outcome import Tray


class Rows(NamedTuple):
    plus: Dice = ()
    minus: Dice = ()

    @property
    def to_throw(self) -> int:
        return 5 - len(self.plus) - len(self.minus)

    @property
    def points(self) -> int:
        return sum(self.plus) - sum(self.minus)

    def __str__(self) -> str:
        return " + ".join(map(str, self.plus)) + "".join(f" − {die}" for die in self.minus)


class PlusMinus(RoundGame[Rows]):
    id = "plus-minus"
    name = "Plus-Minus"
    summary = "Four throws: three dice add, two take away"
    how_to_play = (
        "Throw five dice. The two highest are plus.",
        "Throw the other three. The lowest is minus.",
        "Throw two: the higher is plus. Throw the last: it is minus.",
        "Score the plus dice less the minus dice. The highest total wins.",
    )
    min_players, max_players = 1, 8
    has_choices = False
    house_rules = (rounds_rule(5),)

    def first_turn(self, players: int) -> Rows:
        return Rows()

    def options(self, state: State[Rows]) -> tuple[Option, ...]:
        return (throw_option(state.turn.to_throw),)

    def play(self, state: State[Rows], move: Move) -> State[Rows]:
        plus, minus = state.turn
        check_thrown(move, state.turn.to_throw)
        dice = move.values
        if len(dice) in (5, 2):
            aside = (dice[-1], dice[-2]) if len(dice) == 5 else dice[-1:]
            text = "Plus " + " and ".join(map(str, aside))
            return state.moved(move, Rows(plus + aside, minus), text, aside=aside)
        rows = Rows(plus, minus + dice[:1])
        if rows.to_throw:
            return state.moved(move, rows, f"Minus {dice[0]}", aside=dice[:1])
        note = str(rows)
        state = state.moved(move, rows, f"{note} = {rows.points}", aside=dice, ends_turn=True)
        return self.end_turn(state, rows.points, note)

    def status(self, state: State[Rows]) -> str:
        return str(state.turn)

    def tray(self, state: State[Rows]) -> Tray:
        plus, minus = state.turn
        return Tray(rail=plus[:2] + minus + plus[2:])

    def key(self, state: State[Rows]) -> Hashable:
        return state.turn.to_throw, state.turn.points
