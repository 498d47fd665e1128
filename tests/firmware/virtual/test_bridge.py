"""What the page is sent about the tray and the display."""

import numpy as np

from firmware.virtual.bridge import marks_of
from vision.scene import Arrival, Place, Scene, TrackedDie


def test_an_unexplained_place_is_marked_as_a_doubt():
    die = TrackedDie(5, 50, 20, 10, id=1, arrival=Arrival.THROWN)
    scene = Scene((die,), problem="Something may be a die", unexplained=(Place(100, 50, 20),))
    assert marks_of(scene, np.zeros((100, 200, 3))) == [
        {"value": 5, "x": 0.25, "y": 0.2, "size": 0.05, "kind": "thrown"},
        {"value": 0, "x": 0.5, "y": 0.5, "size": 0.1, "kind": "doubt"},
    ]
