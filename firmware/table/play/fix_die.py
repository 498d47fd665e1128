"""What becomes of the later moves when a die of an earlier throw is fixed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise, starmap
from typing import NamedTuple

from firmware.store.model import Source
from firmware.table.bags import less
from firmware.table.history import Made, Match
from games import TIME, IllegalMove, Kind, Move, State, listed


class Fix(NamedTuple):
    made: list[Made]  # the fixed throw, and the later moves that stand
    lost: str  # the others, in words
    keeps_redo: bool  # what was undone can still be put back


def is_nobodys_choice(move: Move) -> bool:
    return move == TIME or move.verb == "leave"


def applied(state: State, move: Move) -> State | None:
    try:
        return state.apply(move)
    except IllegalMove:
        return None


def with_fixed_die(
    match: Match, undone: tuple[tuple[Made, ...], ...], index: int, wrong: int, right: int
) -> Fix:
    """`index` is that of the throw among the moves."""
    whole = match
    with suppress(IllegalMove):  # a leaving or the clock may have put an end to it already
        whole = match.extended(chain.from_iterable(reversed(undone)))
    standing = dict(_standing(whole, index, wrong, right))
    made = [each for at, each in standing.items() if at < len(match)]
    parts = _in_words(match, index, [at for at in range(index, len(match)) if at not in standing])
    redone = range(len(match), len(whole))
    keeps_redo = not parts and all(standing.get(at, (None,))[0] == whole.move(at) for at in redone)
    return Fix(made, listed(parts + ["the redo"] * (bool(redone) and not keeps_redo)), keeps_redo)


def _standing(match: Match, index: int, wrong: int, right: int) -> Iterator[tuple[int, Made]]:
    """A move stands if it is legal for the same player in the same turn.

    A turn that now ends sooner loses its last moves only. After one that now goes on, no later one stands.
    """
    state, stranded = match.states[index], False
    for turn in _turns(match, index):
        going, ended = not stranded, False
        for at in turn:
            move, source = _as_fixed(match, state, at, index, wrong, right)
            in_turn = going and not ended and match.states[at].seat == state.seat
            after = applied(state, move) if in_turn or is_nobodys_choice(move) else None
            going = going and (after is not None or is_nobodys_choice(move))
            if after is not None:
                state, ended = after, ended or _ended_turn(after)
                yield at, (move, source)
        stranded = stranded or not ended


def _turns(match: Match, index: int) -> Iterator[range]:
    """The places of the moves from this one on, turn by turn."""
    ends = (at for at in range(index + 1, len(match)) if _ended_turn(match.states[at]))
    return starmap(range, pairwise((index, *ends, len(match))))


def _as_fixed(match: Match, state: State, at: int, index: int, wrong: int, right: int) -> Made:
    """If the misread die must have been among those kept, it was kept under its true value."""
    move, source = match.move(at), match.source(at)
    swapped = Move(move.verb, less((*move.values, right), [wrong]))
    if at == index:
        return swapped, Source.TYPED if source is Source.TYPED else Source.FIXED
    kept = at == index + 1 and match.kind(at) is Kind.KEEP and wrong in move.values
    return swapped if kept and applied(state, move) is None else move, source


def _ended_turn(state: State) -> bool:
    return state.last is not None and state.last.ended_turn


def _in_words(match: Match, index: int, dropped: list[int]) -> list[str]:
    """The moves of the fixed turn by name, and the later turns by whose they were, or else by number."""
    own: list[str] = []
    later: dict[int, str] = {}
    turn, lost = 0, set(dropped)
    for at in range(index + 1, len(match)):
        turn += _ended_turn(match.states[at])
        if at in lost and turn:
            whose = "the house" if match.source(at) is Source.HOUSE else match.states[at].player
            later[turn] = f"{whose}'s turn"
        elif at in lost:
            own.append("the next throw" if match.kind(at) is Kind.THROW else f"the {match.move(at).word}")
    return [*dict.fromkeys(own), *(later.values() if len(later) < 2 else [f"{len(later)} later turns"])]
