"""Entering dice with the three buttons."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from firmware.table.pages import BACK, opens_instead
from firmware.table.state import Action, Face, Page, Table, Throws
from firmware.table.view import DiceScreen, Mark, ShownDie
from games.engine.dice import FACES, Dice, counted
from vision.scene import Die


@dataclass(frozen=True)
class TypeDice(Page):
    """Each die starts as the camera saw it, or else at the value of the one before."""

    throws = Throws.WAIT

    title: str
    counts: tuple[int, ...]  # the numbers of dice that may be thrown
    done: Callable[[Table, Dice], Table]
    seen: Dice = ()
    dice: Dice = (1,)  # the last is being changed

    def face(self, table: Table) -> Face:
        *typed, value = self.dice
        most = max(self.counts)
        shown = (
            *map(ShownDie, typed),
            ShownDie(value, Mark.CURSOR),
            *[ShownDie(None)] * (most - len(self.dice)),
        )
        screen = DiceScreen(self.title, shown, f"What is die {len(self.dice)} of {most}?")
        change = Action("Change", opens_instead(replace(self, dice=(*typed, value % 6 + 1))))
        following = self.seen[len(self.dice)] if len(self.dice) < len(self.seen) else value
        onward = Action("Next die", opens_instead(replace(self, dice=(*self.dice, following))))
        finish = Action("Done", lambda table: self.done(table.closed(), self.dice))
        back = Action("Back", opens_instead(replace(self, dice=tuple(typed)))) if typed else BACK
        if len(self.dice) == most:
            return Face(screen, (change, finish, back))
        if len(self.dice) in self.counts:
            screen = replace(screen, text=f"Was it {counted(len(self.dice))}, or {most}?")
            return Face(screen, (change, finish, onward._replace(label="More dice")))
        return Face(screen, (change, onward, back))


@dataclass(frozen=True)
class FixDie(Page):
    """Pick a die, the least sure first, and then its value, the likeliest first."""

    throws = Throws.WAIT

    dice: tuple[Die, ...]
    done: Callable[[Table, int, int], Table]  # given the die's position and its right value
    at: int = 0
    guess: int | None = None  # a position among the die's other values, once the die is picked

    def face(self, table: Table) -> Face:
        die = self.dice[self.at]
        others = _other_values(die)
        value = die.value if self.guess is None else others[self.guess]
        shown = tuple(
            ShownDie(value, Mark.CURSOR) if at == self.at else ShownDie(each.value)
            for at, each in enumerate(self.dice)
        )
        if self.guess is None:
            step = Action("Next die", opens_instead(replace(self, at=(self.at + 1) % len(self.dice))))
            pick = Action("This one", opens_instead(replace(self, guess=0)))
            return Face(DiceScreen("Fix a die", shown, "Which die is wrong?"), (step, pick, BACK))
        step = Action("Change", opens_instead(replace(self, guess=(self.guess + 1) % len(others))))
        finish = Action(f"It is a {value}", lambda table: self.done(table.closed(), self.at, value))
        back = Action("Back", opens_instead(replace(self, guess=None)))
        return Face(
            DiceScreen("Fix a die", shown, f"Read as a {die.value}. What is it?"), (step, finish, back)
        )


def _other_values(die: Die) -> Dice:
    nearest = sorted(FACES, key=lambda face: abs(face - die.value))
    return tuple(face for face in dict.fromkeys((*die.runners_up, *nearest)) if face != die.value)


def least_sure(dice: tuple[Die, ...]) -> int:
    return min(range(len(dice)), key=lambda at: (dice[at].doubt is None, dice[at].confidence))
