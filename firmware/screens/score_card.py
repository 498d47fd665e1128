"""A score card: what each filled box holds, and what each open one would score."""

from collections.abc import Collection, Mapping

from firmware.screens.canvas import Canvas
from firmware.screens.theme import AMBER, FELT_DARK, GOLD, GREEN, NIGHT, PANEL, SOFT, WHITE, Box
from games.engine.sheet import Card, CardBox


def draw_card(
    canvas: Canvas,
    card: Card,
    box: Box,
    would: Mapping[str, int],
    selected: str | None = None,
    corrected: Collection[object] = (),
) -> None:
    """All by the boxes' names: what the dice `would` score, and the boxes whose throws were `corrected`."""
    tallest = max(map(len, card.columns))
    for column, place in zip(card.columns, box.columns(len(card.columns), gap=4), strict=True):
        for line, row in zip(column, place.rows(tallest), strict=False):
            icon = "pencil" if line.name in corrected else "tick"
            _draw_line(canvas, line, would.get(line.name), row, icon, line.name == selected != "")


def _draw_line(canvas: Canvas, line: CardBox, would: int | None, row: Box, icon: str, selected: bool) -> None:
    """A filled box is grey, with the icon. An open one is green, with a plus before what it would score."""
    filled, size = line.points is not None, min(17, row.height + 1)
    canvas.fill(row._replace(height=row.height - 1), GOLD if selected else PANEL if filled else FELT_DARK, 3)
    ink = NIGHT if selected else SOFT if filled else WHITE
    mark, words = row.inset(3).split_left(size - 2)
    if selected or (filled and line.name):
        colour = AMBER if icon == "pencil" else ink
        canvas.icon(icon if filled else "right", mark.centre - 1, mark.middle, size - 5, colour)
    label = f"{line.label} ({line.note})" if line.note else line.label
    figure = str(line.points) if filled else "" if would is None else f"+{would}"
    taken = canvas.label(figure, words, size, NIGHT if selected else GREEN if would else SOFT, "right")
    canvas.label(
        label, words._replace(width=words.width - taken - 3), size - 1, ink, smallest=10, bold=not filled
    )
