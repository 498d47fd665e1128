"""One picture for the display, and the few strokes that every screen is made of."""

from typing import Literal

from PIL import Image

from firmware.screens import shapes, text
from firmware.screens.theme import HEIGHT, NIGHT, WHITE, WIDTH, Box, Colour

Align = Literal["left", "centre", "right"]

SMALLEST_TEXT = 12


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)

    def stamp(self, mask: Image.Image, x: int, y: int, colour: Colour) -> None:
        self.image.paste(colour, (x, y), mask)

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        if box.width <= 0 or box.height <= 0:
            return
        if radius:
            self.stamp(shapes.rounded(box.width, box.height, radius), box.x, box.y, colour)
        else:
            self.image.paste(colour, (box.x, box.y, box.right, box.bottom))

    def outline(self, box: Box, colour: Colour, radius: int, thickness: int = 1) -> None:
        self.stamp(shapes.rounded(box.width, box.height, radius, thickness), box.x, box.y, colour)

    def icon(self, name: str, x: int, y: int, size: int, colour: Colour) -> None:
        """Centred on `x`, `y`."""
        self.stamp(shapes.icon(name, size), x - size // 2, y - size // 2, colour)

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
        self.stamp(text.mask(words, size, bold), x - text.MARGIN, box.middle - size, colour)
        for along, picture in text.pictures(words, size, bold):
            self.image.paste(picture, (x + along, box.middle - size // 2), picture)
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
