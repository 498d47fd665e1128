"""First One Out: ones go to the centre, sixes to the next player, and empty hands win."""

from collections.abc import Hashable
from typing import NamedTuple

from games.engine.dice import Dice, added, counted
from games.engine.game import Game, State, rounds_rule
from games.engine.house_rules import Rules
from games.engine.moves import Move, Option, check_thrown, throw_option
from games.engine.outcome import Tone


class Hands(NamedTuple):
    held: tuple[int, ...]  # dice by seat
    centre: int = 0


class FirstOneOut(Game[Hands]):
    id = "first-one-out"
    name = "First One Out"
    summary = "Be the first to lose all your dice"
    how_to_play = (
        "Everyone starts a round with five dice. On your turn, throw all that you hold, once.",
        "Ones go to the centre, out of the round. Sixes go to the next player.",
        "The first with no dice wins the round. The others score a point for each die they hold.",
        "The lowest total wins.",
    )
    min_players, max_players = 2, 6
    lowest_wins = True
    has_choices = False
    house_rules = (rounds_rule(5),)

    def first_turn(self, players: int) -> Hands:
        return Hands((self.dice,) * players)

    def options(self, state: State[Hands]) -> tuple[Option, ...]:
        return (throw_option(state.turn.held[state.seat]),)

    def play(self, state: State[Hands], move: Move) -> State[Hands]:
        check_thrown(move, state.turn.held[state.seat])
        ones, sixes = move.values.count(1), move.values.count(6)
        neighbour = state.seat_after(state.seat)
        held = added(added(state.turn.held, state.seat, -ones - sixes), neighbour, sixes)
        parts = [f"{counted(ones)} to the centre"] if ones else []
        if sixes:
            parts.append(f"{counted(sixes)} to {state.players[neighbour]}")
        text, tone = ", ".join(parts) or "No 1 or 6: nothing moves", Tone.PLAIN
        if not held[state.seat]:
            text, tone = f"Out! {text}", Tone.GOOD
        hands, removed = Hands(held, state.turn.centre + ones), (1,) * ones + (6,) * sixes
        state = state.moved(move, hands, text, tone, removed=removed, ends_turn=True)
        return state._replace(seat=neighbour) if held[state.seat] else self._end_round(state)

    def _end_round(self, state: State[Hands]) -> State[Hands]:
        present, held = state.present, state.turn.held
        for seat in present:
            if seat != state.seat:
                state = state.scored(seat, held[seat], f"{counted(held[seat])} left", is_turn=False)
        state = state.scored(state.seat, 0, "First one out", is_turn=False)
        if state.round == state.rounds:
            return state._replace(over=True)
        hands = Hands(tuple(self.dice if seat in present else 0 for seat in range(len(held))))
        return state._replace(turn=hands, round=state.round + 1, seat=state.seat_after(state.round - 1))

    def carry_on_without(self, state: State[Hands], seat: int) -> State[Hands]:
        held, centre = state.turn
        hands = Hands(added(held, seat, -held[seat]), centre + held[seat])
        return state._replace(turn=hands, seat=state.seat_after(seat) if seat == state.seat else state.seat)

    def status(self, state: State[Hands]) -> str:
        return f"{counted(state.turn.centre)} in the centre"

    def alike_faces(self, rules: Rules) -> tuple[Dice, ...]:
        return (1,), (2, 3, 4, 5), (6,)

    def key(self, state: State[Hands]) -> Hashable:
        return state.turn.held[state.seat :] + state.turn.held[: state.seat]
