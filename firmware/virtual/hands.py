"""What a player's hands do in the simulated tray. They move dice, and tell the game nothing."""

import math
import random
from collections import Counter
from collections.abc import Iterable

from firmware.table.bags import less
from firmware.table.flow import Step
from firmware.table.menus.calibration import Calibrating
from firmware.table.menus.fairness import DiceTest
from firmware.table.modes.idle import Idle
from firmware.table.view import HandActions
from games import FACES
from vision.render.tray import SimulatedTray
from vision.scene import Zone

HANDFUL = 5
REACH = 1.3  # how far from a die's middle a touch picks it, in die sizes: fingers are blunt


def due(step: Step) -> HandActions:
    """What the game asks of the hands. Outside a game: dice to test, to calibrate with or to see read."""
    page = step.table.pages[-1] if step.table.pages else None
    if isinstance(page, DiceTest):
        return HandActions(throw=1 if page.one_die else HANDFUL)
    if isinstance(page, Calibrating) or isinstance(step.table.top, Idle):
        return HandActions(throw=HANDFUL)
    return step.view.hands


def throw(tray: SimulatedTray, wanted: HandActions) -> None:
    """Sets aside what was kept, leaves what is held, gathers the rest, and throws."""
    if wanted.again is not None:
        if lifted := {die_near(tray, die.x, die.y) for die in wanted.again} - {None}:
            tray.pick_up(die.id for die in tray.dice if die.id in lifted)
        tray.throw(wanted.throw)
        return
    for_rail, for_felt = Counter(wanted.rail), Counter(wanted.held)
    to_rail, gathered = [], []
    for die in sorted(tray.dice, key=lambda die: die.zone is not Zone.RAIL):
        if for_felt[die.value] and (die.zone is Zone.FELT or not for_rail[die.value]):
            for_felt[die.value] -= 1
        elif for_rail[die.value]:
            for_rail[die.value] -= 1
            to_rail += [die.id] if die.zone is Zone.FELT else []
        else:
            gathered.append(die.id)
    if to_rail:
        tray.to_rail(to_rail)
    if gathered:
        tray.pick_up(gathered)
    # After an undo, a typed throw or a restart, dice that the game remembers are not in the tray.
    for zone, missing in ((Zone.RAIL, for_rail), (Zone.FELT, for_felt)):
        if missing.total():
            tray.place(list(missing.elements()), zone=zone)
    tray.throw(wanted.throw)


def lay_out(tray: SimulatedTray, step: Step) -> None:
    """At once, the dice lie as the game left them. A real tray keeps them through a restart."""
    if not step.table.playing:
        return
    state, selection = step.table.state, step.table.referee.selection
    rail, felt = state.tray.rail, state.tray.live + state.tray.held
    if keep := (selection.seen if selection.by_button else selection.picked):
        rail, felt = keep.rail + keep.held, less(keep.options[0].after_turning(felt), keep.aside + keep.held)
    elif not felt and state.last_throw is not None and not _by_the_house(step):
        felt = less(state.last_throw.move.values, state.tray.rail + state.last_throw.removed)
    for values, zone in ((rail, Zone.RAIL), (felt, Zone.FELT)):
        if values:
            tray.place(values, zone)
    while tray.busy:
        tray.advance(60)


def clear(tray: SimulatedTray) -> None:
    if tray.dice:
        tray.pick_up([die.id for die in tray.dice])


def _by_the_house(step: Step) -> bool:
    throw = step.table.state.last_throw
    return throw is not None and throw.seat in step.table.match.played.house


def show(tray: SimulatedTray, values: list[int]) -> None:
    """Puts these dice in the middle, in place of any that lie there."""
    clear(tray)
    if values:
        tray.place(values)


def swap_zones(tray: SimulatedTray, ids: Iterable[int]) -> None:
    """Dice on the felt go to the rail, and dice on the rail come back."""
    chosen = [die for die in tray.dice if die.id in set(ids)]
    for zone, move in ((Zone.RAIL, tray.to_felt), (Zone.FELT, tray.to_rail)):
        if moved := [die.id for die in chosen if die.zone is zone]:
            move(moved)


def die_near(tray: SimulatedTray, x: float, y: float) -> int | None:
    """The id of the die that a touch at this pixel means."""
    distances = {die.id: math.hypot(die.x - x, die.y - y) / die.size for die in tray.dice}
    return min((id for id in distances if distances[id] <= REACH), key=distances.__getitem__, default=None)


class Cups:
    """The dice that people hide in How Many?. The game learns of them only when they are put in the tray."""

    def __init__(self, rng: random.Random) -> None:
        self.dice: list[list[int]] = []  # by seat
        self._salt = rng.getrandbits(64)
        self._shaken_for: object = None

    def shake(self, round_key: object, counts: tuple[int, ...]) -> bool:
        """Says whether this is another round. A round that is come back to has the dice that it had."""
        another, self._shaken_for = round_key != self._shaken_for, round_key
        shakes = (random.Random(f"{self._salt} {round_key} {seat}") for seat in range(len(counts)))
        self.dice = [
            sorted(shake.choices(FACES, k=count)) for shake, count in zip(shakes, counts, strict=True)
        ]
        return another

    def showing(self, faces: tuple[int, ...]) -> list[int]:
        return [value for dice in self.dice for value in dice if value in faces]
