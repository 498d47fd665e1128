"""The display's size and colours."""

from typing import NamedTuple

Colour = tuple[int, int, int]

WIDTH, HEIGHT = 320, 240

NIGHT: Colour = (12, 17, 22)
PANEL: Colour = (30, 39, 48)
LINE: Colour = (74, 88, 101)
FELT: Colour = (15, 66, 48)
FELT_DARK: Colour = (9, 45, 33)
FELT_LINE: Colour = (88, 150, 122)
WHITE: Colour = (250, 248, 240)
SOFT: Colour = (184, 197, 207)
GOLD: Colour = (255, 205, 70)
GREEN: Colour = (110, 226, 150)
AMBER: Colour = (255, 170, 40)
RED: Colour = (255, 125, 112)
DARK_RED: Colour = (122, 26, 26)
ICE: Colour = (160, 218, 255)

# All light enough to carry dark text.
SEATS: tuple[Colour, ...] = (
    (255, 125, 112),
    (112, 184, 255),
    (110, 226, 150),
    (255, 205, 70),
    (205, 160, 255),
    (255, 165, 80),
    (90, 220, 220),
    (255, 160, 205),
)


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> int:
        return self.x + self.width // 2

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split_top(self, height: int) -> tuple["Box", "Box"]:
        """The top `height` pixels, and the rest."""
        return self._replace(height=height), self._replace(y=self.y + height, height=self.height - height)

    def split_left(self, width: int) -> tuple["Box", "Box"]:
        """The left `width` pixels, and the rest."""
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)

    def columns(self, count: int, gap: int = 0) -> list["Box"]:
        width = (self.width - gap * (count - 1)) // count
        return [self._replace(x=self.x + i * (width + gap), width=width) for i in range(count)]

    def rows(self, count: int, gap: int = 0) -> list["Box"]:
        height = (self.height - gap * (count - 1)) // count
        return [self._replace(y=self.y + i * (height + gap), height=height) for i in range(count)]
