"""Raw button edges to presses and holds, proof against bouncing, mashing and a stuck button."""

from dataclasses import replace
from enum import Enum, auto

from firmware.table.events import Button, ButtonDown, ButtonUp, Event
from firmware.table.immutable import Value

BOUNCE = 0.02  # a contact shorter than this may be the start of a longer press
SETTLE = 0.035  # how long a contact rings after it opens
LONG = 0.8
REPEAT = 0.35
LEANT_ON = 3.0  # a button that is down for longer was not pressed
OWNER = 3.0
STUCK = 12.0
OWNER_BUTTONS = {Button.HOLD, Button.PASS}
LOCKOUT = 0.4  # seconds


class Stroke(Enum):
    PRESS = auto()
    HOLD = auto()
    REPEAT = auto()  # still held
    SLOW_PRESS = auto()  # let go after a hold: a press, if the hold meant nothing
    OWNER = auto()


class Gesture(Value):
    stroke: Stroke
    button: Button
    began: float  # when the finger came down


class Contact(Value):
    down_at: float | None = None
    up_at: float = float("-inf")  # with `down_at` set: a blip that has not proved to be over
    holds: int = 0
    chorded: bool = False  # another button was down with it
    stuck: bool = False

    @property
    def closed(self) -> bool:
        return self.down_at is not None and self.up_at < self.down_at


class Contacts(Value):
    each: tuple[Contact, ...] = (Contact(),) * len(Button)

    @property
    def busy(self) -> bool:
        return any(contact.down_at is not None and not contact.stuck for contact in self.each)

    @property
    def stuck(self) -> Button | None:
        return next((button for button in Button if self.each[button].stuck), None)

    def after(self, event: Event, now: float) -> tuple["Contacts", list[Gesture]]:
        """With the gestures that this event, or the time that has passed before it, completes."""
        if not self.busy and not isinstance(event, ButtonDown | ButtonUp):
            return self, []
        contacts = list(self.each)
        gestures = _age(contacts, now) + _owners_hold(contacts, now)
        if isinstance(event, ButtonDown):
            _close(contacts, event.button, now)
        elif isinstance(event, ButtonUp):
            gestures += _open(contacts, event.button, now)
        after = Contacts(tuple(contacts))
        return after, gestures if after.stuck is None else _work_around(after.stuck, gestures)


def stand_in(stuck: Button) -> Button:
    """The button whose long press does the work of a stuck one."""
    return Button.HOLD if stuck is Button.PASS else Button.PASS


def _working(contacts: list[Contact]) -> set[Button]:
    return {button for button in Button if contacts[button].closed and not contacts[button].stuck}


def _age(contacts: list[Contact], now: float) -> list[Gesture]:
    gestures = []
    for button, contact in zip(Button, contacts, strict=True):
        if contact.down_at is None or contact.stuck:
            continue
        held = now - contact.down_at
        if not contact.closed:
            if now - contact.up_at >= SETTLE:
                contacts[button] = Contact(up_at=contact.up_at)
                gestures += [] if contact.chorded else [Gesture(Stroke.PRESS, button, contact.down_at)]
        elif held >= STUCK:
            contacts[button] = replace(contact, stuck=True)
        elif not contact.chorded and held >= LONG + contact.holds * REPEAT:
            contacts[button] = replace(contact, holds=contact.holds + 1)
            gestures.append(Gesture(Stroke.REPEAT if contact.holds else Stroke.HOLD, button, contact.down_at))
    return gestures


def _owners_hold(contacts: list[Contact], now: float) -> list[Gesture]:
    if _working(contacts) != OWNER_BUTTONS:
        return []
    later = max(OWNER_BUTTONS, key=lambda button: contacts[button].down_at or 0.0)
    contact = contacts[later]
    if contact.down_at is None or now - contact.down_at < OWNER or contact.holds:
        return []
    contacts[later] = replace(contact, holds=1)
    return [Gesture(Stroke.OWNER, later, contact.down_at)]


def _close(contacts: list[Contact], button: Button, now: float) -> None:
    contact = contacts[button]
    if contact.down_at is not None:
        contacts[button] = replace(contact, up_at=float("-inf"))
    elif now - contact.up_at >= SETTLE:
        contacts[button] = Contact(down_at=now)
    if len(down := _working(contacts)) > 1:
        for other in down:
            contacts[other] = replace(contacts[other], chorded=True)


def _open(contacts: list[Contact], button: Button, now: float) -> list[Gesture]:
    contact = contacts[button]
    if contact.down_at is not None and now - contact.down_at < BOUNCE:
        contacts[button] = replace(contact, up_at=max(now, contact.down_at))
        return []
    contacts[button] = Contact(up_at=now)
    if contact.down_at is None or contact.chorded or now - contact.down_at > LEANT_ON:
        return []
    return [Gesture(Stroke.SLOW_PRESS if contact.holds else Stroke.PRESS, button, contact.down_at)]


def _work_around(stuck: Button, gestures: list[Gesture]) -> list[Gesture]:
    holds = {stand_in(stuck): (Stroke.PRESS, stuck)}
    if stuck is Button.END_TURN:
        holds[Button.HOLD] = (Stroke.HOLD, Button.END_TURN)
    kept = []
    for gesture in gestures:
        if gesture.button not in holds or gesture.stroke is Stroke.PRESS:
            kept.append(gesture)
        elif gesture.stroke is Stroke.HOLD:
            kept.append(Gesture(*holds[gesture.button], gesture.began))
    return kept


class Lockout(Value):
    """A press counts for the screen that the player saw, so a button whose meaning changes is locked."""

    meanings: tuple[object, ...] | None = None  # of each button, as last shown; None before the first view
    until: tuple[float, ...] = (float("-inf"),) * len(Button)

    def showing(self, meanings: tuple[object, ...], now: float) -> "Lockout":
        if meanings == self.meanings:
            return self
        lockout = replace(self, meanings=meanings)
        for button, before, after in zip(Button, self.meanings or meanings, meanings, strict=True):
            lockout = lockout if before == after else lockout.locking(button, now)
        return lockout

    def allows(self, press: Gesture) -> bool:
        """It goes by when the finger came down: that is when the player had made up their mind."""
        return press.began >= self.until[press.button]

    def locking(self, button: Button, now: float) -> "Lockout":
        """It ignores presses for `LOCKOUT` from now."""
        return replace(self, until=(*self.until[:button], now + LOCKOUT, *self.until[button + 1 :]))
