"""The column of scores beside the game. Players keep their places in it."""

from collections.abc import Sequence

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.theme import NIGHT, PANEL, SOFT, WHITE, Box, Colour, seat_colour
from firmware.screens.widgets import short_name
from games import State

TALLEST = 66


def draw_scores(canvas: Canvas, state: State, box: Box, levels: Sequence[str] = ()) -> None:
    """`levels` has the house's level by seat, which is shown where there is room."""
    count = len(state.players)
    gap = 2 if count <= 5 else 1
    rows = box._replace(height=min(box.height, (TALLEST + gap) * count)).rows(count, gap)
    # Side by side, name and score can both be larger, as long as the score is short.
    long_scores = any(len(text.number(score)) > 2 for score in state.scores)
    stacked = rows[0].height >= (30 if long_scores else 38)
    for seat, row in enumerate(rows):
        ink = NIGHT if seat == state.seat else SOFT if seat in state.gone else WHITE
        canvas.fill(row, seat_colour(seat) if seat == state.seat else PANEL, 4)
        if seat == state.seat:
            canvas.icon("right", row.x + 4, row.middle, 9, NIGHT)
        elif seat not in state.gone:
            canvas.fill(Box(row.x + 2, row.y + 2, 4, row.height - 4), seat_colour(seat), 2)
        score = _figure(state, seat)
        line = Box(row.x + 10, row.y, row.width - 13, row.height)
        if stacked:
            _draw_stacked(canvas, state.players[seat], levels[seat] if levels else "", score, line, ink)
        else:
            _draw_inline(canvas, state.players[seat], score, line, ink)


def _figure(state: State, seat: int) -> str:
    standing = state.standing(seat)
    return "left" if seat in state.gone else standing.figure if standing else text.number(state.scores[seat])


def _draw_stacked(canvas: Canvas, name: str, level: str, score: str, box: Box, ink: Colour) -> None:
    top, bottom = box.inset(0, 1).split_top(box.height * 2 // 5 + 1)
    canvas.label(name, top, min(18, top.height), ink)
    taken = canvas.label(score, bottom, min(34, bottom.height + 3), ink, "right")
    if text.measure(level, 12, bold=False) <= bottom.width - taken - 3:
        canvas.label(level, bottom, 12, ink, bold=False)


def _draw_inline(canvas: Canvas, name: str, score: str, box: Box, ink: Colour) -> None:
    small = min(14, box.height + 1)
    roomy = box.height > 22 and len(score) < 4
    taken = canvas.label(score, box, min(21, box.height - 5) if roomy else small, ink, "right")
    line = box._replace(width=box.width - taken - 6)
    canvas.label(short_name(name, line.width, 12), line, 16 if roomy else small, ink)
