"""The screens that are diagrams: how fair the dice look, and what calibration found."""

from math import ceil

from PIL import Image, ImageDraw

from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_die
from firmware.screens.theme import AMBER, FELT, FELT_LINE, GOLD, LINE, PANEL, SOFT, WHITE, Box, Colour
from firmware.screens.widgets import draw_title
from firmware.table.view import FairnessScreen, Mark, ShownDie, TrayScreen
from vision.layout import Outline

FAIR = 1 / 6
WOOD: Colour = (128, 88, 50)


def draw_fairness(canvas: Canvas, screen: FairnessScreen, body: Box) -> None:
    rest = draw_title(canvas, screen.title, body).inset(6, 3)
    chart, words = rest.split_top(rest.height - 62)
    canvas.paragraph(screen.text, words, 16, bold=False)
    plot, labels = chart.split_top(chart.height - 24)
    axis, plot = plot.split_left(28)
    # Intervals after a few throws span everything; the scale follows the bars, and clips those.
    top = ceil(max([0.25, *(min(bar.high, bar.share + 0.2) for bar in screen.bars)]) * 10) / 10

    def level(share: float) -> int:
        return plot.bottom - round(plot.height * min(max(share, 0), top) / top)

    for face, (bar, column) in enumerate(zip(screen.bars, plot.columns(6), strict=False), 1):
        biased = not bar.low <= FAIR <= bar.high
        x, high, low = column.centre, level(bar.high), level(bar.low)
        canvas.fill(
            Box(x - 13, level(bar.share), 26, plot.bottom - level(bar.share)), AMBER if biased else FELT_LINE
        )
        canvas.fill(Box(x - 1, high, 2, low - high), WHITE)
        for end in (high, low):
            canvas.fill(Box(x - 5, end - 1, 10, 2), WHITE)
        draw_die(canvas, ShownDie(face), column.x + 1, labels.y + 4, 18)
        share = Box(column.x + 21, labels.y + 4, column.width - 21, 18)
        canvas.label(f"{bar.share:.0%}", share, 12, AMBER if biased else SOFT, smallest=9)
        if biased:
            canvas.icon("warning", x + 15, plot.y + 7, 13, AMBER)
    canvas.fill(Box(plot.x, plot.bottom, plot.width, 1), LINE)
    for x in range(plot.x, plot.right - 4, 8):
        canvas.fill(Box(x, level(FAIR), 4, 1), GOLD)
    canvas.label("fair", axis._replace(y=level(FAIR) - 8, height=16), 14, GOLD)


def draw_tray(canvas: Canvas, screen: TrayScreen, body: Box) -> None:
    rest = draw_title(canvas, screen.title, body).inset(6, 3)
    room, words = rest.split_top(rest.height - 44)
    canvas.paragraph(screen.text, words, 18)
    width = min(room.width, round(room.height * screen.aspect))
    height = round(width / screen.aspect)
    plan = Box(room.centre - width // 2, room.middle - height // 2, width, height)
    layout = screen.layout
    canvas.fill(plan, PANEL if layout.felt else FELT)
    for name, outline, colour in (("felt", layout.felt, FELT), ("rail", layout.rail, WOOD)):
        if outline:
            _draw_zone(canvas, name, outline, colour, plan)
    canvas.outline(plan, LINE, 0)
    for die in screen.dice:
        size = min(40, max(12, round(die.size * width)))
        x = min(max(round(die.x * width) - size // 2, 0), plan.width - size)
        y = min(max(round(die.y * width) - size // 2, 0), plan.height - size)
        shown = ShownDie(die.value, Mark.DOUBT if die.doubt else Mark.PLAIN)
        draw_die(canvas, shown, plan.x + x, plan.y + y, size)


def _draw_zone(canvas: Canvas, name: str, outline: Outline, colour: Colour, plan: Box) -> None:
    mask = Image.new("L", canvas.scaled(plan.width * 2, plan.height * 2))
    ImageDraw.Draw(mask).polygon([(x * mask.width, y * mask.width) for x, y in outline], fill=255)
    mask = mask.reduce(2)
    canvas.stamp(mask, plan.x, plan.y, colour)
    if bounds := mask.getbbox():
        left, top, right, bottom = (edge // canvas.scale for edge in bounds)
        canvas.label(
            name, Box(plan.x + (left + right) // 2 - 20, plan.y + top, 40, bottom - top), 13, SOFT, "centre"
        )
