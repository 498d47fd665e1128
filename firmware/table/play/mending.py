"""Putting things right: undo, a misread die, a typed throw, and a throw given to the wrong player."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from firmware.store.model import Source
from firmware.table.bags import less
from firmware.table.effects import KeepPicture, Say
from firmware.table.history import Made, Match
from firmware.table.play.clock import with_grace
from firmware.table.play.moves import Accept, changed, make, with_throw
from firmware.table.referee.choices import of_kind
from firmware.table.referee.reasons import Fixed, Reason, Why
from firmware.table.referee.rulings import Offer
from firmware.table.state import Command, Table
from games import TIME, IllegalMove, Kind, Move
from games.engine.dice import spelled
from games.records import format_move
from vision.scene import Die, TrackedDie


def undo_note(match: Match) -> str | None:
    """What an undo would take back, or None if there is nothing."""
    index = match.last_deed()
    if index is None:
        return None
    state, move = match.states[index], match.move(index)
    if match.kind(index) is Kind.THROW:
        return f"{state.player} threw {spelled(move.values)}"
    line = format_move(move, state.players)
    return line.capitalize() if match.kind(index) is None else f"{state.player}: {line}"


@dataclass(frozen=True)
class Undo(Command):
    def run(self, table: Table) -> Table:
        match = table.match
        if (index := match.last_deed()) is None:
            return table
        table = table.emit(Say(f"Undone: {undo_note(match)}"))
        return with_grace(changed(table, match.cut(match.start_of_deed(index)), Why.UNDONE))


@dataclass(frozen=True)
class Redo(Command):
    def run(self, table: Table) -> Table:
        return make(table, table.game.undone[-1], Why.REDONE)


def _still_legal(match: Match, made: Iterable[Made]) -> list[Made]:
    state, legal = match.state, []
    for move, source in made:
        try:
            state = state.apply(move)
        except IllegalMove:
            break
        legal.append((move, source))
    return legal


def _remade(table: Table, index: int, made: Iterable[Made], why: Reason) -> Table:
    """The game with these moves in place of all from `index` on, as far as the rules allow them."""
    return with_grace(make(table.closed(), _still_legal(table.match.cut(index), made), why, after=index))


def next_thrower(match: Match) -> str | None:
    """Who threw last, if it was not the player in turn: the dice may be passed on with no press."""
    index = match.last_throw()
    if index is None or not (banks := of_kind(match.states[index], Kind.BANK)):
        return None
    banked = match.states[index].apply(banks[0].move)
    by_house = {match.states[index].seat, banked.seat} & set(match.played.house)
    return None if banked.over or by_house else banked.player


@dataclass(frozen=True)
class GiveThrowToNext(Command):
    def run(self, table: Table) -> Table:
        match = table.match
        index = match.last_throw()
        assert index is not None
        (bank,) = of_kind(match.states[index], Kind.BANK)
        return _remade(table, index, [(bank.move, Source.BUTTON), *match.since(index)], Why.REASSIGNED)


@dataclass(frozen=True)
class FixScoredDie(Command):
    index: int  # of the throw among the moves
    wrong: Die
    right: int

    def run(self, table: Table) -> Table:
        match, thrown = table.match, table.match.move(self.index)
        move = Move(thrown.verb, less((*thrown.values, self.right), [self.wrong.value]))
        source = Source.TYPED if match.source(self.index) is Source.TYPED else Source.FIXED
        # Choices were made about the wrong dice, so they are open again.
        kept = [made for made in match.since(self.index + 1) if made[0] == TIME or made[0].verb == "leave"]
        table = _remade(table, self.index, [(move, source), *kept], Fixed(self.wrong, self.right))
        return (
            table.emit(KeepPicture(thrown.values, move.values))
            if isinstance(self.wrong, TrackedDie)
            else table
        )


@dataclass(frozen=True)
class FixOfferedDie(Command):
    """Correct a doubtful reading, and score it."""

    offer: Offer
    wrong: Die
    right: int

    def run(self, table: Table) -> Table:
        dice = tuple(
            replace(known, value=self.right, die=replace(known.die, value=self.right, doubt=None))
            if known.die == self.wrong
            else known
            for known in self.offer.tray.dice
        )
        fixed = replace(self.offer, tray=replace(self.offer.tray, dice=dice))
        table = Accept(fixed, Source.FIXED).run(table.closed())
        return table.emit(KeepPicture(self.offer.moves[-1].values, fixed.moves[-1].values))


@dataclass(frozen=True)
class TypeThrow(Command):
    moves: tuple[Move, ...]  # any choice, and then the throw

    def run(self, table: Table) -> Table:
        return make(table.closed(), with_throw(self.moves, Source.TYPED), Why.TYPED)
