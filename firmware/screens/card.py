"""A score card: what each filled box holds, and what each open one would score."""

from firmware.screens.canvas import Canvas
from firmware.screens.theme import FELT_DARK, GOLD, GREEN, NIGHT, PANEL, SOFT, WHITE, Box, Colour
from firmware.table.view import PlayScreen
from games import Kind
from games.engine.card import Card, CardBox

FADED: Colour = (128, 142, 154)


def draw_card(canvas: Canvas, card: Card, screen: PlayScreen, box: Box) -> None:
    state = screen.state
    would = {option.move.name: option.points for option in state.options if option.kind is Kind.BOX}
    just_filled = state.last.move.name if state.last and state.last.ended_turn else None
    tallest = max(map(len, card.columns))
    for column, place in zip(card.columns, box.columns(len(card.columns), gap=4), strict=True):
        for line, row in zip(column, place.rows(tallest), strict=False):
            selected = screen.choice is not None and screen.choice.label == line.label
            _draw_line(canvas, line, would.get(line.name), row, selected or line.name == just_filled != "")


def _draw_line(canvas: Canvas, line: CardBox, would: int | None, row: Box, marked: bool) -> None:
    """A filled box is dark and ticked. An open one is green, with a plus before what it would score."""
    filled = line.points is not None
    canvas.fill(row._replace(height=row.height - 1), GOLD if marked else PANEL if filled else FELT_DARK, 3)
    ink = NIGHT if marked else FADED if filled else WHITE
    mark, words = row.inset(3).split_left(11)
    if marked or (filled and line.name):
        canvas.icon("tick" if filled else "right", mark.x + 4, mark.middle, 8, ink)
    label = f"{line.label} ({line.note})" if line.note else line.label
    size = min(14, row.height)
    figure = str(line.points) if filled else "" if would is None else f"+{would}"
    taken = canvas.label(figure, words, size, NIGHT if marked else GREEN if would else SOFT, "right")
    canvas.label(
        label, words._replace(width=words.width - taken - 3), size - 1, ink, smallest=10, bold=not filled
    )
