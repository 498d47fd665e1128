"""The nine numbers: open, about to be shut, or shut."""

from firmware.screens.canvas import Canvas
from firmware.screens.pictures.common import draw_figure, draw_throw, turn_in_view
from firmware.screens.theme import FELT_LINE, GOLD, NIGHT, WHITE, Box
from firmware.table.view import PlayScreen
from games.rules.shut_the_box import NUMBERS, Tiles


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    tiles: Tiles = turn_in_view(screen)
    shutting = screen.choice.option.move.values if screen.choice else ()
    row, rest = box.split_top(box.height * 9 // 20)
    for number, place in zip(NUMBERS, row.columns(len(NUMBERS), gap=3), strict=True):
        # A tile that is being shut has dropped half way, so that colour is not the only sign.
        dropped = place.split_top(place.height // 3)[1]
        if number in shutting or number in tiles.open:
            tile = dropped if number in shutting else place
            canvas.fill(tile, GOLD if number in shutting else WHITE, 4)
            canvas.label(str(number), tile, min(26, tile.height), NIGHT, "centre")
        else:
            canvas.outline(place.split_top(place.height - 10)[1], FELT_LINE, 3)
    throw, figure = rest.split_top(3)[1].split_left(rest.width - 70)
    draw_throw(canvas, screen, throw)
    draw_figure(canvas, "Still open", str(sum(tiles.open)), figure.inset(0, 1), WHITE)
