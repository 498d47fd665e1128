"""Makes moves and announces them. Every change to the game goes through `changed`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from firmware.store.model import Source
from firmware.store.throw_pictures import REAL, key_of
from firmware.table.effects import Cue, Dispute, HoldPicture, SaveClip, SaveThrow, Say
from firmware.table.history import Made, Match
from firmware.table.referee.choices import no_choice
from firmware.table.referee.game_changes import Reason, Scored, Why
from firmware.table.referee.rulings import Missed, Offer
from firmware.table.state import ActiveGame, Table
from games import Kind, Move, Option, Tone
from games.records import format_move


def changed(table: Table, match: Match, why: Reason) -> Table:
    """The game is now this one, whether it has gone forwards or back."""
    active = replace(table.game, match=match.noting(seconds_left=table.game.clock))
    if why is not Why.ASIDE:
        undone = active.undone if why in (Why.QUIT, Why.RESUMED, Why.RESTARTED) else ()
        active = ActiveGame(active.match, active.clock, undone, paced_from=table.now)
    referee = replace(table.referee, typed=match.last_was_typed).game_changed(match.state, why, table.now)
    return replace(table, active=active, referee=referee, active_at=table.now)


def make(table: Table, made: Sequence[Made], why: Reason, *, after: int | None = None) -> Table:
    """Make the moves: next, or in place of all but the first `after`."""
    start = table.match if after is None else table.match.cut(after)
    match = start.extended(made)
    said = (Say(_log_line(match, at)) for at in range(len(start), len(match)))
    table = changed(table, match, why).emit(*said, *_pictured(table, match, why))
    state = match.state
    if state.over:
        return table.closed().cue(Cue.WIN)
    if state.last is not None and state.last.tone is Tone.BUST:
        return table.cue(Cue.BUST)
    return table.cue(Cue.THROW) if match.kind(len(match) - 1) in (Kind.THROW, Kind.SHOW) else table


def _pictured(table: Table, match: Match, why: Reason) -> Iterator[SaveThrow]:
    """A new throw's picture is stored. One that is redone, fixed or given away has its picture already."""
    index = len(match) - 1
    if match.source(index) not in REAL or not (isinstance(why, Scored) or why in (Why.TYPED, Why.CHOSE)):
        return
    referee = table.referee
    tray = why.offer.tray if isinstance(why, Scored) else referee.tray
    # With a question held over, the dice that lie there are a later throw.
    unseen = table.camera_lost or tray.blind or (referee.held_over and not isinstance(why, Scored))
    shown = match.kind(index) is Kind.SHOW
    dice = (known.die for known in tray.dice if (known.new if shown else known.waiting))
    yield SaveThrow(key_of(match.played, index), None if unseen else tray.frame, tuple(dice))


def _log_line(match: Match, index: int) -> str:
    before, outcome = match.states[index], match.states[index + 1].last
    line = format_move(match.move(index), before.players)
    return f"{before.player}: {line}" + (f"  ({outcome.text})" if outcome else "")


def by_button(moves: Iterable[Move]) -> list[Made]:
    return [(move, Source.BUTTON) for move in moves]


def with_throw(moves: Sequence[Move], source: Source) -> list[Made]:
    """The choices that lead up to some dice, and then those dice."""
    return [*by_button(moves[:-1]), (moves[-1], source)]


def make_moves(table: Table, moves: tuple[Move, ...], source: Source = Source.BUTTON) -> Table:
    """Moves that take no throw from the tray."""
    return make(table.closed(), [(move, source) for move in moves], Why.CHOSE)


def select(table: Table, option: Option) -> Table:
    """A keep, a play or a bid, which is not made yet."""
    return replace(table, referee=table.referee.selects(no_choice(table.state).then(option)))


def score(table: Table, offer: Offer, source: Source = Source.CAMERA) -> Table:
    """Score the throw that lies there or, if one is held over, that one."""
    return make(table, with_throw(offer.moves, source), Scored(offer)).emit(HoldPicture(offer.tray.frame))


def accept(table: Table, offer: Offer) -> Table:
    """The answer to a question."""
    clip = SaveClip(table.referee.disputed_frame, offer.moves[-1].values, Dispute.ASKED)
    return score(table, offer).emit(clip)


def dismiss(table: Table) -> Table:
    """The throw that is being asked about does not count."""
    referee = table.referee
    if not isinstance(referee.question, Missed):  # or there was a throw, and nobody has said of what
        table = table.emit(SaveClip(referee.disputed_frame, (), Dispute.IGNORED))
    return replace(table, referee=referee.dismisses())
