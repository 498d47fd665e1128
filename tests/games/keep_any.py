"""A game that the rest of the code has never heard of, in which any dice may be set aside."""

from itertools import combinations
from typing import ClassVar, NamedTuple

from games import IllegalMove, Kind, Move, Option, Tray
from games.engine.dice import spelled, without
from games.engine.game import RoundGame, rounds_rule
from games.engine.moves import Takes, check_thrown, throw_option


class Hand(NamedTuple):
    kept: tuple = ()
    live: tuple = ()


def points(dice):
    return sum(die for die in dice if die != 3)


class KeepAny(RoundGame[Hand]):
    id = "keep-any"
    name = "Keep Any"
    summary = "Threes count nothing, and the lowest wins"
    how_to_play = ("Throw five dice.", "Set at least one aside, and throw the rest.", "The lowest sum wins.")
    min_players, max_players = 2, 6
    lowest_wins = True
    house_rules = (rounds_rule(2),)
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE}

    def first_turn(self, players):
        return Hand()

    def options(self, state):
        kept, live = state.turn
        if not live:
            return (throw_option(5 - len(kept)),)
        ways = dict.fromkeys(dice for size in range(len(live)) for dice in combinations(live, size + 1))
        return tuple(_keep(dice, len(live) - len(dice)) for dice in ways)

    def play(self, state, move):
        kept, live = state.turn
        if bool(live) != (move.verb == "keep"):
            raise self.not_now(state, move)
        if move.verb == "roll":
            check_thrown(move, 5 - len(kept))
            return state.moved(move, Hand(kept, move.values), f"Threw {spelled(move.values)}")
        if not move.values or without(live, move.values) is None:
            raise IllegalMove(f"keep one or more of {spelled(live)}")
        kept += move.values
        state = state.moved(move, Hand(kept), "Kept", aside=move.values, ends_turn=len(kept) == 5)
        return self.end_turn(state, points(kept), "Scored") if len(kept) == 5 else state

    def tray(self, state):
        return Tray(*state.turn)

    def key(self, state):
        return points(state.turn.kept), len(state.turn.kept), state.turn.live


def _keep(dice, left):
    label = f"Keep {spelled(dice)}"
    return Option(
        Move("keep", dice), Kind.KEEP, label, dice, throws=left, points=points(dice), ends_turn=not left
    )
