"""For a game with no picture of its own: the throw, the rail, and the turn so far in the game's words."""

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice, faces
from firmware.screens.pictures.common import draw_throw
from firmware.screens.theme import GOLD, Box
from firmware.table.view import PlayScreen


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    status, rest = box.split_top(22)
    canvas.label(screen.preview.status, status, 19, GOLD, "centre")
    if aside := screen.preview.tray.rail:
        rail, rest = rest.split_top(22)
        draw_dice(canvas, faces(aside), rail, largest=20)
    draw_throw(canvas, screen, rest)
