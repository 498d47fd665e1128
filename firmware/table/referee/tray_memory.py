"""What the referee remembers of the dice in the tray: which belong to the turn, and which were just thrown.

A die that is moved gets a new id from the tracker, so dice are followed by their values: one that is
set down takes the role of one like it that has gone.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from firmware.table.bags import alike, among, less
from firmware.table.immutable import Value
from games import Dice, State
from vision.scene import Arrival, Doubt, Scene, TrackedDie, Zone

NO_FRAME = -1


class Role(Enum):
    STRAY = auto()  # has nothing to do with the turn
    TURN = auto()  # set aside, held, or waiting for a choice
    THROWN = auto()  # and not scored yet


class KnownDie(Value):
    die: TrackedDie
    value: int  # what it counts as: a kept die that is knocked over keeps its value
    role: Role = Role.STRAY
    maybe_thrown: bool = False
    new: bool = True  # it came after the last move, so it belongs in a count
    set_down: bool = False  # a hand brought it on to the felt after the last move

    @property
    def waiting(self) -> bool:
        return self.role is Role.THROWN or self.maybe_thrown

    @property
    def askew(self) -> bool:
        """Thrown, but never read beyond doubt."""
        return self.role is Role.THROWN and self.die.doubt is not None

    @property
    def logo(self) -> bytes | None:
        """The look of its face, if that is a logo whose worth is not known."""
        return self.die.descriptor if self.die.doubt is Doubt.LOGO else None

    @property
    def on_rail(self) -> bool:
        return self.die.zone is Zone.RAIL


class TrayMemory(Value):
    dice: tuple[KnownDie, ...] = ()
    hidden: tuple[KnownDie, ...] = ()  # missing from an unsure scene, so they may yet be back
    problem: str | None = None
    blind: bool = False  # the camera cannot see, so `dice` are as they last were
    unexplained: int = 0  # how many places may be dice that could not be read
    frame: int = 0
    thrown_at: int = 0  # the frame of the last scene that may have been of a throw
    latest: frozenset[int] = frozenset()  # the ids of the last dice to tumble in together
    lifted: bool = False  # the last scene lost dice that were waiting to be scored
    trimmed: bool = False  # thrown dice were taken away, and none has come since
    vanished: tuple[KnownDie, ...] = ()  # dice of the turn that left the felt just as the throw came
    unseen: Dice = ()  # set aside, but out of view at the last throw
    railed: Dice = ()  # on the rail at the last throw
    restarted: bool = False  # the next scene is a new tracker's first

    @property
    def obstacle(self) -> str | None:
        """Why a throw could be lying there unread."""
        return self.problem if self.blind or self.unexplained else None

    def having(self, role: Role) -> tuple[KnownDie, ...]:
        return tuple(known for known in self.dice if known.role is role)

    @property
    def ids(self) -> set[int]:
        return {known.die.id for known in self.dice}

    @property
    def thrown(self) -> tuple[KnownDie, ...]:
        return self.having(Role.THROWN)

    @property
    def maybe_thrown(self) -> tuple[KnownDie, ...]:
        return tuple(known for known in self.dice if known.maybe_thrown)

    @property
    def remains(self) -> Dice:
        """The dice of the turn that are still in view."""
        return values(self.having(Role.TURN))

    @property
    def rail(self) -> Dice:
        return values(known for known in self.having(Role.TURN) if known.on_rail)

    def with_thrown(self, dice: Iterable[KnownDie]) -> "TrayMemory":
        """As it would be if these dice, and no others, were the throw."""
        ids = {known.die.id for known in dice}
        return replace(self, dice=tuple(_as_thrown(known, known.die.id in ids) for known in self.dice))


def _as_thrown(known: KnownDie, thrown: bool) -> KnownDie:
    if thrown:
        return KnownDie(known.die, known.die.value, Role.THROWN)
    role = Role.STRAY if known.role is Role.THROWN else known.role
    return replace(known, role=role, maybe_thrown=False, set_down=False)


def values(dice: Iterable[KnownDie]) -> Dice:
    return tuple(sorted(known.value for known in dice))


class _Difference(NamedTuple):
    """A scene against what was remembered."""

    dice: list[KnownDie]  # that lie as they did, or tumbled in
    tumbled: frozenset[int]
    moved: list[TrackedDie]  # by hand, or in a way that was not seen
    gone: list[KnownDie]


def _compare(tray: TrayMemory, scene: Scene) -> _Difference:
    remembered = {known.die.id: known for known in tray.hidden + tray.dice}
    dice: list[KnownDie] = []
    moved: list[TrackedDie] = []
    tumbled: set[int] = set()
    for die in scene.dice:
        before = remembered.pop(die.id, None)
        if before is None and die.knocked_from is not None:
            before = remembered.pop(die.knocked_from, None)
        if before is not None:
            value = before.value if before.role is Role.TURN else die.value
            dice.append(replace(before, die=die, value=value))
        elif die.arrival is Arrival.THROWN and die.zone is Zone.FELT:
            dice.append(KnownDie(die, die.value, Role.THROWN))
            tumbled.add(die.id)
        else:
            moved.append(die)
    if tumbled:  # a die of the turn that lay there before this throw was kept, however it had got there
        dice = [replace(known, maybe_thrown=False) if known.role is Role.TURN else known for known in dice]
    return _Difference(dice, frozenset(tumbled), moved, list(remembered.values()))


def after_scene(tray: TrayMemory, scene: Scene, state: State | None) -> TrayMemory:
    if scene.blind:
        return replace(tray, problem=scene.problem, blind=True, lifted=False)
    dice, tumbled, moved, gone = _compare(tray, scene)
    dice += _recognise(moved, gone, _free_places(state, dice))
    seen = _without(tray, gone, scene, tumbled)
    doubts = (f"A die is {known.die.doubt}" for known in dice if known.askew)
    seen = replace(
        seen,
        dice=tuple(dice),
        problem=scene.problem or next(doubts, None),
        blind=False,
        unexplained=len(scene.unexplained),
        frame=scene.frame,
        thrown_at=scene.frame if _may_be_a_throw(scene) else tray.thrown_at,
        latest=tumbled or tray.latest,
        trimmed=seen.trimmed and any(known.role is Role.THROWN for known in dice),
        restarted=False,
    )
    if tumbled and not tray.thrown:
        seen = replace(seen, vanished=_kept_on_felt(gone))
    return adopt(seen, state, keep_throw=True) if tray.restarted and state else seen


def _without(tray: TrayMemory, gone: list[KnownDie], scene: Scene, tumbled: frozenset[int]) -> TrayMemory:
    """What it means that these dice are not in the scene."""
    settled = scene.sure or bool(tumbled)
    unread = [known for known in gone if _lies_unread(known.die, scene)]
    lifted = any(known.waiting and not known.die.doubt for known in gone if known not in unread)
    hidden = (known for known in gone if known in unread or not (settled and known.waiting))
    return replace(
        tray,
        hidden=() if scene.sure else tuple(hidden),
        lifted=lifted,
        trimmed=not tumbled and (tray.trimmed or (lifted and settled)),
    )


def _may_be_a_throw(scene: Scene) -> bool:
    return bool(scene.unexplained) or any(
        die.arrival in (Arrival.THROWN, Arrival.UNKNOWN) for die in scene.dice
    )


def _lies_unread(die: TrackedDie, scene: Scene) -> bool:
    return any(abs(complex(place.x - die.x, place.y - die.y)) <= place.size for place in scene.unexplained)


def _kept_on_felt(dice: list[KnownDie]) -> tuple[KnownDie, ...]:
    return tuple(known for known in dice if known.role is Role.TURN and not known.on_rail)


def _free_places(state: State | None, dice: list[KnownDie]) -> "_Places":
    places = _Places(state)
    for known in dice:
        if known.role is Role.TURN:
            places.take(known.value)
    return places


class _Places:
    """The dice that the turn should have, to be ticked off."""

    def __init__(self, state: State | None) -> None:
        self._state = state
        # A die that the rules let a player turn over is the turn's under its new face too.
        self.turned = (
            max((option.turned_to for option in state.options), key=len, default=()) if state else ()
        )
        self._free = list(alike(state, sum(state.tray, self.turned))) if state else []

    def take(self, value: int) -> bool:
        if self._state is None or (face := alike(self._state, [value])[0]) not in self._free:
            return False
        self._free.remove(face)
        return True


def _recognise(moved: list[TrackedDie], gone: list[KnownDie], places: _Places) -> list[KnownDie]:
    """Give each die that was set down the role of one that has gone, which is taken out of `gone`."""
    found: dict[int, KnownDie] = {}
    for same_zone, die in product((True, False), moved):
        if die.id not in found and (twin := _twin(die, gone, same_zone=same_zone)):
            gone.remove(twin)
            maybe = twin.role is not Role.THROWN and (twin.maybe_thrown or _unknown(die))
            set_down = die.zone is Zone.FELT and (twin.set_down or twin.on_rail)
            found[die.id] = replace(twin, die=die, maybe_thrown=maybe, set_down=set_down)
            if twin.role is Role.TURN:
                places.take(twin.value)
    nudged = any(known.askew for known in gone)
    strangers = [_stranger(die, places, nudged=nudged) for die in moved if die.id not in found]
    return [*found.values(), *strangers]


def _twin(die: TrackedDie, gone: list[KnownDie], *, same_zone: bool) -> KnownDie | None:
    twins = (
        known
        for known in gone
        if known.die.value == die.value and (known.die.zone is die.zone) == same_zone and not known.askew
    )
    return min(twins, key=lambda known: (known.role is Role.STRAY, distance(known.die, die)), default=None)


def _stranger(die: TrackedDie, places: _Places, *, nudged: bool) -> KnownDie:
    # A cocked die that is tipped flat by hand may stand, if the players say so.
    maybe = _unknown(die) or (nudged and die.zone is Zone.FELT)
    set_down = die.arrival is Arrival.PLACED and die.zone is Zone.FELT
    role = Role.TURN if places.take(die.value) else Role.STRAY
    turned = role is Role.TURN and die.value in places.turned
    return KnownDie(die, die.value, role, maybe, set_down=set_down and not turned)


def _unknown(die: TrackedDie) -> bool:
    """A die that tumbles onto the rail may have been thrown there, or dropped there as a keep."""
    return die.arrival is (Arrival.UNKNOWN if die.zone is Zone.FELT else Arrival.THROWN)


def distance(one: TrackedDie, other: TrackedDie) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))


def after_throw(tray: TrayMemory, state: State) -> TrayMemory:
    """The throw has been scored: its dice, and those that were kept, are now the turn's."""
    staying = list(state.tray.live + (state.last.aside if state.last else ()))
    thrown = []
    for known in tray.thrown:
        if known.value in staying:
            staying.remove(known.value)
            thrown.append(known)
    kept = sorted(tray.having(Role.TURN), key=lambda known: not known.on_rail)
    placed = _placed(tray, thrown + kept, state)
    in_view = less(alike(state, placed.remains), alike(state, state.tray.live))
    return replace(
        placed, unseen=less(alike(state, state.tray.rail), in_view), railed=alike(state, placed.rail)
    )


def after_choice(tray: TrayMemory, state: State) -> TrayMemory:
    """A move without dice may have put some out of play. A throw that is waiting still waits."""
    order = sorted(tray.having(Role.TURN), key=lambda known: not known.on_rail)
    placed = _placed(tray, order, state, keep_throw=True)
    return replace(placed, unseen=among(tray.unseen, alike(state, state.tray.rail)))


def adopt(tray: TrayMemory, state: State, *, keep_throw: bool = False) -> TrayMemory:
    """Take whatever lies there for the turn's own dice, as far as the values agree."""
    there = [known for known in tray.dice if not keep_throw or known.role is not Role.THROWN]
    return _adopted(tray, there, state, keep_throw)


def after_typing(tray: TrayMemory, state: State) -> TrayMemory:
    """Old dice stand for a typed throw only if they show all of it. Some may share a value by chance."""
    adopted = adopt(tray, state)
    if not state.tray.live or state.last_throw is None or is_whole(adopted, state):
        return adopted
    kept = list(less(sum(state.tray, ()), state.last_throw.move.values))
    there = [known for known in tray.dice if known.waiting]
    for known in sorted(tray.dice, key=lambda known: (known.role is not Role.TURN, not known.on_rail)):
        if not known.waiting and known.value in kept:
            kept.remove(known.value)
            there.append(known)
    return _adopted(tray, there, state, keep_throw=False)


def is_whole(tray: TrayMemory, state: State) -> bool:
    """Whether every die that waits for a choice is in view."""
    return not less(alike(state, state.tray.live), alike(state, tray.remains))


def _adopted(tray: TrayMemory, there: list[KnownDie], state: State, keep_throw: bool) -> TrayMemory:
    order = sorted(there, key=lambda known: not known.on_rail)
    placed = _placed(tray, order, state, keep_throw=keep_throw)
    rail = alike(state, state.tray.rail)
    unseen = less(rail, alike(state, placed.remains))
    return replace(placed, unseen=unseen, railed=among(alike(state, placed.rail), rail))


def disregard(tray: TrayMemory, but: Iterable[KnownDie] = ()) -> TrayMemory:
    """Nothing that lies there now is a throw."""
    return replace(tray.with_thrown(but), hidden=_spent(tray.hidden), trimmed=False, vanished=())


def revalued(tray: TrayMemory, wrong: int, right: int, die_id: int | None) -> TrayMemory:
    """One die that was read as `wrong` counts as `right`: this one, if it has not been moved since."""
    misread = [known for known in tray.dice if known.value == wrong and known.role is not Role.THROWN]
    fixed = max(misread, key=lambda known: (known.die.id == die_id, known.role is Role.TURN), default=None)
    dice = tuple(replace(known, value=right) if known is fixed else known for known in tray.dice)
    return replace(tray, dice=dice)


def with_logo_answered(tray: TrayMemory, descriptor: bytes, value: int | None) -> TrayMemory:
    """With no `value` the face is no logo, and stays in doubt."""

    def answered(known: KnownDie) -> KnownDie:
        if value is None:
            return replace(known, die=replace(known.die, doubt=Doubt.UNCLEAR))
        return replace(known, value=value, die=replace(known.die, value=value, doubt=None))

    return replace(
        tray, dice=tuple(answered(known) if known.logo == descriptor else known for known in tray.dice)
    )


def aged(tray: TrayMemory, *, new: bool = False) -> TrayMemory:
    return replace(tray, dice=tuple(replace(known, new=new) for known in tray.dice))


def _spent(dice: tuple[KnownDie, ...]) -> tuple[KnownDie, ...]:
    return tuple(_as_thrown(known, False) for known in dice)


def _placed(
    tray: TrayMemory, candidates: list[KnownDie], state: State, *, keep_throw: bool = False
) -> TrayMemory:
    places = _Places(state)
    taken = {known.die.id for known in candidates if places.take(known.value)}
    dice = tuple(
        known
        if keep_throw and known.role is Role.THROWN
        else replace(
            known,
            role=Role.TURN if known.die.id in taken else Role.STRAY,
            maybe_thrown=keep_throw and known.maybe_thrown,
        )
        for known in tray.dice
    )
    placed = replace(tray, dice=dice)
    return placed if keep_throw else disregard(placed)


def recalled(throw: Dice, logos: Iterable[tuple[int, bytes]] = ()) -> TrayMemory:
    """A throw that is known only by its values. The same value has the same id, which no tracker gives.

    `logos` has the guessed value and the look of each of its dice that showed an unknown one.
    """
    dice = [
        TrackedDie(value, id=-(10 * copy + value), arrival=Arrival.THROWN)
        for value, copies in Counter(throw).items()
        for copy in range(copies)
    ]
    for value, descriptor in logos:
        at = [(die.value, die.descriptor) for die in dice].index((value, None))
        dice[at] = replace(dice[at], doubt=Doubt.LOGO, descriptor=descriptor)
    return TrayMemory(
        tuple(KnownDie(die, die.value, Role.THROWN) for die in dice), frame=NO_FRAME, thrown_at=NO_FRAME
    )
