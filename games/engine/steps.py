"""The small changes of state that the games build their moves from. None of them checks a rule."""

from games.engine.dice import Dice
from games.engine.moves import Move
from games.engine.sheet import Entry
from games.engine.state import Outcome, State, Tone, Turn


def moved(
    state: State[Turn],
    move: Move,
    turn: Turn,
    text: str,
    tone: Tone = Tone.PLAIN,
    *,
    aside: Dice = (),
    removed: Dice = (),
    ends_turn: bool = False,
) -> State[Turn]:
    """The player in turn has made the move, and this is what it did."""
    outcome = Outcome(state.seat, move, text, tone, turn, aside, removed, ends_turn)
    return state._replace(
        turn=turn, last=outcome, last_throw=outcome if move.verb == "roll" else state.last_throw
    )


def added(scores: tuple[int, ...], seat: int, points: int) -> tuple[int, ...]:
    return (*scores[:seat], scores[seat] + points, *scores[seat + 1 :])


def scored(
    state: State[Turn], seat: int, points: int, note: str, *, is_turn: bool = True, already: int = 0
) -> State[Turn]:
    """Write a line on the sheet, and add those of its points that are not `already` in the score."""
    scores = added(state.scores, seat, points - already)
    entry = Entry(seat, state.round, points, scores[seat], note, is_turn)
    return state._replace(scores=scores, written=state.written.add(entry))


def ends_round(state: State[Turn]) -> bool:
    """Whether the player in turn is the last of the round."""
    return state.seat_after(state.seat) <= state.seat


def passed_on(state: State[Turn], turn: Turn) -> State[Turn]:
    """The next player starts this turn."""
    seat = state.seat_after(state.seat)
    return state._replace(turn=turn, seat=seat, round=state.round + (seat <= state.seat))
