"""A game that the rest of the code has never heard of gets odds, a coach and opponents."""

from random import Random
from typing import ClassVar

import pytest

from games import Kind, Move, Option
from games.coach import hints
from games.engine.game import RoundGame, rounds_rule
from games.engine.moves import Takes, check_thrown, throw_option
from games.house import Level, house_move
from games.odds import load_odds
from tests.games.playing import then

FIRST, LAST = 0, -1


class SecondChance(RoundGame[int]):
    """Throw a die. Score it, or throw once more and score that. The turn is the die, FIRST or LAST."""

    id = name = "second-chance"
    min_players, max_players = 3, 4
    house_rules = (rounds_rule(1),)
    verbs: ClassVar = {"roll": Takes.DICE, "stop": Takes.NOTHING, "again": Takes.NOTHING}

    def first_turn(self, players):
        return FIRST

    def options(self, state):
        if state.turn in (FIRST, LAST):
            return (throw_option(1),)
        stop = Option(Move("stop"), Kind.STOP, "Stop", points=state.turn, ends_turn=True)
        return stop, Option(Move("again"), Kind.KEEP, "Again", throws=1)

    def play(self, state, move):
        if move.verb == "again":
            return state.moved(move, LAST, "Again")
        if move.verb == "roll":
            check_thrown(move, 1)
            if state.turn == FIRST:
                return state.moved(move, move.values[0], "Thrown")
        points = move.values[0] if move.values else state.turn
        return self.end_turn(state.moved(move, points, "Scored", ends_turn=True), points, "Scored")


def test_a_new_game_needs_no_more_than_its_rules():
    start = SecondChance().start("ABC")
    odds = load_odds(start)
    assert odds.report().figures["mean_turn"] == pytest.approx(4.25)
    behind = then(start, "roll 6/stop/roll 5/stop/roll 4")
    assert [hint.text for hint in hints(odds, behind).values()] == ["average 4.0", "average 3.5, risk 50%"]
    assert [house_move(odds, behind, level, Random(1)).label for level in Level][1:] == ["Stop", "Again"]
