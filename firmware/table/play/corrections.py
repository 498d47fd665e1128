"""Putting things right: undo, a misread die, a typed throw, and a throw given to the wrong player."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from firmware.store.model import Source
from firmware.table.effects import Dispute, SaveClip, SavePicture, Say
from firmware.table.history import Made, Match
from firmware.table.play.clock import with_grace
from firmware.table.play.fix_die import applied, is_nobodys_choice, with_fixed_die
from firmware.table.play.moves import changed, make, score, with_throw
from firmware.table.referee.choices import ENDINGS, of_kind
from firmware.table.referee.game_changes import Fixed, Why, is_aside
from firmware.table.referee.rules import held_for_a_box
from firmware.table.referee.rulings import Missed, Offer
from firmware.table.referee.tray_memory import recalled
from firmware.table.state import Table
from games import Kind, Move, Option, spelled
from games.records import format_move
from vision.scene import Die, TrackedDie


def undo_note(match: Match) -> str | None:
    """What an undo would take back, or None if there is nothing."""
    index = match.last_action()
    if index is None:
        return None
    state, move = match.states[index], match.move(index)
    if match.kind(index) is Kind.THROW:
        return f"{state.player} threw {spelled(move.values)}"
    line = format_move(move, state.players)
    return line.capitalize() if match.kind(index) is None else f"{state.player}: {line}"


def undo(table: Table) -> Table:
    match = table.match
    index = match.last_action()
    assert index is not None
    earlier = match.cut(match.start_of_action(index))
    made = match.since(len(earlier))
    undone, why = (*table.game.undone, made), Why.ASIDE if _is_aside(earlier, made) else Why.UNDONE
    table = changed(table.emit(Say(f"Undone: {undo_note(match)}")), earlier, why)
    return with_grace(table.with_game(undone=undone))


def can_redo(table: Table) -> bool:
    undone = table.game.undone
    return bool(undone) and len(_legal(table.match, undone[-1])) == len(undone[-1])


def redo(table: Table) -> Table:
    *undone, made = table.game.undone
    table = make(table, made, Why.ASIDE if _is_aside(table.match, made) else Why.REDONE)
    return table.with_game(undone=tuple(undone))


def _is_aside(before: Match, made: Iterable[Made]) -> bool:
    return all(is_aside(before.state, move) for move, _ in made)


def _legal(start: Match, made: Iterable[Made]) -> list[Made]:
    """Those of these moves that can follow `start`. Once one cannot, only the clock and a leaving hold."""
    state, kept, broken = start.state, [], False
    for move, source in made:
        after = applied(state, move) if not broken or is_nobodys_choice(move) else None
        kept += [(move, source)] if after else []
        state, broken = after or state, broken or after is None
    return kept


class _Handover(NamedTuple):
    """How the last throw could have been the next player's."""

    throw: int  # its place among the moves
    start: int  # of the first move that would not have been made
    ending: Option
    seat: int


def _handover(match: Match) -> _Handover | None:
    if (index := match.last_throw()) is None:
        return None
    kept_none = index and match.kind(index - 1) is Kind.KEEP and not match.move(index - 1).values
    start = index - 1 if kept_none else index
    before = match.states[start]
    if not (endings := of_kind(before, *ENDINGS)):
        return None
    after = before.apply(endings[0].move)
    if after.seat == before.seat or applied(after, match.move(index)) is None:
        return None
    return _Handover(index, start, endings[0], after.seat)


def next_thrower(match: Match) -> str | None:
    """Who threw last, if it was not the player in turn: the dice may be passed on with no press."""
    found = _handover(match)
    if found is None or found.seat in match.state.gone:
        return None
    by_house = {match.states[found.start].seat, found.seat} & set(match.played.house)
    # A throw that is held for a box is scored as the camera's, and alone.
    unholdable = (
        match.source(found.throw) is not Source.CAMERA or match.state.gone != match.states[found.start].gone
    )
    return (
        None
        if by_house or (found.ending.kind is Kind.BOX and unholdable)
        else match.state.players[found.seat]
    )


def give_throw_to_next(table: Table) -> Table:
    match, found = table.match, _handover(table.match)
    assert found is not None
    earlier = match.cut(found.start)
    if found.ending.kind is Kind.BOX:  # which is the player's to pick
        table = changed(table.closed(), earlier, Why.REASSIGNED)
        held = held_for_a_box(earlier.state, recalled(match.move(found.throw).values))
        return replace(table, referee=replace(table.referee, held_over=(held, *table.referee.held_over)))
    made = _legal(earlier, [(found.ending.move, Source.BUTTON), *match.since(found.throw)])
    return with_grace(make(table.closed(), made, Why.REASSIGNED, after=found.start))


def fix_scored_die(table: Table, index: int, wrong: Die, right: int) -> Table:
    """`index` is that of the throw among the moves."""
    match, undone = table.match, table.game.undone
    fix = with_fixed_die(match, undone, index, wrong.value, right)
    dice, had_later = fix.made[0][0].values, len(match) > index + 1  # else its outcome says it all
    notice = f"Fixed. That took back {fix.lost}" if fix.lost else f"Fixed to {spelled(dice)}"
    why = Fixed(wrong, right) if index == match.last_throw() else Why.AMENDED
    table = make(table.closed().emit(Say(notice)), fix.made, why, after=index)
    table = with_grace(table.with_game(notice=notice * had_later, undone=undone * fix.keeps_redo))
    if not isinstance(wrong, TrackedDie) or (last_read := table.referee.last_read) is None:
        return table
    clip = SaveClip(last_read.frame, dice, Dispute.FIXED)
    return table.emit(SavePicture(match.move(index).values, dice), clip)


def fix_offered_die(table: Table, offer: Offer, wrong: Die, right: int) -> Table:
    """Correct a doubtful reading, and score it."""
    dice = tuple(
        replace(known, value=right, die=replace(known.die, value=right, doubt=None))
        if known.die == wrong
        else known
        for known in offer.tray.dice
    )
    fixed = replace(offer, tray=replace(offer.tray, dice=dice))
    clip = SaveClip(table.referee.disputed_frame, fixed.moves[-1].values, Dispute.FIXED)
    table = score(table.closed(), fixed, Source.FIXED).emit(clip)
    return table.emit(SavePicture(offer.moves[-1].values, fixed.moves[-1].values))


def type_throw(table: Table, moves: tuple[Move, ...]) -> Table:
    referee = table.referee
    why = Dispute.MISSED if isinstance(referee.question, Missed) else Dispute.TYPED
    table = make(table.closed(), with_throw(moves, Source.TYPED), Why.TYPED)
    if referee.disputed_frame is None and (table.camera_lost or referee.tray.blind):
        return table
    return table.emit(SaveClip(referee.disputed_frame, moves[-1].values, why))
