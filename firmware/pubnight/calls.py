"""What a caller would say of a game's latest moves."""

from collections import deque
from itertools import pairwise

from games import Move, State
from games.records import Record

MOST_CALLS = 24  # a page that is further behind than this has missed them


def calls(record: Record) -> list[tuple[int, str, str]]:
    """Each has the move's number from 0, its line, by which a page tells what is new, and any words."""
    states = deque(record.states(), maxlen=MOST_CALLS + 1)
    first = len(record.moves) - len(states) + 1
    return [
        (number, str(move), _words(before, move, after).replace(" × ", " "))
        for number, (move, (before, after)) in enumerate(
            zip(record.moves[first:], pairwise(states), strict=True), first
        )
    ]


def _words(before: State, move: Move, after: State) -> str:
    outcome = after.last
    assert outcome is not None
    if move.verb == "keep" and not after.over:  # the throw or the bank that comes with it is the news
        return ""
    by_name = outcome.ended_turn and before.player not in outcome.text and move.verb != "show"
    sentences = [f"{before.player}: {outcome.text}" if by_name else outcome.text]
    if after.over:
        sentences.append(_ending(after))
    elif after.seat != before.seat or after.round != before.round:
        sentences.append(f"{after.player} to play")
    return " ".join(sentence + "." * (sentence[-1] not in ".!?") for sentence in sentences)


def _ending(state: State) -> str:
    names = [state.players[seat] for seat in state.winners]
    if len(state.players) == 1 and names:
        return f"{names[0]} ends on {state.scores[0]}" + (f": {state.rating}" if state.rating else "")
    if len(names) > 1:
        return f"{', '.join(names[:-1])} and {names[-1]} share the win"
    return f"{names[0]} wins" if names else "Game over"
