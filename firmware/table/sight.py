"""What the table remembers of the dice in the tray: which belong to the turn, and which were just thrown.

A die that is moved gets a new id from the tracker, so dice are followed by their values: one that is
set down takes the part of one like it that has gone.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from firmware.table.bags import alike, among, less
from games import State
from games.engine.dice import Dice
from vision.scene import Arrival, Scene, TrackedDie, Zone


class Part(Enum):
    STRAY = auto()  # has nothing to do with the turn
    TURN = auto()  # set aside, held, or waiting for a choice
    THROWN = auto()  # and not scored yet


@dataclass(frozen=True)
class Lying:
    die: TrackedDie
    value: int  # what it counts as: a kept die that is knocked over keeps its value
    part: Part = Part.STRAY
    maybe_thrown: bool = False
    new: bool = True  # it came after the last move, so it belongs in a count

    @property
    def waiting(self) -> bool:
        return self.part is Part.THROWN or self.maybe_thrown

    @property
    def askew(self) -> bool:
        """Thrown, but never read beyond doubt."""
        return self.part is Part.THROWN and self.die.doubt is not None

    @property
    def on_rail(self) -> bool:
        return self.die.zone is Zone.RAIL


@dataclass(frozen=True)
class Sight:
    dice: tuple[Lying, ...] = ()
    hidden: tuple[Lying, ...] = ()  # missing from an unsure scene, so they may yet be back
    problem: str | None = None
    frame: int = 0
    latest: frozenset[int] = frozenset()  # the ids of the last dice to tumble in together
    lifted: bool = False  # the last scene lost dice that were waiting to be scored
    trimmed: bool = False  # thrown dice were taken away, and none has come since
    vanished: tuple[Lying, ...] = ()  # dice of the turn that left the felt just as the throw came
    unseen: Dice = ()  # set aside, but out of view at the last throw
    railed: Dice = ()  # on the rail at the last throw
    restarted: bool = False  # the next scene is a new tracker's first

    def having(self, part: Part) -> tuple[Lying, ...]:
        return tuple(lying for lying in self.dice if lying.part is part)

    @property
    def ids(self) -> set[int]:
        return {lying.die.id for lying in self.dice}

    @property
    def thrown(self) -> tuple[Lying, ...]:
        return self.having(Part.THROWN)

    @property
    def maybe_thrown(self) -> tuple[Lying, ...]:
        return tuple(lying for lying in self.dice if lying.maybe_thrown)

    @property
    def remains(self) -> Dice:
        """The dice of the turn that are still in view."""
        return values(self.having(Part.TURN))

    @property
    def rail(self) -> Dice:
        return values(lying for lying in self.having(Part.TURN) if lying.on_rail)

    def with_thrown(self, dice: Iterable[Lying]) -> "Sight":
        """As it would be if these dice, and no others, were the throw."""
        ids = {lying.die.id for lying in dice}
        return replace(self, dice=tuple(_as_thrown(lying, lying.die.id in ids) for lying in self.dice))


def _as_thrown(lying: Lying, thrown: bool) -> Lying:
    if thrown:
        return Lying(lying.die, lying.die.value, Part.THROWN)
    part = Part.STRAY if lying.part is Part.THROWN else lying.part
    return replace(lying, part=part, maybe_thrown=False)


def values(dice: Iterable[Lying]) -> Dice:
    return tuple(sorted(lying.value for lying in dice))


def look(sight: Sight, scene: Scene, state: State | None) -> Sight:
    """The sight after one more scene."""
    known = {lying.die.id: lying for lying in sight.hidden + sight.dice}
    dice: list[Lying] = []
    moved: list[TrackedDie] = []
    tumbled: set[int] = set()
    for die in scene.dice:
        before = known.pop(die.id, None)
        if before is None and die.knocked_from is not None:
            before = known.pop(die.knocked_from, None)
        if before is not None:
            value = before.value if before.part is Part.TURN else die.value
            dice.append(replace(before, die=die, value=value))
        elif die.arrival is Arrival.THROWN and die.zone is Zone.FELT:
            dice.append(Lying(die, die.value, Part.THROWN))
            tumbled.add(die.id)
        else:
            moved.append(die)
    if tumbled:  # a die of the turn that lay there before this throw was kept, however it had got there
        dice = [replace(lying, maybe_thrown=False) if lying.part is Part.TURN else lying for lying in dice]
    gone = list(known.values())
    dice += _recognise(moved, gone, _free_places(state, dice))
    settled = scene.sure or bool(tumbled)
    lifted = any(lying.waiting and not lying.die.doubt for lying in gone)
    pending = any(lying.part is Part.THROWN for lying in dice)
    doubts = (f"A die is {lying.die.doubt}" for lying in dice if lying.askew)
    seen = replace(
        sight,
        dice=tuple(dice),
        hidden=() if scene.sure else tuple(lying for lying in gone if not (settled and lying.waiting)),
        problem=scene.problem or next(doubts, None),
        frame=scene.frame,
        latest=frozenset(tumbled) or sight.latest,
        lifted=lifted,
        trimmed=pending and not tumbled and (sight.trimmed or (lifted and settled)),
        restarted=False,
    )
    if tumbled and not sight.thrown:
        vanished = tuple(lying for lying in gone if lying.part is Part.TURN and not lying.on_rail)
        seen = replace(seen, vanished=vanished)
    return adopt(seen, state, keep_throw=True) if sight.restarted and state else seen


def _free_places(state: State | None, dice: list[Lying]) -> "_Places":
    places = _Places(state)
    for lying in dice:
        if lying.part is Part.TURN:
            places.take(lying.value)
    return places


class _Places:
    """The dice that the turn should have, to be ticked off."""

    def __init__(self, state: State | None) -> None:
        self._state = state
        self._free = list(alike(state, sum(state.tray, ()))) if state else []

    def take(self, value: int) -> bool:
        if self._state is None or (face := alike(self._state, [value])[0]) not in self._free:
            return False
        self._free.remove(face)
        return True


def _recognise(moved: list[TrackedDie], gone: list[Lying], places: _Places) -> list[Lying]:
    """Give each die that was set down the part of one that has gone, which is taken out of `gone`."""
    found: dict[int, Lying] = {}
    for same_zone in (True, False):
        for die in moved:
            twins = [
                lying
                for lying in gone
                if lying.die.value == die.value
                and (lying.die.zone is die.zone) == same_zone
                and not lying.askew
            ]
            if die.id in found or not twins:
                continue
            twin = min(twins, key=lambda lying: (lying.part is Part.STRAY, distance(lying.die, die)))
            gone.remove(twin)
            found[die.id] = replace(twin, die=die, maybe_thrown=twin.maybe_thrown or _unknown(die))
            if twin.part is Part.TURN:
                places.take(twin.value)
    nudged = any(lying.askew for lying in gone)
    for die in moved:
        if die.id not in found:
            # A cocked die that is tipped flat by hand may stand, if the players say so.
            maybe = _unknown(die) or (nudged and die.zone is Zone.FELT)
            found[die.id] = Lying(die, die.value, Part.TURN if places.take(die.value) else Part.STRAY, maybe)
    return [
        replace(lying, maybe_thrown=False) if lying.part is Part.THROWN else lying for lying in found.values()
    ]


def _unknown(die: TrackedDie) -> bool:
    """A die that tumbles onto the rail may have been thrown there, or dropped there as a keep."""
    return die.arrival is (Arrival.UNKNOWN if die.zone is Zone.FELT else Arrival.THROWN)


def distance(one: TrackedDie, other: TrackedDie) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def after_throw(sight: Sight, state: State) -> Sight:
    """The throw has been scored: its dice, and those that were kept, are now the turn's."""
    staying = list(state.tray.live + (state.last.aside if state.last else ()))
    thrown = []
    for lying in sight.thrown:
        if lying.value in staying:
            staying.remove(lying.value)
            thrown.append(lying)
    kept = sorted(sight.having(Part.TURN), key=lambda lying: not lying.on_rail)
    placed = _placed(sight, thrown + kept, state)
    in_view = less(alike(state, placed.remains), alike(state, state.tray.live))
    return replace(
        placed, unseen=less(alike(state, state.tray.rail), in_view), railed=alike(state, placed.rail)
    )


def after_choice(sight: Sight, state: State) -> Sight:
    """A move without dice may have put some out of play. A throw that is waiting still waits."""
    order = sorted(sight.having(Part.TURN), key=lambda lying: not lying.on_rail)
    placed = _placed(sight, order, state, keep_throw=True)
    return replace(placed, unseen=among(sight.unseen, alike(state, state.tray.rail)))


def adopt(sight: Sight, state: State, *, keep_throw: bool = False) -> Sight:
    """Take whatever lies there for the turn's own dice, as far as the values agree."""
    lying_there = [lying for lying in sight.dice if not keep_throw or lying.part is not Part.THROWN]
    order = sorted(lying_there, key=lambda lying: not lying.on_rail)
    placed = _placed(sight, order, state, keep_throw=keep_throw)
    rail = alike(state, state.tray.rail)
    unseen = less(rail, alike(state, placed.remains))
    return replace(placed, unseen=unseen, railed=among(alike(state, placed.rail), rail))


def disregard(sight: Sight, but: Iterable[Lying] = ()) -> Sight:
    """Nothing that lies there now is a throw."""
    return replace(sight.with_thrown(but), hidden=_spent(sight.hidden), trimmed=False, vanished=())


def revalued(sight: Sight, wrong: int, right: int, die_id: int | None) -> Sight:
    """One die that was read as `wrong` counts as `right`: this one, if it has not been moved since."""
    misread = [lying for lying in sight.dice if lying.value == wrong and lying.part is not Part.THROWN]
    fixed = max(misread, key=lambda lying: (lying.die.id == die_id, lying.part is Part.TURN), default=None)
    dice = tuple(replace(lying, value=right) if lying is fixed else lying for lying in sight.dice)
    return replace(sight, dice=dice)


def aged(sight: Sight, *, new: bool = False) -> Sight:
    return replace(sight, dice=tuple(replace(lying, new=new) for lying in sight.dice))


def _spent(dice: tuple[Lying, ...]) -> tuple[Lying, ...]:
    return tuple(_as_thrown(lying, False) for lying in dice)


def _placed(sight: Sight, candidates: list[Lying], state: State, *, keep_throw: bool = False) -> Sight:
    places = _Places(state)
    taken = {lying.die.id for lying in candidates if places.take(lying.value)}
    dice = tuple(
        lying
        if keep_throw and lying.part is Part.THROWN
        else replace(
            lying,
            part=Part.TURN if lying.die.id in taken else Part.STRAY,
            maybe_thrown=keep_throw and lying.maybe_thrown,
        )
        for lying in sight.dice
    )
    placed = replace(sight, dice=dice)
    return placed if keep_throw else disregard(placed)
