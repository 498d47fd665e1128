"""A pub table for tests: dice, buttons and a clock around the real flow, with no camera and no waiting."""

import copy
import itertools
from dataclasses import replace

from firmware.store.model import Played, Source, StoredMove
from firmware.table import flow
from firmware.table.effects import Solve
from firmware.table.events import Button, ButtonDown, ButtonUp, CameraStarted, Solved, Tick
from firmware.table.view import DiceScreen, Mark, MenuScreen
from vision.scene import Arrival, Scene, TrackedDie, Zone

HOLD, PASS, END_TURN = Button
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")


class Pub:
    """Each verb that moves dice shows the table one scene, unless it is told `seen=False`."""

    def __init__(self, game=None, players=2, *, rules=None, moves=(), house=None, rail=True, **options):
        self.now = 100.0
        self.rail = rail
        self.dice = []
        self.effects = []
        self.presses = 0
        self._ids = itertools.count()
        self._frames = itertools.count()
        self._options = {"seed": 1, **options}
        stored = tuple(StoredMove(line, Source.CAMERA if "roll" in line else Source.BUTTON) for line in moves)
        self._boot(game and Played(game, NAMES[:players], rules or {}, stored, house=house or {}))

    def _boot(self, played):
        self._take(flow.start(self.now, played=played, **self._options))
        self.restart_camera()

    def _take(self, step):
        self.step = step
        self.effects += step.effects
        for effect in step.effects:
            if isinstance(effect, Solve):
                self.solve(effect)

    def solve(self, effect):
        self.send(Solved(effect.key, effect.job()))

    def twin(self):
        """A copy, to try something on."""
        other = copy.copy(self)
        other.dice, other.effects = list(self.dice), []
        return other

    def send(self, event, after=0.0):
        self.now += after
        self._take(flow.step(self.step.table, event, self.now))

    # What there is to see

    @property
    def view(self):
        return self.step.view

    @property
    def screen(self):
        return self.view.display.screen

    @property
    def labels(self):
        return tuple(button.press for button in self.view.display.buttons)

    @property
    def state(self):
        return self.step.table.state

    @property
    def moves(self):
        return [move.line for move in self.step.played.moves]

    @property
    def question(self):
        return self.screen.title if isinstance(self.screen, DiceScreen) else None

    @property
    def items(self):
        assert isinstance(self.screen, MenuScreen), self.screen
        return [item.label for item in self.screen.items]

    @property
    def felt(self):
        return sorted(die.value for die in self.dice if die.zone is Zone.FELT)

    # Hands

    def look(self, *, seen=True, problem=None, **facts):
        if not seen:
            return
        self.send(Scene(tuple(self.dice), next(self._frames), self.now, problem, **facts), after=1.0)
        if problem is None:
            self.dice = [replace(die, arrival=Arrival.STAYED, knocked_from=None) for die in self.dice]

    def add(self, value, arrival, zone=Zone.FELT, **facts):
        number = next(self._ids)
        self.dice.append(
            TrackedDie(value, **{"x": number * 50.0, **facts}, id=number, arrival=arrival, zone=zone)
        )

    def take(self, value, zone=Zone.FELT):
        """The newest die of this value, out of the tray."""
        die = next(die for die in reversed(self.dice) if die.value == value and die.zone is zone)
        self.dice.remove(die)
        return die

    def throw(self, *values, arrival=Arrival.THROWN, **how):
        for value in values:
            self.add(value, arrival)
        self.look(**how)

    def place(self, *values, **how):
        self.throw(*values, arrival=Arrival.PLACED, **how)

    def pick_up(self, *values, zone=Zone.FELT, **how):
        for value in values:
            self.take(value, zone)
        self.look(**how)

    def clear_felt(self, **how):
        self.pick_up(*self.felt, **how)

    def clear(self, **how):
        self.dice = []
        self.look(**how)

    def _move(self, values, source, target, **how):
        for value in [self.take(value, source).value for value in values]:
            self.add(value, Arrival.PLACED, target)
        self.look(**how)

    def to_rail(self, *values, **how):
        self._move(values, Zone.FELT, Zone.RAIL, **how)

    def to_felt(self, *values, **how):
        self._move(values, Zone.RAIL, Zone.FELT, **how)

    def slide(self, *values, **how):
        self._move(values, Zone.FELT, Zone.FELT, **how)

    def bump(self):
        self.dice = [replace(die, id=next(self._ids), arrival=Arrival.PLACED) for die in self.dice]
        self.look()

    def knock(self, value, to, *, noticed=True):
        """Knock a lying die over with the next throw."""
        die = self.take(value)
        self.add(to, Arrival.THROWN, x=die.x, knocked_from=die.id if noticed else None)

    # Buttons, time and power

    def press(self, *buttons, after=0.5):
        for button in buttons:
            self.send(ButtonDown(button), after)
            self.send(ButtonUp(button), 0.08)
            self.presses += 1

    def hold(self, button, seconds=1.0, until=None):
        self.send(ButtonDown(button), 0.5)
        end = self.now + seconds
        while self.now < end and not (until and until()):
            self.send(Tick(), 0.1)
        self.send(ButtonUp(button))
        self.presses += 1

    def hold_together(self, seconds):
        """HOLD and PASS."""
        self.send(ButtonDown(HOLD), 0.5)
        self.send(ButtonDown(PASS), 0.1)
        self.wait(seconds, every=0.1)
        self.send(ButtonUp(HOLD))
        self.send(ButtonUp(PASS), 0.1)

    def answer(self, label):
        self.press(Button(self.labels.index(label)))

    def place_of(self, label):
        """In the list that is showing. A game goes by its name, without its traditional one."""
        return next(at for at, item in enumerate(self.items) if label in (item, item.partition(" (")[0]))

    def select(self, label):
        """Step down the list that is showing, and choose this item."""
        for _ in range((self.place_of(label) - self.screen.selected) % len(self.items)):
            self.press(HOLD)
        self.press(PASS)

    def set_up(self, *labels):
        """From the list of the numbers of players."""
        for label in ("Rules and seats", *labels):
            self.select(label)

    def menu(self, *labels):
        self.hold(END_TURN)
        for label in labels:
            self.select(label)

    def accept_count(self):
        self.wait(1)
        self.press(END_TURN)
        if "Nobody has" in self.labels:
            self.answer("Nobody has")

    def type_dice(self, *values):
        for value in values:
            showing = next(die.value for die in self.screen.dice if die.mark is Mark.CURSOR)
            self.press(*[HOLD] * ((value - showing) % 6), PASS)

    def wait(self, seconds, every=None):
        steps = round(seconds / every) if every else 1
        for _ in range(steps):
            self.send(Tick(), seconds / steps)

    def restart_camera(self):
        self._ids = itertools.count()
        self.dice = [
            replace(die, id=next(self._ids), arrival=Arrival.STAYED, knocked_from=None) for die in self.dice
        ]
        self.send(CameraStarted(self.rail))
        self.look()

    def pull_plug(self):
        self._options |= {"preferences": self.step.preferences, "seed": self._options["seed"] + 1}
        self.now = 5.0
        self._boot(self.step.played)
