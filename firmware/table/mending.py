"""Putting things right: undo, a misread die, a typed throw, and a throw given to the wrong player."""

from collections.abc import Iterable
from dataclasses import replace

from firmware.store.model import Source
from firmware.table import sight as seeing
from firmware.table.choices import completed, of_kind
from firmware.table.editors import FixDie, TypeDice, least_sure
from firmware.table.effects import KeepPicture, Say
from firmware.table.history import Made, Match
from firmware.table.matching import Offer
from firmware.table.scoring import accept, awaits_throw, changed_to, house_throws, make, resighted, with_throw
from firmware.table.state import Table
from firmware.table.thinking import house_to_move
from games import TIME, IllegalMove, Kind
from games.engine.dice import Dice, spelled
from games.records import format_move
from vision.scene import Die, TrackedDie

GRACE = 30.0  # seconds given back with an undo of the clock's running out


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


def undo(table: Table) -> Table:
    match = table.game
    index = match.last_deed()
    assert index is not None
    length = match.start_of_deed(index)
    undone = (*table.undone, match.since(length))
    table = _rewritten(table.emit(Say(f"Undone: {undo_note(match)}")), match.cut(length))
    table = table.but(undone=undone, read=(), sight=seeing.aged(table.sight, new=True))
    return resighted(table)


def redo(table: Table) -> Table:
    *earlier, made = table.undone
    return resighted(make(table, made)).but(undone=tuple(earlier))


def _rewritten(table: Table, match: Match) -> Table:
    if match.state.clock_minutes is not None and table.clock == 0:
        table = table.but(clock=GRACE)
    return changed_to(table, match)


def _still_legal(match: Match, made: Iterable[Made]) -> list[Made]:
    state, legal = match.state, []
    for move, source in made:
        try:
            state = state.apply(move)
        except IllegalMove:
            break
        legal.append((move, source))
    return legal


def _remade(table: Table, index: int, made: Iterable[Made]) -> Table:
    """The game with these moves in place of all from `index` on, as far as the rules allow them."""
    start = table.game.cut(index)
    table = make(changed_to(table, start), _still_legal(start, made))
    return _rewritten(table, table.game)


def next_thrower(match: Match) -> str | None:
    """Who threw last, if it was not the player in turn: the dice may be passed on with no press."""
    index = match.last_throw()
    if index is None or not (banks := of_kind(match.states[index], Kind.BANK)):
        return None
    banked = match.states[index].apply(banks[0].move)
    by_house = {match.states[index].seat, banked.seat} & set(match.played.house)
    return None if banked.over or by_house else banked.player


def give_throw_to_next(table: Table) -> Table:
    match = table.game
    index = match.last_throw()
    assert index is not None
    (bank,) = of_kind(match.states[index], Kind.BANK)
    table = _remade(table.closed(), index, [(bank.move, Source.BUTTON), *match.since(index)])
    return resighted(table, keep_throw=True)


def fix_last_throw(table: Table) -> FixDie:
    index = table.game.last_throw()
    assert index is not None
    thrown = table.game.move(index)
    read = tuple(sorted(table.read, key=lambda die: die.value))
    dice: tuple[Die, ...] = read if _values(read) == thrown.values else tuple(map(Die, thrown.values))

    def fix(table: Table, at: int, value: int) -> Table:
        match, wrong = table.game, dice[at]
        right = _with_value(dice, at, value)
        typed = match.source(index) is Source.TYPED
        move = thrown._replace(values=_values(right))
        # Choices were made about the wrong dice, so they are open again.
        kept = [made for made in match.since(index + 1) if made[0] == TIME or made[0].verb == "leave"]
        table = _remade(table, index, [(move, Source.TYPED if typed else Source.FIXED), *kept])
        die_id = wrong.id if isinstance(wrong, TrackedDie) else None
        if die_id is not None:
            table = table.emit(KeepPicture(thrown.values, move.values)).but(read=right)
        table = table.but(sight=seeing.revalued(table.sight, wrong.value, value, die_id))
        return resighted(table, keep_throw=True)

    return FixDie(dice, fix, least_sure(dice))


def fix_offer(offer: Offer) -> FixDie:
    """Correct a doubtful reading before it is scored."""
    thrown = sorted(offer.sight.thrown, key=lambda lying: lying.value)
    dice: tuple[Die, ...] = tuple(lying.die for lying in thrown)

    def fix(table: Table, at: int, value: int) -> Table:
        right = replace(thrown[at], value=value, die=replace(thrown[at].die, value=value, doubt=None))
        lying = tuple(right if each is thrown[at] else each for each in offer.sight.dice)
        fixed = replace(offer, sight=replace(offer.sight, dice=lying))
        return accept(table, fixed, Source.FIXED).emit(KeepPicture(_values(dice), fixed.moves[-1].values))

    at = least_sure(dice)
    return FixDie(dice, fix, at, guess=0 if dice[at].doubt else None)


def _values(dice: Iterable[Die]) -> Dice:
    return tuple(sorted(die.value for die in dice))


def _with_value(dice: tuple[Die, ...], at: int, value: int) -> tuple[Die, ...]:
    return (*dice[:at], replace(dice[at], value=value, confidence=1.0, doubt=None), *dice[at + 1 :])


def type_throw(table: Table) -> TypeDice | None:
    """The editor for the throw that follows the selected choice, if one does."""
    if house_to_move(table) and not awaits_throw(table):
        return None
    selection = table.moment.selection
    if table.unanswered:
        selection = replace(selection, seen=None)
    choice = completed(selection.choice(table.state))
    throws = {option.throws: option for option in of_kind(choice.after, Kind.THROW)}
    if not throws or house_throws(table, choice.after):
        return None

    def score(table: Table, dice: Dice) -> Table:
        missed, later = bool(table.unanswered), table.unanswered[1:]
        table = make(table, with_throw((*choice.moves, throws[len(dice)].with_dice(dice)), Source.TYPED))
        return resighted(table, keep_throw=missed).but(read=(), unanswered=later if table.playing else ())

    seen = () if table.unanswered else seeing.values(table.sight.thrown)
    return TypeDice(f"{choice.after.player}'s throw", tuple(throws), score, seen, seen[:1] or (1,))
