"""The dice that have frozen, and the points of the turn."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import faces
from firmware.screens.pictures.common import draw_figure, draw_slots, draw_throw, turn_in_view
from firmware.screens.theme import ICE, Box
from firmware.table.view import Mark, PlayScreen
from games.rules.frozen import Ice


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    ice: Ice = turn_in_view(screen)
    top, throw = box.split_top(box.height * 9 // 20)
    left, figure = top.split_left(top.width - 66)
    caption, rail = left.split_top(17)
    canvas.icon("snowflake", caption.x + 30, caption.y + 6, 13, ICE)
    canvas.label(f"{len(ice.frozen)} of 5 frozen", Box(caption.x + 40, caption.y, 100, 13), 12, ICE)
    draw_slots(canvas, faces(ice.frozen, Mark.FROZEN), 5, rail)
    draw_figure(canvas, "Turn", text.number(ice.points), figure)
    draw_throw(canvas, screen, throw)
