"""Whether the tray is at rest, and if not, why."""

import numpy as np

from vision.arrays import Array
from vision.tracking.grid import at, gaps, inside, near
from vision.tracking.history import History
from vision.tracking.limits import HAND_REST, LINGER, NUDGE, REACH, REST, SAME_PLACE
from vision.tracking.motion import HELD, RESTING
from vision.tracking.status import TrackingPhase, TrackingStatus


def reason_to_wait(
    history: History, lying: Array, changed_at: float, may_be_thrown: bool
) -> TrackingStatus | None:
    """`lying` is where the dice of the last scene are, and `changed_at` when the picture last changed."""
    now = history.now
    if now.time - history.tumbled_at < REST:
        return TrackingStatus(TrackingPhase.ROLLING, "a die is rolling")
    resting = history.in_tray(now.places(RESTING))
    if at(now.covered, lying[gaps(lying, resting) > SAME_PLACE]).any():
        return TrackingStatus(TrackingPhase.HANDLING, "a hand covers a die")
    if may_be_thrown and len(new := resting[gaps(resting, lying) > SAME_PLACE]):
        # The hand is often on its way back before a throw has been read, so only one that never left counts.
        hiding = inside(history.unseen & history.tray, NUDGE)
        is_recent = now.time - max(history.tumbled_at, history.cup_at) < LINGER
        may_hide = is_recent and near(hiding, np.vstack([new, history.unread(lying)]), REACH + NUDGE).any()
        return TrackingStatus(TrackingPhase.HANDLING, "a hand may hide a die") if may_hide else None
    if len(history.in_tray(now.places(HELD))) and now.time - changed_at < LINGER:
        return TrackingStatus(TrackingPhase.HANDLING, "a die is in a hand")
    if now.time - history.hand_at < REST and now.time - changed_at < HAND_REST:
        return TrackingStatus(TrackingPhase.HANDLING, "a hand is moving")
    return None
