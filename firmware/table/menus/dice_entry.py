"""Entering dice with the three buttons: typing a throw, fixing a die, picking a keep, giving a count."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import field, replace
from itertools import compress

from firmware.store.model import Source
from firmware.table.bags import less
from firmware.table.menus.pages import BACK, Item, ListPage, Menu, open_page, show
from firmware.table.play.corrections import fix_offered_die, fix_scored_die, type_throw
from firmware.table.play.fix_die import with_fixed_die
from firmware.table.play.house_and_coach import house_throws, house_to_move
from firmware.table.play.moves import make_moves, select
from firmware.table.play.scenes import awaits_throw
from firmware.table.referee.choices import Choice, completed, of_kind
from firmware.table.referee.rulings import Offer
from firmware.table.referee.tray_memory import values
from firmware.table.state import Action, Command, Dialog, Page, Table, Throws, do
from firmware.table.view import DiceScreen, Mark, ShownDie
from games import FACES, Dice, Kind, Move, Option, counted
from games.engine.moves import throw_option
from vision.scene import Die


class ThrowEditor(Page):
    """Each die starts as the camera saw it, or else at the value of the one before."""

    throws = Throws.WAIT

    title: str
    choice: tuple[Move, ...]  # that the throw confirms
    options: tuple[Option, ...]  # a throw for each number of dice that is allowed
    seen: Dice = ()
    dice: Dice = (1,)  # the last is being changed

    def moves(self, throw: Option) -> tuple[Move, ...]:
        return (*self.choice, throw.with_dice(self.dice))

    def dialog(self, table: Table) -> Dialog:
        *typed, value = self.dice
        count, most = len(self.dice), max(option.throws for option in self.options)
        shown = (*map(ShownDie, typed), ShownDie(value, Mark.CURSOR), *[ShownDie(None)] * (most - count))
        screen = DiceScreen(self.title, shown, f"What is die {count} of {most}?")
        change = Action("Change", show(replace(self, dice=(*typed, value % 6 + 1))))
        following = self.seen[count] if count < len(self.seen) else value
        onward = Action("Next die", show(replace(self, dice=(*self.dice, following))))
        back = Action("Back", show(replace(self, dice=tuple(typed)))) if typed else BACK
        throw = next((option for option in self.options if option.throws == count), None)
        if throw is None:
            return Dialog(screen, (change, onward, back))
        finish = Action("Done", do(type_throw, self.moves(throw)))
        if count == most:
            return Dialog(screen, (change, finish, back))
        screen = replace(screen, text=f"Was it {counted(count)}, or {most}?")
        return Dialog(screen, (change, finish, onward._replace(label="More dice")))


class HandEditor(ThrowEditor, kw_only=True):
    """In a game with a card, all the dice are typed as they now lie: those unchanged were kept."""

    keeps: tuple[Option, ...]

    def moves(self, throw: Option) -> tuple[Move, ...]:
        possible = (keep for keep in self.keeps if not less(keep.held, self.dice))
        keep = max(possible, key=lambda keep: len(keep.held))
        return keep.move, throw.with_dice(less(self.dice, keep.held))


def _hand_editor(table: Table) -> HandEditor | None:
    state, tray = table.state, table.referee.tray
    if not (keeps := of_kind(state, Kind.KEEP)):
        return None
    seen = (
        tray.remains + values(tray.thrown) if tray.thrown and not table.referee.held_over else state.tray.live
    )
    whole = (throw_option(len(state.tray.live)),)
    return HandEditor("All the dice, as they lie", (), whole, seen, seen[:1], keeps=keeps)


class KeepPicker(Page):
    """Picks a keep die by die. Only the answers that lead to a legal keep are lit."""

    answers: tuple[bool, ...] = ()  # for each live die so far, the lowest first: whether it is kept

    def dialog(self, table: Table) -> Dialog:
        live, at = sorted(table.state.tray.live), len(self.answers)
        marks = [*(Mark.KEPT if kept else Mark.OUT for kept in self.answers), Mark.CURSOR]
        shown = (*map(ShownDie, live, marks), *map(ShownDie, live[at + 1 :]))
        keep, leave = (
            Action(label, do(_answer, answers, steps=True)) if _keeps_after(table, answers) else None
            for label, answers in (("Keep it", (*self.answers, True)), ("Leave it", (*self.answers, False)))
        )
        back = Action("Back", show(KeepPicker(self.answers[:-1]))) if at else BACK
        return Dialog(DiceScreen("Pick the dice", shown, f"Keep the {live[at]}?"), (keep, leave, back))


def _keeps_after(table: Table, answers: tuple[bool, ...]) -> list[Option]:
    live = sorted(table.state.tray.live)
    kept = list(compress(live, answers))
    keeps = ((keep, keep.aside + keep.held) for keep in of_kind(table.state, Kind.KEEP))
    return [keep for keep, dice in keeps if not (less(kept, dice) or less(dice, kept + live[len(answers) :]))]


def _answer(table: Table, answers: tuple[bool, ...]) -> Table:
    if len(answers) < len(table.state.tray.live):
        return table.showing(KeepPicker(answers))
    return select(table.closed(), _keeps_after(table, answers)[0])


def keep_picker(table: Table, stepped: Collection[Choice] = (), label: str = "Pick") -> Action | None:
    """The way to it, if there is a keep beside those that HOLD steps through."""
    keeps = (keep for keep in of_kind(table.state, Kind.KEEP) if not keep.turned)
    others = {keep.key for keep in keeps} - {pick.keys[0] for pick in stepped}
    return Action(label, open_page(KeepPicker())) if others and table.state.tray.live else None


def throw_editor(table: Table) -> ThrowEditor | None:
    """For the throw that follows the selected choice, if one does."""
    if house_to_move(table) and not awaits_throw(table):
        return None
    if of_kind(table.state, Kind.BOX) and not table.referee.selection.picked_keep:
        return _hand_editor(table)
    referee = table.referee
    # Once a throw has been missed, the dice that lie there are about a later one.
    selection = replace(referee.selection, seen=None) if referee.held_over else referee.selection
    choice = completed(selection.choice(table.state))
    throws = of_kind(choice.after, Kind.THROW)
    if not throws or house_throws(table, choice.after):
        return None
    seen = () if referee.held_over else values(referee.tray.thrown)
    return ThrowEditor(f"{choice.after.player}'s throw", choice.moves, throws, seen, seen[:1] or (1,))


class DieEditor(Page):
    """Pick a die, the least sure first, and then its value, the likeliest first."""

    throws = Throws.WAIT

    thrower: str
    dice: tuple[Die, ...]
    at: int
    guess: int | None = field(default=None, kw_only=True)  # among the die's other values, once it is picked

    @abstractmethod
    def fix(self, wrong: Die, right: int) -> Command: ...

    def caution(self, table: Table, wrong: Die, right: int) -> str:
        return ""

    def dialog(self, table: Table) -> Dialog:
        die = self.dice[self.at]
        others = _other_values(die)
        value = die.value if self.guess is None else others[self.guess]
        shown = tuple(
            ShownDie(value, Mark.CURSOR) if at == self.at else ShownDie(each.value)
            for at, each in enumerate(self.dice)
        )
        title = f"Fix {self.thrower}'s throw"
        if self.guess is None:
            step = Action("Next die", show(replace(self, at=(self.at + 1) % len(self.dice))))
            pick = Action("This one", show(replace(self, guess=0)))
            return Dialog(DiceScreen(title, shown, "Which die is wrong?"), (step, pick, BACK))
        step = Action("Change", show(replace(self, guess=(self.guess + 1) % len(others))))
        finish = Action(f"It is a {value}", self.fix(die, value))
        back = Action("Back", show(replace(self, guess=None)))
        text = f"Read as a {die.value}. What is it?\n{self.caution(table, die, value)}"
        screen = DiceScreen(title, shown, text.strip())
        return Dialog(screen, (step, finish, back))


class ScoredDieEditor(DieEditor):
    index: int  # of the throw among the moves

    def fix(self, wrong: Die, right: int) -> Command:
        return do(fix_scored_die, self.index, wrong, right)

    def caution(self, table: Table, wrong: Die, right: int) -> str:
        lost = with_fixed_die(table.match, table.game.undone, self.index, wrong.value, right).lost
        return lost and f"A {right} takes back {lost}."


class OfferedDieEditor(DieEditor):
    offer: Offer

    def fix(self, wrong: Die, right: int) -> Command:
        return do(fix_offered_die, self.offer, wrong, right)


def last_throw_editor(table: Table) -> ScoredDieEditor | None:
    index = table.match.last_throw()
    return None if index is None else scored_throw_editor(table, index)


def scored_throw_editor(table: Table, index: int) -> ScoredDieEditor:
    thrown = table.match.move(index).values
    last_read = table.referee.last_read if index == table.match.last_throw() else None
    read = tuple(sorted(last_read.dice if last_read else (), key=lambda die: die.value))
    dice = read if tuple(die.value for die in read) == thrown else tuple(map(Die, thrown))
    return ScoredDieEditor(table.match.states[index].player, dice, _least_sure(dice), index)


def offer_editor(offer: Offer) -> OfferedDieEditor:
    dice = tuple(known.die for known in sorted(offer.tray.thrown, key=lambda known: known.value))
    at = _least_sure(dice)
    return OfferedDieEditor(
        offer.route.choice.after.player, dice, at, offer, guess=0 if dice[at].doubt else None
    )


def _other_values(die: Die) -> Dice:
    nearest = sorted(FACES, key=lambda face: abs(face - die.value))
    return tuple(face for face in dict.fromkeys((*die.runners_up, *nearest)) if face != die.value)


def _least_sure(dice: tuple[Die, ...]) -> int:
    return min(range(len(dice)), key=lambda at: (dice[at].doubt is None, dice[at].confidence))


class CountEditor(ListPage):
    show: Option
    most: int
    from_house: Dice

    def contents(self, table: Table) -> Menu:
        return "How many count?", list(map(self._item, range(self.most + 1)))

    def _item(self, number: int) -> Item:
        move = self.show.with_dice(self.show.aside[-1:] * number + self.from_house)
        note = "Leave out the house's dice." if self.from_house else ""
        return Item(counted(number), do(make_moves, (move,), Source.TYPED), "", note, "Accept")
