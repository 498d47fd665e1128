"""Reading the signs of rest off the census and the history."""

from vision.tracking.census import Census
from vision.tracking.history import History
from vision.tracking.phases import Signs
from vision.tracking.throws import fresh_throw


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
    return Signs(
        die_moved=now.time - max(movements),
        loose_thing_moved=history.seconds_since(lambda glimpse: glimpse.has_mover),
        hand_moved=history.seconds_since(lambda glimpse: glimpse.hand_moves),
        hand_in_view=bool(now.hand.any()),
        covered=any(spot.confirmed and now.touches(spot.place) for spot in census.missing),
        held=any(now.holds(spot.place) for spot in new),
        touched=any(now.touches(spot.place) for spot in new),
        thrown=bool(fresh_throw(new)),
    )
