"""Ship, captain and crew as they come aboard, the cargo, and the throws that are left."""

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_die
from firmware.screens.pictures.common import draw_figure, draw_lamp, draw_throw, finished_turn
from firmware.screens.theme import FELT_DARK, FELT_LINE, GOLD, SOFT, WHITE, Box
from firmware.table.view import Mark, PlayScreen, ShownDie
from games.rules.cargo import NEEDED, THROWS, TITLES, Voyage

ICONS = ("ship", "wheel", "anchor")


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    # Not the preview, which has already given up the cargo that the player is choosing about.
    voyage: Voyage = finished_turn(screen) or screen.state.turn
    top, rest = box.split_top(40)
    *berths, hold = top.columns(4, gap=3)
    for i, berth in enumerate(berths):
        aboard = i < voyage.won
        canvas.fill(berth, FELT_DARK, 5)
        canvas.label(
            TITLES[i].title(), berth.split_top(15)[0], 12, WHITE if aboard else SOFT, "centre", bold=aboard
        )
        canvas.icon(ICONS[i], berth.x + 13, berth.y + 26, 19, GOLD if aboard else FELT_LINE)
        die = ShownDie(NEEDED[i], Mark.PLAIN if aboard else Mark.EMPTY)
        draw_die(canvas, die, berth.x + 26, berth.y + 16, 21)
    hold = hold.split_top(1)[1]
    if voyage.cargo:
        draw_figure(canvas, "Cargo", str(sum(voyage.cargo)) + "+?" * (not voyage.choosing), hold)
    else:
        draw_figure(canvas, "Throws", str(voyage.throws_left), hold, WHITE)
    throw, lamps = rest.split_left(rest.width - 14)
    draw_throw(canvas, screen, throw.split_top(2)[1])
    for i in range(THROWS):
        draw_lamp(canvas, lamps.x + 4, lamps.middle - 17 + 13 * i, i >= THROWS - voyage.throws_left)
