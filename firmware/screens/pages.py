"""The screens with no game on them: the invitation, lists, text and questions."""

from PIL import Image

from firmware.screens import shapes, text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice, faces
from firmware.screens.headlines import LARGE, by_sentence
from firmware.screens.theme import (
    AMBER,
    FELT,
    GOLD,
    GREEN,
    LINE,
    NIGHT,
    PANEL,
    RED,
    SOFT,
    WHITE,
    Box,
    seat_colour,
)
from firmware.screens.widgets import draw_pair, draw_qr, draw_title
from firmware.table import view
from vision.logos import picture_of

MENU_ROW = 27
NOTE_HEIGHT = 36
LEAST_FELT = 44
ONE_COLUMN = 5  # names
TITLE_GROUNDS = {
    view.ScreenTone.PLAIN: PANEL,
    view.ScreenTone.GOOD: GREEN,
    view.ScreenTone.BAD: RED,
    view.ScreenTone.DOUBT: AMBER,
}
# Of a label and its value, by whether the item is enabled and whether it is selected.
ITEM_INKS = {
    (True, True): (NIGHT, NIGHT),
    (True, False): (WHITE, GOLD),
    (False, True): (SOFT, SOFT),
    (False, False): (LINE, LINE),
}
SIDE = 100


def draw_idle(canvas: Canvas, screen: view.IdleScreen, body: Box) -> None:
    canvas.fill(body, FELT)
    if not screen.card and not screen.url:
        dice, rest = body.inset(6, 8).split_top(68)
        draw_dice(canvas, faces((1, 2, 3, 4, 5)), dice, largest=50)
        title, words = rest.split_top(48)
        canvas.label(screen.title, title, 36, GOLD, "centre", smallest=18)
        canvas.paragraph(screen.text, words, LARGE)
        return
    title, rest = body.inset(6, 2).split_top(36)
    middle, words = rest.split_top(
        rest.height - text.leading(LARGE) * min(2, len(text.wrap(screen.text, rest.width, LARGE)))
    )
    canvas.label(screen.title, title, 28, GOLD, "centre", smallest=16)
    canvas.paragraph(screen.text, words, LARGE)
    if screen.url:
        middle, code = middle.split_left(middle.width - 112)
        draw_qr(canvas, screen.url, code)
        middle = middle._replace(width=middle.width - 4)
    if screen.card:
        _draw_card(canvas, screen.card, middle)
    else:
        dice, words = middle.split_top(middle.height // 2)
        draw_dice(canvas, faces((4, 5, 6)), dice)
        canvas.paragraph("Scan to pick a game and its players", words, 16, bold=False)


def _draw_card(canvas: Canvas, card: view.RecordCard, box: Box) -> None:
    canvas.fill(box, NIGHT, 8)
    heading, rest = box.inset(7, 3).split_top(26)
    canvas.icon("crown", heading.x + 8, heading.middle - 1, 16, GOLD)
    canvas.label(card.title, heading.split_left(21)[1], 17)
    for (label, value), row in zip(card.rows, rest.rows(max(4, len(card.rows))), strict=False):
        canvas.fill(row._replace(height=1), PANEL)
        caption, holder = row.split_left(row.width * 3 // 8)
        canvas.label(label, caption, 13, SOFT, smallest=11, bold=False)
        canvas.label(value, holder.split_left(3)[1], 17, GOLD, "right")


def draw_offer(canvas: Canvas, screen: view.OfferScreen, body: Box) -> None:
    """The names are as large as they can be, to be read from the next table."""
    rest = draw_title(canvas, screen.title, body, screen.game, ground=GOLD).inset(4, 3)
    if screen.rules:
        rest, note = rest.split_top(rest.height - NOTE_HEIGHT)
        canvas.paragraph(screen.rules, note, 15, SOFT, bold=False)
    columns = rest.columns(1 if len(screen.players) <= ONE_COLUMN else 2, gap=6)
    rows = max(3, -(-len(screen.players) // len(columns)))
    boxes = (box.inset(0, 1) for column in columns for box in column.rows(rows))
    for seat, (name, box) in enumerate(zip(screen.players, boxes, strict=False)):
        canvas.fill(box, PANEL, 5)
        canvas.label(name, box.inset(6, 0), min(28, box.height - 4), seat_colour(seat), "centre", smallest=12)


def draw_menu(canvas: Canvas, screen: view.MenuScreen, body: Box) -> None:
    count = len(screen.items)
    rest = draw_title(canvas, screen.title, body, f"{screen.selected + 1} of {count}" if count > 1 else "")
    if screen.note:
        rest, note = rest.split_top(rest.height - NOTE_HEIGHT)
        canvas.fill(note._replace(height=1), LINE)
        canvas.paragraph(screen.note, note.inset(6, 1)._replace(y=note.y + 2), 15, SOFT, bold=False)
    rest = rest.inset(4, 2)
    room = round(rest.height / MENU_ROW)
    first = max(0, min(screen.selected - room // 2, count - room))
    if count > room:
        rest, track = rest.split_left(rest.width - 7)
        track = track.split_left(3)[1]
        canvas.fill(track, PANEL, 2)
        thumb = Box(track.x, track.y + track.height * first // count, 4, max(6, track.height * room // count))
        canvas.fill(thumb._replace(y=min(thumb.y, track.bottom - thumb.height)), SOFT, 2)
    for index, row in zip(range(first, count), rest.rows(room), strict=False):
        item, selected = screen.items[index], index == screen.selected
        if selected:
            canvas.fill(row, GOLD if item.enabled else LINE, 6)
            canvas.icon("right", row.x + 11, row.middle, 12, NIGHT)
        line = Box(row.x + 22, row.y, row.width - 29, row.height)
        draw_pair(canvas, item.label, item.value, line, 19, ITEM_INKS[item.enabled, selected])


def draw_text(canvas: Canvas, screen: view.TextScreen, body: Box) -> None:
    rest = draw_title(canvas, screen.title, body, f"{screen.page + 1} of {screen.pages}" * (screen.pages > 1))
    rest = rest.inset(8, 5)
    if screen.url:
        code, rest = rest.split_left(min(rest.height, 168))
        draw_qr(canvas, screen.url, code)
        canvas.paragraph(screen.text, rest.split_left(7)[1], 17, align="left", bold=False)
    else:
        canvas.paragraph(screen.text, rest, 20, align="left", bold=False, from_top=True)


def draw_question(canvas: Canvas, screen: view.DiceScreen, body: Box) -> None:
    """The words are large, and the dice take the room that is left."""
    rest = draw_title(canvas, screen.title, body, ground=TITLE_GROUNDS[screen.tone], size=LARGE).inset(4, 2)
    if screen.dice:
        lines = len(text.wrap(screen.text, rest.width, LARGE))
        felt, rest = rest.split_top(max(LEAST_FELT, rest.height - max(2, lines) * text.leading(LARGE)))
        canvas.fill(felt, FELT, 8)
        draw_dice(canvas, screen.dice, felt.inset(8, min(8, felt.height // 7)), largest=52)
    canvas.paragraph(by_sentence(screen.text, rest.width), rest, LARGE)


def draw_logo(canvas: Canvas, screen: view.LogoScreen, body: Box) -> None:
    rest = draw_title(canvas, screen.title, body, ground=AMBER, size=LARGE).inset(4, 4)
    felt, words = rest.split_left(SIDE + 20)
    canvas.fill(felt, FELT, 8)
    corner = felt.centre - SIDE // 2, felt.middle - SIDE // 2
    side, radius = canvas.scaled(SIDE, 18)
    canvas.paste(
        Image.fromarray(picture_of(screen.descriptor, side)), *corner, shapes.rounded(side, side, radius)
    )
    canvas.paragraph(screen.text, words.inset(4, 0), LARGE)
