"""The five dice, and a lamp for each throw that is left. It stands above the card."""

from firmware.screens.canvas import Canvas
from firmware.screens.dice import faces
from firmware.screens.pictures.common import draw_lamp, draw_slots, draw_throw, turn_in_view
from firmware.screens.theme import Box
from firmware.table.view import PlayScreen, ScreenTone
from games.rules.thirteen_boxes import THROWS, BoxTurn


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    hand: BoxTurn = turn_in_view(screen)
    dice, lamps = box.split_left(box.width - 14 * THROWS)
    if screen.choice or (screen.tone is ScreenTone.DOUBT and screen.dice):
        draw_throw(canvas, screen, dice.inset(0, -2)._replace(y=dice.y - 3))
    else:
        draw_slots(canvas, faces(hand.dice), 5, dice.inset(0, 1))
    for at, place in enumerate(lamps.columns(THROWS)):
        draw_lamp(canvas, place.x + 3, place.middle - 5, at < hand.throws_left)
