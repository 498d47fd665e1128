"""What the games' pictures have in common."""

from collections.abc import Sequence
from typing import Any

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice
from firmware.screens.theme import FELT_DARK, FELT_LINE, GOLD, NIGHT, SOFT, WHITE, Box, Colour, seat_colour
from firmware.screens.widgets import short_name
from firmware.table.view import PlayScreen, ShownDie
from games import State


def finished_turn(screen: PlayScreen) -> Any:
    """The turn that has just ended, which stays in view beside its last throw; else None."""
    last, on_show = screen.state.last, screen.dice and not screen.unscored
    return last.turn if last and last.ended_turn and last.move.verb != "leave" and on_show else None


def turn_in_view(screen: PlayScreen) -> Any:
    finished = finished_turn(screen)
    return screen.preview.turn if finished is None else finished


def draw_throw(canvas: Canvas, screen: PlayScreen, box: Box, largest: int = 42) -> list[Box]:
    """The dice as read, or an outline for each that is to come. Returns where each went."""
    due = next((option.throws for option in screen.state.options if option.needs_dice), 0)
    return draw_dice(canvas, screen.dice or [ShownDie(None)] * due, box.inset(0, 3), largest)


def draw_slots(canvas: Canvas, dice: Sequence[ShownDie], slots: int, box: Box) -> None:
    draw_dice(canvas, [*dice, *[ShownDie(None)] * (slots - len(dice))], box, largest=box.height)


def draw_lamp(canvas: Canvas, x: int, y: int, lit: bool) -> None:
    """For a throw that is left, or has been used."""
    if lit:
        canvas.fill(Box(x, y, 10, 10), WHITE, 5)
    else:
        canvas.outline(Box(x, y, 10, 10), FELT_LINE, 5)


def draw_figure(canvas: Canvas, caption: str, figure: str, box: Box, colour: Colour = GOLD) -> None:
    """A large number under a small word."""
    top, bottom = box.split_top(13)
    canvas.label(caption, top, 12, SOFT, "centre", smallest=10, bold=False)
    canvas.label(figure, bottom, min(30, bottom.height + 3), colour, "centre")


def draw_hands(canvas: Canvas, state: State, held: Sequence[int], places: Sequence[Box]) -> None:
    """How many dice each seat holds."""
    for seat, (count, box) in enumerate(zip(held, places, strict=False)):
        playing = seat == state.seat
        canvas.fill(box, seat_colour(seat) if playing else FELT_DARK, 4)
        name, number = box.inset(2, 1).split_top(13)
        words = short_name(state.players[seat], name.width, 10)
        canvas.label(words, name, 12, NIGHT if playing else seat_colour(seat), "centre", smallest=10)
        draw_count(canvas, count, number, NIGHT if playing else WHITE)


def draw_count(canvas: Canvas, count: int, box: Box, colour: Colour) -> None:
    """A number of dice: a square for each if there is room, or else one square and the figure."""
    if 0 < count <= 5 and box.width >= 60:
        for i in range(count):
            canvas.fill(Box(box.centre - 6 * count + 12 * i + 1, box.middle - 5, 10, 10), colour, 2)
    elif count < 10 or box.width > 30:
        canvas.fill(Box(box.centre - (10 if count < 10 else 15), box.middle - 4, 8, 8), colour, 2)
        canvas.label(str(count), box._replace(x=box.centre - 5 * (count > 9)), 17, colour)
    else:
        canvas.label(str(count), box, 17, colour, "centre")
