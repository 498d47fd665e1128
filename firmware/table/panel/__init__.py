"""The three buttons: edges to gestures, and when a button is resting. It knows no game or screen."""

from dataclasses import dataclass, field

from firmware.table.panel.gestures import Contacts
from firmware.table.panel.rests import Rests


@dataclass(frozen=True)
class Buttons:
    contacts: Contacts = field(default_factory=Contacts)
    rests: Rests = field(default_factory=Rests)
    hold_used: bool = False  # the last long press did something, so letting go is no press
