"""What happened between one stored state of the table and the next, as the events of docs/events.md."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from firmware.stats.game_report import GameReport
from firmware.store.model import Played, Source, Status, StoredMove
from firmware.table.effects import FreeThrow
from games import Move, State

Event = tuple[str, dict[str, Any]]


class Game(NamedTuple):
    report: GameReport
    played: Played


def snapshot(game: Game | None) -> dict[str, Any]:
    if game is None:
        return {"game": None}
    state = game.report.state
    playing = game.report.status is Status.PLAYING
    return {
        "game": game.report.uid,
        "type": state.game.id,
        "name": state.game.name,
        "status": game.report.status.value,
        "moves": len(game.played.moves),
        "player": state.player if playing else None,
        "round": state.round,
        "players": state.players,
        "scores": _scores(state),
    }


def game_events(before: Game | None, after: Game | None) -> Iterator[Event]:
    """The moves between the two are all reported, however many revisions were skipped."""
    if after is None:
        return
    uid, moves, states = after.report.uid, after.played.moves, list(after.report.record.states())
    if before is None or before.report.uid != uid:
        start = states[0]
        yield "game", {"game": uid, "type": start.game.id, "name": start.game.name, "players": start.players}
        yield "turn", _turn(uid, start)
        before, kept = None, 0
    elif (kept := _shared_length(before.played.moves, moves)) < len(before.played.moves):
        undone = [move.line for move in before.played.moves[kept:]]
        yield "correction", {"game": uid, "move": kept, "undone": undone, "scores": _scores(states[kept])}
        if before.report.status is not Status.PLAYING or _turn_changed(before.report.state, states[kept]):
            yield "turn", _turn(uid, states[kept])
    elif kept == len(moves) and before.report.status is after.report.status:
        return
    elif before.report.status is Status.QUIT:
        yield "turn", _turn(uid, states[kept])  # the quit was undone
    for number in range(kept, len(moves)):
        yield from _move_events(uid, number, moves[number], states[number], states[number + 1])
    if after.report.status is not Status.PLAYING:
        yield "result", _result(after.report)


def free_throw_events(before: Sequence[FreeThrow], after: Sequence[FreeThrow]) -> Iterator[Event]:
    """Each has the latest first. A late die changes a throw that has been reported."""
    earlier = {throw.number: throw.dice for throw in before}
    for throw in reversed(after):
        if (dice := earlier.get(throw.number)) == throw.dice:
            continue
        if dice is not None:
            undone = [" ".join(map(str, ("roll", *dice)))]
            yield "correction", {"game": None, "move": throw.number, "undone": undone, "scores": {}}
        where = {"game": None, "move": throw.number, "player": None}
        yield "throw", where | {"dice": throw.dice, "source": Source.CAMERA, "text": "", "scores": {}}


def _move_events(uid: str, number: int, move: StoredMove, before: State, after: State) -> Iterator[Event]:
    made, text = Move.from_text(move.line), after.last.text if after.last else ""
    where = {"game": uid, "move": number, "player": before.player}
    if made.verb in ("roll", "show"):
        dice = {"dice": sorted(made.values), "source": move.source}
        yield "throw", where | dice | {"text": text, "scores": _scores(after)}
    else:
        yield "move", where | {"line": move.line, "text": text, "scores": _scores(after)}
    if not after.over and (_turn_changed(before, after) or (after.last and after.last.ended_turn)):
        yield "turn", _turn(uid, after)


def _shared_length(one: Sequence[StoredMove], other: Sequence[StoredMove]) -> int:
    differing = (
        at for at, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours.line != theirs.line
    )
    return next(differing, min(len(one), len(other)))


def _turn_changed(before: State, after: State) -> bool:
    return (before.seat, before.round) != (after.seat, after.round)


def _scores(state: State) -> dict[str, int]:
    return dict(zip(state.players, state.scores, strict=True))


def _turn(uid: str, state: State) -> dict[str, Any]:
    return {"game": uid, "player": state.player, "round": state.round, "scores": _scores(state)}


def _result(report: GameReport) -> dict[str, Any]:
    end = report.state
    places = {"winners": end.winner_names, "loser": None if end.loser is None else end.players[end.loser]}
    return {"game": report.uid, "status": report.status.value, "scores": _scores(end)} | places
