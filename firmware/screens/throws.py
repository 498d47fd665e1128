"""A throw outside any game: its dice and their total, with the last few beside it."""

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice, faces
from firmware.screens.headlines import LARGE
from firmware.screens.theme import AMBER, FELT, GOLD, NIGHT, PANEL, WHITE, Box
from firmware.screens.widgets import shown_faces
from firmware.table.view import ThrowScreen

EARLIER_WIDTH = 96
MOST_EARLIER = 5


def draw_throw(canvas: Canvas, screen: ThrowScreen, body: Box) -> None:
    throw, earlier = body.split_left(body.width - EARLIER_WIDTH * bool(screen.earlier))
    throw = throw._replace(width=throw.width - 2 * bool(screen.earlier))
    canvas.fill(throw, FELT, 6)
    dice, total = throw.split_top(throw.height - 84)
    draw_dice(canvas, shown_faces(screen.dice), dice.inset(6, 6), largest=64)
    if screen.problem:
        canvas.fill(total, AMBER, 6)
        canvas.paragraph(screen.problem, total.inset(4), LARGE, NIGHT)
    else:
        canvas.label(str(sum(die.value or 0 for die in screen.dice)), total, 88, GOLD, "centre")
    for values, row in zip(screen.earlier, earlier.rows(MOST_EARLIER, gap=2), strict=False):
        canvas.fill(row, PANEL, 4)
        small, figure = row.inset(2, 2).split_left(row.width - 44)
        draw_dice(canvas, faces(values), small, largest=20)
        canvas.label(str(sum(values)), figure, LARGE, WHITE, "right", smallest=16)
