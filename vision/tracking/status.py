"""What the tracker is doing, and why."""

from enum import StrEnum
from typing import NamedTuple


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
