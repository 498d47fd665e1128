"""The rendered tray as a camera, moved by whatever the page asks of the player's hands."""

import math
import random
import threading
import time
from collections.abc import Callable
from enum import Enum, auto

from firmware.runtime.scenes import WAKING
from firmware.runtime.session import game_id
from firmware.table.buttons import LOCKOUT, SETTLE
from firmware.table.flow import Step
from firmware.table.view import HandActions
from firmware.virtual import hands
from games import counted
from hardware.camera import Camera, Frame, Picture
from vision.render.tray import SimulatedTray
from vision.scene import Scene, Zone

# Seconds between frames. Powers of two add up exactly, so an interval is the same whenever it falls.
MOVING_FRAME = 1 / 32
SETTLING_FRAME = 1 / 16  # the tracker skips none of these, so each act finds it at the same point
IDLE_FRAME = 1 / 4
SETTLED = 2.0  # seconds of stillness before each act, by when the tracker has reported all that it will
MOST_TOUCHES = 25


class HandState(Enum):
    NOTHING = auto()
    MOVING_DICE = auto()
    THROWING = auto()


class Simulation:
    """Any thread may ask for something. It is done on the camera's thread, once the hands are free."""

    def __init__(self, tray: SimulatedTray, seed: int | None, publish: Callable[[str, object], None]) -> None:
        """With no `seed`, the cups' dice follow from the game, and so outlast a restart."""
        self.tray = tray
        self.asked = threading.Event()
        self._publish = publish
        self._lock = threading.Lock()
        self._seeded = seed is not None
        self._cups = hands.Cups(random.Random(seed or 0))
        self._unread: HandState | None = None  # what the hands last did, until the tray has been read
        self._read_at = -math.inf
        self._pressing = False
        self._told_at = self._table_at = -math.inf  # the table's latest input, and how far it has got
        self._wanted = HandActions()
        self._lit = True
        self._waved = False
        self._shown = False
        self._moves: object = None
        self._throwing = False
        self._throw_asked = False
        self._instead = False
        self._touched: list[Callable[[set[int]], int | None]] = []
        self._chore: Callable[[SimulatedTray], None] | None = None
        self._still_for = 0.0
        self._size = (1, 1)

    @property
    def at_work(self) -> bool:
        return self.tray.busy or self._throw_asked or bool(self._touched or self._chore)

    @property
    def throw_is_asked_for(self) -> bool:
        return self._throw_asked

    @property
    def lively(self) -> bool:
        return self.at_work or self._pressing or self._still_for < SETTLED

    @property
    def is_held_up(self) -> bool:
        """Whether an act waits for still frames, which then need not come at a camera's pace."""
        waiting = self._touched or self._chore or (self._throw_asked and not self._pressing)
        return bool(waiting) and not self.tray.busy and self._still_for < SETTLED

    def doing(self, now: float) -> HandState:
        """The hands are not done until the player has seen the display answer them."""
        with self._lock:
            if self._throw_asked and not self._pressing:
                return HandState.THROWING
            if self._unread is not None:
                return self._unread
            moving = self._touched or now < self._read_at + LOCKOUT + SETTLING_FRAME
            return HandState.MOVING_DICE if moving else HandState.NOTHING

    def was_read(self, scene: Scene, now: float) -> None:
        """A throw can be reported, and asked about, before the hand has gone."""
        with self._lock:
            if not self.tray.busy or (scene.thrown and self._unread is HandState.THROWING):
                self._done(now)

    def _done(self, now: float) -> None:
        # After a throw a hasty press is the table's to refuse. After a keep it was meant, and waits.
        self._read_at = now if self._unread is HandState.MOVING_DICE else self._read_at
        self._unread = None

    def set_pressing(self, pressing: bool) -> None:
        """While a press waits for the hands, nothing that is asked for later goes before it."""
        with self._lock:
            self._pressing = pressing

    def table_was_told(self, now: float) -> None:
        """Of a press or a movement. That may change what is due, so a throw waits for its answer."""
        with self._lock:
            self._told_at = max(self._told_at, now)

    def follow(self, step: Step) -> None:
        with self._lock:
            self._wanted, self._table_at = hands.due(step), step.table.now
            if step.view.light and not self._lit:  # a throw must wait for the camera to wake
                self._still_for = -WAKING
            self._lit = step.view.light
            if (moves := step.played and step.played.moves) != self._moves:
                # The throw has been read and scored, so the next may be asked for at once.
                self._unread = None if self._unread is HandState.THROWING and self._throwing else self._unread
                self._moves, self._throwing = moves, False
            cups = []
            if self._wanted.cups:
                state = step.table.state
                if self._cups.shake(
                    (None if self._seeded else game_id(step), state.round), self._wanted.cups
                ):
                    self._ask(hands.clear)
                cups = [
                    {"name": name, "dice": dice, "turn": seat == state.seat}
                    for seat, (name, dice) in enumerate(zip(state.players, self._cups.dice, strict=True))
                    if dice
                ]
            self._publish("cups", cups)
            self._offer()

    def throw(self, instead: bool = False) -> None:
        """Or, on a count, put the cups' dice in the middle. `instead` is for the other throw on offer."""
        with self._lock:
            self._throw_asked, self._instead = not self._throwing, instead
            self.asked.set()

    def clear(self) -> None:
        with self._lock:
            self._ask(hands.clear)

    def bump(self) -> None:
        with self._lock:
            self._ask(SimulatedTray.bump)

    def touch(self, x: float, y: float) -> None:
        """Moves the die here, in fractions of the picture, to the rail or back."""
        self._touch(lambda _: hands.die_near(self.tray, x * self._size[0], y * self._size[1]))

    def move(self, value: int, zone: Zone) -> None:
        """Moves a die of this value out of this zone."""

        def find(taken: set[int]) -> int | None:
            fitting = (die.id for die in self.tray.dice if (die.value, die.zone) == (value, zone))
            return next((id for id in fitting if id not in taken), None)

        self._touch(find)

    def advance(self, seconds: float) -> Picture:
        with self._lock:
            if not self.tray.busy:
                self._throwing = False
                if self._still_for >= SETTLED:
                    self._act()
                self._offer()
            moving = self.tray.busy
            self._still_for = 0.0 if moving else self._still_for + seconds
        # The tray's own time stands still between acts, or a wait would shift which poses are pictured.
        picture = self.tray.advance(seconds if moving else 0)
        self._size = picture.shape[1], picture.shape[0]
        return picture

    def _ask(self, chore: Callable[[SimulatedTray], None]) -> None:
        self._chore = chore
        self._shown = self._shown and chore is not hands.clear
        self.asked.set()

    def _touch(self, find: Callable[[set[int]], int | None]) -> None:
        with self._lock:
            if not (self._throwing or self._pressing) and len(self._touched) < MOST_TOUCHES:
                self._touched.append(find)
                self.asked.set()

    def _act(self) -> None:
        self._unread = None  # no scene is coming: a slight bump brings none
        if self._chore is not None:
            chore, self._chore = self._chore, None
            chore(self.tray)
        elif self._touched:
            ids: set[int] = set()
            for find in self._touched:
                ids |= {found} if (found := find(ids)) is not None else set()
            self._touched.clear()
            hands.swap_zones(self.tray, ids)
            self._unread = HandState.MOVING_DICE if ids else None
        elif self._throw_asked and not self._pressing and self._table_at >= self._told_at + SETTLE:
            waving = not self._lit and not self._waved  # a hand in the tray brings the light on
            self._throw_asked = self._waved = waving
            if waving:
                self.tray.rest_hand(0.2)
            elif (wanted := self._wanted.instead if self._instead else self._wanted) and wanted.throw:
                self._throwing, self._unread = True, HandState.THROWING
                hands.throw(self.tray, wanted)
            elif self._wanted.show and not self._shown:
                self._shown = True
                hands.show(self.tray, self._cups.showing(self._wanted.show))
                self._unread = HandState.THROWING if self.tray.busy else None

    def _offer(self) -> None:
        wanted = self._wanted
        if wanted.throw:
            label, ready = f"Throw {counted(wanted.throw)}", not self._throwing
        elif wanted.show and not self._shown:
            label, ready = "Put the dice in the middle", True
        else:
            label, ready = "Press a lit button", False
        throwing = self._unread is HandState.THROWING
        instead = wanted.instead and f"Throw {counted(wanted.instead.throw)}"
        self._publish("hands", {"label": label, "ready": ready, "throwing": throwing, "instead": instead})


class SimulatedCamera(Camera):
    """Gives the same frames for the same acts. Its time is counted in frames, and the clock only paces them.

    So a slow computer plays in slow motion, and the tracker misses nothing.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._taken_at = time.monotonic()
        self._time = 0.0

    def read(self) -> Frame:
        simulation = self._simulation
        simulation.asked.clear()
        if not (simulation.lively or simulation.asked.wait(IDLE_FRAME)):
            self._time += IDLE_FRAME
            return Frame(simulation.tray.advance(0), self._time)
        seconds = MOVING_FRAME if simulation.tray.busy else SETTLING_FRAME
        if not simulation.is_held_up:
            time.sleep(max(0.0, self._taken_at + seconds - time.monotonic()))
        self._taken_at = time.monotonic()
        self._time += seconds
        return Frame(simulation.advance(seconds), self._time)

    def close(self) -> None:
        """There is nothing to release."""
