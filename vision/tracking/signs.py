"""Reading the signs of rest off the census and the history."""

from vision.tracking.census import Census
from vision.tracking.history import History
from vision.tracking.phases import HAND_REST, Signs
from vision.tracking.throws import fresh_throw

_A_DIE_OR_TWO, _A_TWITCH = 2.0, 0.5  # die faces
_SWAY, _PAN, _PAN_TIME = 0.1, 0.3, 0.3  # die edges that a camera moves, in so many seconds


def signs_of(census: Census, history: History) -> Signs:
    now = history.now
    dice = [spot for spot in census.in_view if spot.is_die]
    new = [spot for spot in dice if not spot.told]
    movements = [
        history.began,
        *(spot.since for spot in dice),
        *(spot.seen for spot in census.lost if spot.is_die),
        *(census.counted_at for _ in census.turning),
    ]
    travel = history.camera_travel(_PAN_TIME)
    return Signs(
        die_moved=now.time - max(movements),
        loose_thing_moved=history.seconds_since(lambda glimpse: glimpse.has_mover),
        hand_moved=history.seconds_since(lambda glimpse: glimpse.hand_moves),
        hand_in_view=bool(now.hand.any()),
        covered=any(spot.confirmed and now.touches(spot.place) for spot in census.missing),
        held=any(now.holds(spot.place) for spot in new),
        touched=any(now.touches(spot.place) for spot in new),
        thrown=bool(fresh_throw(new)),
        lingering=_arm_lingers(history, max(movements)),
        panning=travel > _PAN or (travel > _SWAY and now.has_thing_at_border),
    )


def _arm_lingers(history: History, rest: float) -> bool:
    """It has been over the tray since the dice stopped, and has neither settled nor come on to take them."""
    since_rest = [glimpse.hidden for glimpse in history.since(rest)]
    lately = [glimpse.hidden for glimpse in history.since(history.now.time - HAND_REST)]
    comes_on = history.now.hidden > min(since_rest) + _A_DIE_OR_TWO
    return min(since_rest) > _A_DIE_OR_TWO and not comes_on and max(lately) - min(lately) > _A_TWITCH
