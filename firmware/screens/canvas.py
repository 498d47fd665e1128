"""One picture for the display, and the few strokes that every screen is made of."""

from typing import Literal

from PIL import Image

from firmware.screens import shapes, text
from firmware.screens.theme import HEIGHT, NIGHT, WHITE, WIDTH, Box, Colour

Align = Literal["left", "centre", "right"]

SMALLEST_TEXT = 12


class Canvas:
    """Places and sizes are in the display's pixels. Each is `scale` of the picture's, for a large screen."""

    def __init__(self, scale: int = 1) -> None:
        self.scale = scale
        self.image = Image.new("RGB", (WIDTH * scale, HEIGHT * scale), NIGHT)

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        """The mask is made at the canvas's scale, and so are the picture and the mask for `paste`."""
        self.image.paste(colour, self.scaled(x, y), mask)

    def paste(self, picture: Image.Image, x: int, y: int, mask: Image.Image | None = None) -> None:
        self.image.paste(picture, self.scaled(x, y), mask)

    def scaled(self, x: int, y: int) -> tuple[int, int]:
        return x * self.scale, y * self.scale

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        if box.width <= 0 or box.height <= 0:
            return
        if radius:
            self.stamp(
                shapes.rounded(*self.scaled(box.width, box.height), radius * self.scale), box.x, box.y, colour
            )
        else:
            self.image.paste(colour, self.scaled(box.x, box.y) + self.scaled(box.right, box.bottom))

    def outline(self, box: Box, colour: Colour, radius: int) -> None:
        mask = shapes.rounded(*self.scaled(box.width, box.height), radius * self.scale, self.scale)
        self.stamp(mask, box.x, box.y, colour)

    def icon(self, name: str, x: int, y: int, size: int, colour: Colour) -> None:
        """Centred on `x`, `y`."""
        self.stamp(shapes.icon(name, size * self.scale), x - size // 2, y - size // 2, colour)

    def label(
        self,
        words: str,
        box: Box,
        size: int,
        colour: Colour = WHITE,
        align: Align = "left",
        *,
        smallest: int = SMALLEST_TEXT,
        bold: bool = True,
    ) -> int:
        """One line, half way down `box`, shrunk or cut to its width. Returns the width that it took."""
        if not words or box.width <= 0:
            return 0
        words, size = text.fit(words, box.width, size, min(size, smallest), bold)
        width = text.measure(words, size, bold)
        x = {"left": box.x, "centre": box.centre - width // 2, "right": box.right - width}[align]
        self.stamp(text.mask(words, size, bold, self.scale), x - text.MARGIN, box.middle - size, colour)
        for along, picture in text.pictures(words, size, bold, self.scale):
            self.paste(picture, x + along, box.middle - size // 2, picture)
        return width

    def paragraph(
        self,
        words: str,
        box: Box,
        size: int,
        colour: Colour = WHITE,
        align: Align = "centre",
        *,
        bold: bool = True,
        from_top: bool = False,
    ) -> None:
        """Wrapped text, as large as fits `box` up to `size`."""
        lines, size = text.fit_lines(words, box.width, box.height, size, SMALLEST_TEXT, bold)
        step = text.leading(size)
        top = box.y if from_top else box.middle - step * len(lines) // 2
        for i, line in enumerate(lines):
            self.label(line, Box(box.x, top + i * step, box.width, step), size, colour, align, bold=bold)
