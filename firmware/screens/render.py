"""The whole picture: a screen, any warning, and what the buttons do."""

from collections.abc import Callable
from typing import Any

from PIL import Image

from firmware.screens import charts, pages, play, results, throws
from firmware.screens.canvas import Canvas
from firmware.screens.pictures import picture_for
from firmware.screens.theme import AMBER, HEIGHT, LINE, NIGHT, PANEL, SOFT, WHITE, WIDTH, Box
from firmware.table import view
from firmware.table.view import ButtonLabel, DisplayContent, View
from games import GAMES

BUTTON_NAMES = ("HOLD", "PASS", "END TURN")
BUTTONS = Box(0, HEIGHT - 32, WIDTH, 32)
WARNING_HEIGHT = 16

SCREENS: dict[type, Callable[[Canvas, Any, Box], None]] = {
    view.IdleScreen: pages.draw_idle,
    view.OfferScreen: pages.draw_offer,
    view.ThrowScreen: throws.draw_throw,
    view.MenuScreen: pages.draw_menu,
    view.TextScreen: pages.draw_text,
    view.DiceScreen: pages.draw_question,
    view.LogoScreen: pages.draw_logo,
    view.PlayScreen: play.draw_play,
    view.SheetScreen: results.draw_sheet,
    view.PastThrowScreen: throws.draw_past_throw,
    view.WinnerScreen: results.draw_winner,
    view.FairnessScreen: charts.draw_fairness,
    view.TrayScreen: charts.draw_tray,
}


def draw(shown: View, scale: int = 1) -> Image.Image:
    """A new RGB picture, `scale` times the display's size. For one thread only: the fonts are shared."""
    display = shown.display
    canvas = Canvas(scale)
    body = Box(0, 0, WIDTH, BUTTONS.y - 2)
    if display.warning:
        body, strip = body.split_top(body.height - WARNING_HEIGHT)
        _draw_warning(canvas, display.warning, strip)
    SCREENS[type(display.screen)](canvas, display.screen, body)
    for name, label, box in zip(BUTTON_NAMES, display.buttons, BUTTONS.columns(3, gap=4), strict=True):
        _draw_button(canvas, name, label, box)
    return canvas.image


def warm_up() -> None:
    """Loads the fonts and the usual sprites, so that the first press is as quick as the rest."""
    for game in GAMES.values():
        picture_for(game)
    dice = tuple(view.ShownDie(value) for value in range(1, 6))
    screen = view.DiceScreen("dicetray", dice, "Throw the dice")
    draw(View(DisplayContent(screen, (ButtonLabel("Play", "Menu"),) * 3)))


def _draw_warning(canvas: Canvas, warning: str, box: Box) -> None:
    canvas.fill(box, AMBER)
    canvas.icon("warning", box.x + 11, box.middle, 13, NIGHT)
    canvas.label(warning, box.split_left(22)[1].inset(1), 13, NIGHT, smallest=11)


def _draw_button(canvas: Canvas, name: str, label: ButtonLabel, box: Box) -> None:
    """A lit button is a solid tab, and one that does nothing is hollow."""
    tab = box._replace(height=box.height + 8)  # its lower corners are off the display
    small_print = f"long press: {label.hold.lower()}" if label.hold else name
    if label.lit:
        canvas.fill(tab, WHITE, 7)
        top, bottom = box.inset(3).split_top(20)
        canvas.label(label.press, top._replace(y=top.y + 1), 16, NIGHT, "centre", smallest=11)
        canvas.label(small_print, bottom._replace(y=bottom.y - 1), 11, LINE, "centre", smallest=9)
    else:
        canvas.outline(tab, LINE if label.hold else PANEL, 7)
        canvas.label(small_print, box.inset(3), 12, SOFT if label.hold else LINE, "centre", smallest=9)
