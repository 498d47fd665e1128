"""Cargo: win a ship, a captain and a crew, and the other two dice score."""

from collections.abc import Hashable
from typing import ClassVar, NamedTuple

from games.engine.dice import Dice, counted, spelled, without
from games.engine.game import RoundGame, State, rounds_rule
from games.engine.house_rules import word_rule
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

NEEDED: Dice = (6, 5, 4)
TITLES = ("ship", "captain", "crew")
THROWS = 3


class Voyage(NamedTuple):
    won: int = 0  # how many of ship, captain and crew
    throws_left: int = THROWS
    cargo: Dice = ()  # two dice while the player chooses; else the one held, if any

    @property
    def choosing(self) -> bool:
        return len(self.cargo) == 2

    @property
    def to_throw(self) -> int:
        return 5 - self.won - len(self.cargo)


class Cargo(RoundGame[Voyage]):
    id = "cargo"
    name = "Cargo"
    other_names = ("ship-captain-crew", "ship-captain-and-crew")
    traditional_name = "Ship, Captain, Crew"
    summary = "Ship, captain and crew, then the cargo scores"
    how_to_play = (
        "You have three throws to get a ship (6), then a captain (5), then a crew (4), in that order.",
        "Put each on the rail as you win it. One throw can bring several.",
        "With all three, the other two dice are your cargo: score their sum. Without, score 0.",
        "With a throw left you may try for better cargo, but the last one stands. The highest total wins.",
    )
    min_players, max_players = 2, 5
    house_rules = (
        rounds_rule(10),
        word_rule(
            "reroll",
            "Throw cargo again",
            "With a throw left, throw again one or both cargo dice (any), only both together, or none.",
            "any",
            "both",
            "none",
        ),
    )
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE, "stop": Takes.NOTHING}

    def first_turn(self, players: int) -> Voyage:
        return Voyage()

    def options(self, state: State[Voyage]) -> tuple[Option, ...]:
        if not state.turn.choosing:
            return (throw_option(state.turn.to_throw),)
        low, high = state.turn.cargo
        stop = Option(Move("stop"), Kind.STOP, f"Score {low + high}", points=low + high, ends_turn=True)
        keeps = [Option(Move("keep"), Kind.KEEP, "Throw both again", throws=2)]
        if state.rules["reroll"] == "both":
            return (stop, *keeps) if low + high >= 8 else (*keeps, stop)
        for die in sorted({low, high}, reverse=True):
            keep = Option(Move("keep", (die,)), Kind.KEEP, f"Keep the {die}", held=(die,), throws=1)
            keeps.insert(0 if die == high >= 4 else len(keeps), keep)
        return (stop, *keeps) if low >= 4 else (*keeps, stop)

    def play(self, state: State[Voyage], move: Move) -> State[Voyage]:
        if state.turn.choosing == (move.verb == "roll"):
            raise self.not_now(state, move)
        if move.verb == "roll":
            return self._throw(state, move)
        if move.verb == "stop":
            return self._score(state, move, state.turn)
        if move.values and state.rules["reroll"] == "both":
            raise IllegalMove("by the house rule, both cargo dice are thrown again or neither")
        if len(move.values) > 1:
            raise IllegalMove("keep at most one cargo die, or stop to score both")
        if without(state.turn.cargo, move.values) is None:
            raise IllegalMove(f"there is no {move.values[0]} in the cargo ({spelled(state.turn.cargo)})")
        text = f"Kept the {move.values[0]}" if move.values else "Throwing both again"
        return state.moved(move, state.turn._replace(cargo=move.values), text)

    def _throw(self, state: State[Voyage], move: Move) -> State[Voyage]:
        check_thrown(move, state.turn.to_throw)
        had, throws_left, held = state.turn
        won, rest = had, list(move.values + held)
        while won < len(NEEDED) and NEEDED[won] in rest:
            rest.remove(NEEDED[won])
            won += 1
        aside = NEEDED[had:won]
        if won == len(NEEDED):
            voyage = Voyage(won, throws_left - 1, tuple(sorted(rest)))
            if not voyage.throws_left or state.rules["reroll"] == "none":
                return self._score(state, move, voyage, aside)
            return state.moved(move, voyage, _cargo_text(voyage), Tone.GOOD, aside=aside)
        voyage = Voyage(won, throws_left - 1)
        missing = f"o {TITLES[won]} ({NEEDED[won]})"
        if not voyage.throws_left:
            state = state.moved(move, voyage, f"N{missing}: no score", Tone.BUST, aside=aside, ends_turn=True)
            return self.end_turn(state, 0, f"No {TITLES[won]}")
        gained = " and ".join(TITLES[had:won]).capitalize()
        return state.moved(move, voyage, f"{gained}, n{missing}" if aside else f"N{missing}", aside=aside)

    def _score(self, state: State[Voyage], move: Move, voyage: Voyage, aside: Dice = ()) -> State[Voyage]:
        state = state.moved(move, voyage, _cargo_text(voyage), Tone.GOOD, aside=aside, ends_turn=True)
        low, high = voyage.cargo
        return self.end_turn(state, low + high, f"Cargo {high} + {low}")

    def prompt(self, state: State[Voyage]) -> str:
        if state.turn.choosing:
            return f"Stop on {sum(state.turn.cargo)} or throw cargo again"
        return super().prompt(state)

    def status(self, state: State[Voyage]) -> str:
        won = state.turn.won
        aim = f"Need a {TITLES[won]} ({NEEDED[won]})" if won < len(NEEDED) else "All aboard"
        return f"{aim}, {counted(state.turn.throws_left, 'throw')} left"

    def tray(self, state: State[Voyage]) -> Tray:
        rail, cargo = NEEDED[: state.turn.won], state.turn.cargo
        return Tray(rail, live=cargo) if state.turn.choosing else Tray(rail, held=cargo)

    def key(self, state: State[Voyage]) -> Hashable:
        return tuple(state.turn)


def _cargo_text(voyage: Voyage) -> str:
    low, high = voyage.cargo
    return f"Cargo {high} + {low} = {low + high}"
