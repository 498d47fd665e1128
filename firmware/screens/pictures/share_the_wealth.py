"""The pot, the dice that built it, and who passed it on."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import faces
from firmware.screens.pictures.common import draw_figure, draw_slots, draw_throw, finished_turn
from firmware.screens.theme import GOLD, RED, SOFT, Box, seat_colour
from firmware.table.view import PlayScreen, ScreenTone
from games.rules.share_the_wealth import Pot


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    pot: Pot = screen.preview.turn
    top, throw = box.split_top(box.height * 9 // 20)
    figure, right = top.split_left(88)
    caption, rail = right.split_left(4)[1].split_top(15)
    finished: Pot | None = finished_turn(screen)
    if finished and finished.points and not pot.points:
        draw_figure(canvas, "Pot lost", text.number(finished.points), figure, RED)
        canvas.fill(Box(figure.x + 12, figure.middle + 6, figure.width - 24, 2), RED)
    else:
        draw_figure(canvas, "Pot", text.number(pot.points), figure, GOLD)
    if pot.passer is None:
        canvas.label("Kept", caption, 12, SOFT, "centre", bold=False)
    else:
        passer = f"Passed by {screen.state.players[pot.passer]}"
        canvas.label(passer, caption, 13, seat_colour(pot.passer), "centre", smallest=11)
    draw_slots(canvas, faces(pot.kept), 5, rail)
    if pot.passer is not None and not pot.started and screen.tone is not ScreenTone.DOUBT:
        draw_slots(canvas, [], pot.to_throw, throw.inset(0, 5))
    else:
        draw_throw(canvas, screen, throw)
