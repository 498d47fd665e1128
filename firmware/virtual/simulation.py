"""The rendered tray as a camera, moved by whatever the page asks of the player's hands."""

import math
import random
import threading
import time
from collections.abc import Callable
from enum import Enum, auto

from firmware.runtime.scenes import WAKING
from firmware.runtime.session import game_id
from firmware.table.buttons import LOCKOUT
from firmware.table.flow import Step
from firmware.table.view import HandActions
from firmware.virtual import hands
from games import counted
from hardware.camera import Camera, Frame, Picture
from vision.render.tray import SimulatedTray
from vision.scene import Scene, Zone

MOVING_FRAME = 1 / 30  # seconds
STILL_FRAME = 1 / 5
LONGEST_STEP = 1 / 15  # a slow computer plays in slow motion rather than skip what the tracker needs
# Like a person, the hands let the tray be read before they throw, since that may change what is due.
PAUSE = 0.6
LIVELY = 2.0  # seconds at the full rate after anything has moved
MOST_TOUCHES = 25
READ_WITHIN = 2.0  # seconds of stillness after which no scene is coming: a slight bump brings none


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
        self._wanted = HandActions()
        self._lit = True
        self._waved = False
        self._shown = False
        self._moves: object = None
        self._throwing = False
        self._scored = False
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
        return self.at_work or self._pressing or self._still_for < LIVELY

    def doing(self, now: float) -> HandState:
        """The hands are not done until the player has seen the display answer them."""
        with self._lock:
            if self._throw_asked and not self._pressing:
                return HandState.THROWING
            if self._unread is not None:
                return self._unread
            moving = self._touched or now < self._read_at + LOCKOUT + MOVING_FRAME * 3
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
            if self._pressing and not pressing:
                self._still_for, self._scored = 0.0, False
            self._pressing = pressing

    def follow(self, step: Step) -> None:
        with self._lock:
            self._wanted = hands.due(step)
            if step.view.light and not self._lit:  # a throw must wait for the camera to wake
                self._still_for, self._scored = -WAKING, False
            self._lit = step.view.light
            if (moves := step.played and step.played.moves) != self._moves:
                # The throw has been read and scored, so the next may be asked for at once.
                self._moves, self._scored, self._throwing = moves, self._throwing, False
                self._unread = None if self._unread is HandState.THROWING and self._scored else self._unread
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
                self._act()
            moving = self.tray.busy
        picture = self.tray.advance(min(seconds, LONGEST_STEP))
        self._size = picture.shape[1], picture.shape[0]
        self._still_for = 0.0 if moving else self._still_for + seconds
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
        self._throwing = False
        if self._still_for >= READ_WITHIN:
            self._unread = None
        if self._chore is not None:
            chore, self._chore = self._chore, None
            chore(self.tray)
        elif self._touched:
            ids: set[int] = set()
            for find in self._touched:
                ids |= {found} if (found := find(ids)) is not None else set()
            self._touched.clear()
            hands.swap_zones(self.tray, ids)
            self._unread = HandState.MOVING_DICE if ids else self._unread
        elif self._throw_asked and not self._pressing and (self._scored or self._still_for >= PAUSE):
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
        if self.tray.busy:
            self._scored, self._still_for = False, 0.0
        self._offer()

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
    """Gives frames in real time, and few of them while nothing happens."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._taken_at = time.monotonic()
        self._time = 0.0

    def read(self) -> Frame:
        simulation = self._simulation
        if not simulation.lively:
            simulation.asked.wait(STILL_FRAME)
        simulation.asked.clear()
        time.sleep(max(0.0, self._taken_at + MOVING_FRAME - time.monotonic()))
        before, self._taken_at = self._taken_at, time.monotonic()
        seconds = min(self._taken_at - before, LONGEST_STEP if simulation.lively else STILL_FRAME)
        self._time += seconds
        return Frame(simulation.advance(seconds), self._time)

    def close(self) -> None:
        """There is nothing to release."""
