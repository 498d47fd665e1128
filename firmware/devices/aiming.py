"""What a page shows of the camera's work: rings round the dice, and advice on aiming."""

import statistics

from hardware.camera import Picture
from vision.scene import Arrival, Die, Place, Scene

# A die's edge, as shares of the picture's longer side. In the kit it is 1/28.
SMALLEST, LARGEST = 1 / 50, 1 / 9


def marks_of(scene: Scene, picture: Picture) -> list[dict[str, object]]:
    """The dice as they were read, and the places that may be dice, in fractions of the picture."""
    height, width = picture.shape[:2]

    def mark(at: Die | Place, value: int, kind: str) -> dict[str, object]:
        x, y, size = float(at.x / width), float(at.y / height), float(at.size / width)
        return {"value": int(value), "x": x, "y": y, "size": size, "kind": kind}

    return [
        mark(die, die.value, "doubt" if die.doubt else "thrown" if die.arrival is Arrival.THROWN else "lying")
        for die in scene.dice
    ] + [mark(place, 0, "doubt") for place in scene.unexplained]


def advice_on(scene: Scene, picture: Picture) -> str:
    """The first thing to put right, or nothing."""
    height, width = picture.shape[:2]
    if scene.dice and not scene.blind:
        size = statistics.median(die.size for die in scene.dice) / max(width, height)
        if size < SMALLEST:
            return "The dice look small: bring the phone closer"
        if size > LARGEST:
            return "The dice look large: lift the phone higher"
        if any(min(die.x, die.y, width - die.x, height - die.y) < 0.6 * die.size for die in scene.dice):
            return "A die is at the edge: get the whole tray in the picture"
    return scene.problem or ""
