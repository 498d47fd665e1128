"""Whether to wait or to speak, and why."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

# Seconds.
REST = 0.09  # for which thrown dice must lie still
_HAND_GONE, HAND_REST = 0.15, 0.5  # after a hand has left, or has stopped in view
_LONGEST_LINGER = 1.0
_MOST_RESTLESS = 2.0  # after which movement that is no die stops holding up the dice that lie still


class TrackingPhase(StrEnum):
    BLIND = "blind"
    ROLLING = "rolling"
    HANDLING = "handling"
    READING = "reading"
    TELLING = "telling"
    RESTING = "resting"


class TrackingStatus(NamedTuple):
    phase: TrackingPhase
    reason: str


@dataclass(frozen=True)
class Signs:
    """Numbers are seconds since a thing last happened."""

    die_moved: float
    loose_thing_moved: float
    hand_moved: float
    hand_in_view: bool = False
    covered: bool = False  # a hand hides a die
    held: bool = False  # a die is in a hand
    touched: bool = False  # a hand is beside a die
    thrown: bool = False  # some dice have tumbled since the last scene
    lingering: bool = False  # an arm has yet to show what is under it
    panning: bool = False  # more of the table is coming into view


def reason_to_wait(signs: Signs) -> TrackingStatus | None:
    """None when the tray is at rest."""
    if signs.covered:
        return TrackingStatus(TrackingPhase.HANDLING, "a hand covers a die")
    # No hand holds or handles dice that tumbled and have lain so still: it may be only a shadow.
    let_alone = signs.thrown and signs.die_moved > HAND_REST
    if signs.held and not let_alone:
        return TrackingStatus(TrackingPhase.HANDLING, "a die is in a hand")
    if signs.loose_thing_moved < REST and not (signs.thrown and signs.die_moved > _MOST_RESTLESS):
        return TrackingStatus(TrackingPhase.ROLLING, "something loose is moving")
    if signs.die_moved < REST:
        return TrackingStatus(TrackingPhase.ROLLING, "a die has only just moved")
    if signs.thrown and signs.lingering and signs.die_moved < _LONGEST_LINGER:
        return TrackingStatus(TrackingPhase.HANDLING, "a hand may hide a die")
    if signs.thrown and signs.panning and signs.die_moved < _LONGEST_LINGER:
        return TrackingStatus(TrackingPhase.ROLLING, "the camera may be following a die")
    # The hand is often on its way back before a throw has been read: only a hand at the dice holds it up.
    in_the_way = (signs.touched or not signs.thrown) and not let_alone
    if in_the_way and signs.hand_moved < (HAND_REST if signs.hand_in_view else _HAND_GONE):
        return TrackingStatus(TrackingPhase.HANDLING, "a hand is moving")
    return None
