"""The plus row and the minus row, and what they come to."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import faces
from firmware.screens.pictures.common import draw_figure, draw_slots, draw_throw, turn_in_view
from firmware.screens.theme import GREEN, RED, Box
from firmware.table.view import PlayScreen
from games.rules.plus_minus import Rows


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    rows: Rows = turn_in_view(screen)
    top, throw = box.split_top(box.height * 13 // 25)
    both, figure = top.split_left(120)
    plus, minus = both.rows(2, gap=2)
    for sign, colour, dice, slots, row in (
        ("+", GREEN, rows.plus, 3, plus),
        ("−", RED, rows.minus, 2, minus),
    ):
        mark, rest = row.split_left(30)
        canvas.label(sign, mark, 28, colour, "centre")
        draw_slots(canvas, faces(dice), slots, rest._replace(width=slots * (row.height + 3)))
    draw_figure(canvas, "So far" if rows.to_throw else "Turn", text.number(rows.points), figure.inset(0, 2))
    draw_throw(canvas, screen, throw)
