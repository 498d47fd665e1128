"""The throws in a camera's frames, with no game to judge them."""

from typing import NamedTuple

from vision.scene import Arrival, Scene


class Throw(NamedTuple):
    dice: list[int]  # that were, or may have been, thrown
    doubt: str | None

    def __str__(self) -> str:
        return (" ".join(map(str, self.dice)) or "?") + (f"  (unsure. {self.doubt})" if self.doubt else "")


def throw_in(scene: Scene) -> Throw | None:
    """None if there was surely no throw."""
    unknown = [die for die in scene.dice if die.arrival is Arrival.UNKNOWN]
    if scene.blind or not (scene.thrown or unknown or scene.unexplained or scene.missed_throw):
        return None
    doubt = "The dice were gone before they were read" if scene.missed_throw else None
    if unknown:
        doubt = "Some of them may have been set down" if scene.thrown else "They may have been set down"
    return Throw(sorted(die.value for die in (*scene.thrown, *unknown)), scene.problem or doubt)
