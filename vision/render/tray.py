"""A tray with a player at it. Actions queue up, and play out as pictures while time advances."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.render.arm import Action, Arm, together, wait
from vision.render.backdrop import tray_camera, tray_layout
from vision.render.block import Block
from vision.render.camera import Pinhole
from vision.render.dice_sets import plain_die
from vision.render.dimensions import TrayDimensions
from vision.render.felt import Felt
from vision.render.handling import Handler
from vision.render.shading import Lighting
from vision.render.stage import TRAY_LIGHT, Stage
from vision.render.throwing import Thrower
from vision.render.tumble import TICK
from vision.scene import Zone

_KIT = TrayDimensions()
_PAUSE = 0.45  # seconds that a player looks at a throw before reaching in


@dataclass(frozen=True)
class TrueDie:
    """A die as it really lies, with its top face in pixels."""

    id: int
    value: int
    zone: Zone
    x: float
    y: float
    size: float


class SimulatedTray:
    def __init__(
        self,
        seed: int | None = None,
        size: tuple[int, int] = (1152, 648),
        dimensions: TrayDimensions = _KIT,
        shift: tuple[float, float] = (0, 0),
        turn: float = 0.0,
        block: Block | None = None,
        lighting: Lighting = TRAY_LIGHT,
        camera: Pinhole | None = None,
    ) -> None:
        """`size`, `shift` and `turn` are of the kit's camera, which is used unless another is given."""
        camera = camera or tray_camera(dimensions, size, shift, turn)
        self.layout = tray_layout(dimensions, camera)
        self.stage = Stage(dimensions, camera, block or plain_die(), lighting)
        self.light = 1.0
        self.time = 0.0
        self._rng = np.random.default_rng(seed)
        manner = np.random.default_rng(None if seed is None else [seed, 1])
        self.felt, self.arm = Felt(self.stage, dimensions, self._rng), Arm(self.stage, manner)
        self.thrower = Thrower(self.stage, self.felt, self.arm, manner)
        self.handler = Handler(self.stage, self.felt, self.arm, manner)
        self._actions: deque[Action] = deque()
        self._ticks = 0

    @property
    def dice(self) -> list[TrueDie]:
        camera = self.stage.camera
        return [
            TrueDie(key, pose.value, self.felt.zone(pose), x, y, camera.scale_at(pose.top) * pose.edge)
            for key, pose in self.stage.poses.items()
            for x, y in [camera.project(pose.top).tolist()]
        ]

    @property
    def busy(self) -> bool:
        return bool(self._actions)

    def advance(self, seconds: float) -> Array:
        self.skip(seconds)
        self.stage.light = self.light
        return self.stage.picture()

    def skip(self, seconds: float) -> None:
        """Let time pass, and draw nothing."""
        self.time += seconds
        while self._actions and self._ticks < round(self.time / TICK):
            self.stage.begin_tick()
            if next(self._actions[0], StopIteration) is StopIteration:
                self._actions.popleft()
            else:
                self._ticks += 1
        if not self._actions:
            self.stage.begin_tick()
        self._ticks = round(self.time / TICK)

    def film(self, fps: float = 15, rest: float = 0.7) -> Iterator[tuple[Array, float]]:
        """Frames and their times, until the actions are done and `rest` seconds more have passed."""
        self.wait(rest)
        while self.busy:
            yield self.advance(1 / fps), self.time

    def queue(self, *actions: Action) -> None:
        self._actions += actions

    def wait(self, seconds: float) -> None:
        self._actions.append(wait(seconds))

    def throw(
        self,
        dice: int | Sequence[int],
        knock: tuple[int, int] | None = None,
        cocked: bool = False,
        spin: float = 0,
        sizes: Sequence[float] = (),
    ) -> None:
        """`knock` is the id of a lying die that the throw hits, and the value that it turns to.

        The first die spins on at a wall for `spin` seconds. `sizes` are the dice's own edges, in mm.
        """
        self._actions += [self.thrower.toss(self._values(dice), knock, cocked, spin, sizes), wait(_PAUSE)]

    def toss_coin(self, dice: int | Sequence[int] = ()) -> None:
        throw = [self.thrower.toss(self._values(dice))] if dice else []
        self.queue(together(self.handler.slide_in("coin"), *throw))

    def inspect(self, id: int) -> None:
        """Pick a die up, look at it, and put it back."""
        self._by_hand(self.handler.inspect(id))

    def scatter(self, dice: int | Sequence[int]) -> None:
        """At once, dice lie as a throw would leave them."""
        self.felt.scatter(self._values(dice))

    def snatch(self, dice: int | Sequence[int]) -> None:
        """A throw that is swept up as it stops."""
        self._actions.append(self.thrower.snatch(self._values(dice)))

    def cup(self, dice: int | Sequence[int]) -> None:
        self._actions += [self.thrower.slam(self._values(dice)), wait(_PAUSE)]

    def pick_up(self, ids: Iterable[int]) -> None:
        self._by_hand(self.handler.gather(list(ids)))

    def to_rail(self, ids: Iterable[int]) -> None:
        self._by_hand(*(self.handler.carry(key, Zone.RAIL) for key in ids))

    def to_felt(self, ids: Iterable[int]) -> None:
        self._by_hand(*(self.handler.carry(key, Zone.FELT) for key in ids))

    def place(self, values: Sequence[int], zone: Zone = Zone.FELT) -> None:
        self._by_hand(*(self.handler.set_down(value, zone) for value in values))

    def slide(self, id: int) -> None:
        self._by_hand(self.handler.carry(id, Zone.FELT, lift=0))

    def turn_over(self, id: int, value: int) -> None:
        self._by_hand(self.handler.turn_over(id, value))

    def stack(self, id: int, value: int, offset: float = 0.3) -> None:
        """Set a new die on top of a lying one, `offset` of an edge to the right and as far down."""
        self._by_hand(self.handler.stack(id, value, offset))

    def leave(self, kind: str) -> None:
        """Set down one of `clutter.THINGS`."""
        self._by_hand(self.handler.leave(kind))

    def rest_hand(self, seconds: float, over: int | None = None) -> None:
        """Lay a hand on a die, or at the near wall."""
        self._by_hand(self.handler.rest_hand(seconds, over))

    def bump(self) -> None:
        self._actions.append(self.handler.bump())

    def _values(self, dice: int | Sequence[int]) -> list[int]:
        return self._rng.integers(1, 7, dice).tolist() if isinstance(dice, int) else list(dice)

    def _by_hand(self, *steps: Action) -> None:
        self._actions.append(itertools.chain(*steps, self.arm.withdraw()))
