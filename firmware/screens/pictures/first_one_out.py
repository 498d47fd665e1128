"""How many dice each player holds, and how many have gone to the centre."""

from firmware.screens.canvas import Canvas
from firmware.screens.pictures.common import draw_count, draw_hands, draw_throw
from firmware.screens.theme import FELT_LINE, SOFT, Box
from firmware.table.view import PlayScreen
from games.rules.first_one_out import Hands


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    hands: Hands = screen.state.turn
    top, throw = box.split_top(33)
    *seats, centre = top.columns(len(hands.held) + 1, gap=2)
    draw_hands(canvas, screen.state, hands.held, seats)
    canvas.outline(centre, FELT_LINE, 4)
    name, number = centre.inset(1, 1).split_top(13)
    canvas.label("Centre" if name.width > 32 else "Mid", name, 12, SOFT, "centre", smallest=10, bold=False)
    draw_count(canvas, hands.centre, number, SOFT)
    draw_throw(canvas, screen, throw.split_top(1)[1])
