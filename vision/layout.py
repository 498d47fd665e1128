"""Where felt and rail lie in the camera's picture."""

from dataclasses import dataclass

from vision.scene import Zone

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Outline = tuple[Point, ...]
Tilt = tuple[float, float, float, float]  # x and y of a die in picture widths, and its `tilt`


@dataclass(frozen=True)
class Layout:
    """Lengths are fractions of the picture's width, so a layout holds at any resolution.

    The default is a camera over a plain table: dice of any size, all felt and no rail.
    """

    die_size: float | None = None  # the edge of a top face on the felt
    felt: Outline | None = None
    rail: Outline | None = None
    tilts: tuple[Tilt, ...] = ()  # of dice that lay flat

    def bounds(self, width: int) -> Box | None:
        """Felt and rail in the pixels of a picture so wide, or None if the felt has no end."""
        if self.felt is None:
            return None
        xs, ys = zip(*self.felt, *self.rail or (), strict=True)
        margin = (self.die_size or 0) / 4
        return (
            (min(xs) - margin) * width,
            (min(ys) - margin) * width,
            (max(xs) + margin) * width,
            (max(ys) + margin) * width,
        )

    def zone_at(self, x: float, y: float) -> Zone | None:
        """The zone of a top face centred here, or None outside the tray."""
        if self.rail is not None and _contains(self.rail, x, y):
            return Zone.RAIL
        if self.felt is None or _contains(self.felt, x, y):
            return Zone.FELT
        return None


def _contains(outline: Outline, x: float, y: float) -> bool:
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in zip(outline, outline[1:] + outline[:1], strict=True)
    )
    return crossings % 2 == 1
