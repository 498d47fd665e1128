"""The score sheet, and the winner."""

from math import ceil

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice
from firmware.screens.headlines import LARGE
from firmware.screens.score_card import draw_card
from firmware.screens.theme import AMBER, GOLD, LINE, NIGHT, PANEL, SOFT, WHITE, Box, seat_colour
from firmware.screens.widgets import draw_title, short_name
from firmware.table.view import SheetScreen, WinnerScreen
from games import State, listed


def draw_sheet(canvas: Canvas, screen: SheetScreen, body: Box) -> None:
    state = screen.state
    if screen.corrected:
        body, key = body.split_top(body.height - 16)
        canvas.icon("pencil", key.x + 12, key.middle, 11, AMBER)
        canvas.label("A throw was typed or fixed", key.split_left(22)[1], 13, AMBER, bold=False)
    seat = (state.seat + screen.page) % len(state.players)
    if (card := state.game.card(state, seat)) is None:
        _draw_rounds(canvas, screen, body)
        return
    rest = draw_title(canvas, state.players[seat], body, f"Total {state.scores[seat]}", seat_colour(seat))
    draw_card(
        canvas, card, rest.inset(0, 2), {}, corrected={box for of, box in screen.corrected if of == seat}
    )


def _draw_rounds(canvas: Canvas, screen: SheetScreen, body: Box) -> None:
    """A row for each player, as on the play screen, and a column for each round."""
    state = screen.state
    cells: dict[int, dict[int, int]] = {}
    for entry in state.sheet:
        column = cells.setdefault(entry.round, {})
        column[entry.seat] = column.get(entry.seat, 0) + entry.points
    rounds = sorted({*cells, *(int(number) for _, number in screen.corrected)}) or [state.round]
    size = 18 if len(state.players) <= 5 else 14
    widest = max([9, *(abs(points) for column in cells.values() for points in column.values())])
    total_width = max(40, *(text.measure(text.number(score), size) + 8 for score in state.scores))
    name_width = 84
    room = body.width - name_width - total_width - 4
    across = max(1, min(8, max(4, len(rounds)), room // (text.measure(text.number(widest), size - 2) + 16)))
    pages = ceil(len(rounds) / across)
    page = screen.page % pages
    end = len(rounds) - page * across
    shown = rounds[max(0, end - across) : end]

    rest = draw_title(canvas, "Score sheet", body, f"{page + 1} of {pages}" if pages > 1 else state.progress)
    heading, rest = rest.split_top(18)
    rows = rest._replace(height=min(rest.height, 34 * len(state.players))).rows(len(state.players))

    def cut(row: Box) -> tuple[Box, list[Box], Box]:
        name, others = row.split_left(name_width)
        turns, total = others.split_left(room)
        return name.split_left(9)[1], turns.columns(across), total._replace(width=total.width - 5)

    name, turns, total = cut(heading)
    canvas.label(state.game.round_name, name, 13, SOFT, bold=False)
    canvas.label("Total", total, 13, SOFT, "right", bold=False)
    for number, cell in zip(shown, turns, strict=False):
        canvas.label(str(number), cell.inset(3), 13, SOFT, "right", smallest=9, bold=False)
    for seat, row in enumerate(rows):
        if seat % 2 == 0:
            canvas.fill(row, PANEL)
        canvas.fill(Box(0, row.y + 1, 4, row.height - 2), seat_colour(seat))
        name, turns, total = cut(row)
        canvas.label(state.players[seat], name, min(size, 16), SOFT if seat in state.gone else WHITE)
        canvas.label(text.number(state.scores[seat]), total, size, GOLD, "right")
        for number, cell in zip(shown, turns, strict=False):
            points, corrected = cells.get(number, {}).get(seat), (seat, number) in screen.corrected
            figure = "" if points is None else text.number(points)
            colour = AMBER if corrected else WHITE if points else SOFT
            taken = canvas.label(figure, cell.inset(3), size - 2, colour, "right", smallest=10, bold=False)
            if corrected:
                canvas.icon("pencil", cell.right - taken - 9, cell.middle, 9, AMBER)


def draw_winner(canvas: Canvas, screen: WinnerScreen, body: Box) -> None:
    state = screen.state
    banner, rest = body.split_top(54)
    canvas.fill(banner, GOLD)
    for x in (24, banner.right - 24):
        canvas.icon("crown" if state.loser is None else "glass", x, banner.middle - 2, 30, NIGHT)
    headline, byline = _verdict(state)
    top, bottom = banner.inset(46, 2).split_top(33)
    canvas.label(headline, top, 28, NIGHT, "centre", smallest=15)
    canvas.label(byline, bottom, 14, NIGHT, "centre")
    rest = rest.inset(5, 3)
    if screen.dice or screen.outcome:
        rest, ending = rest.split_top(rest.height - 34)
        canvas.fill(ending._replace(height=1), LINE)
        ending = ending.split_top(2)[1]
        dice, words = ending.split_left(min(165, 31 * len(screen.dice)))
        draw_dice(canvas, screen.dice, dice, largest=24)
        canvas.paragraph(screen.outcome, words.inset(3), 15, SOFT)
    _draw_standings(canvas, state, rest)


def _verdict(state: State) -> tuple[str, str]:
    names = state.winner_names
    if state.loser is not None:
        return f"{text.fit(state.players[state.loser], 150, LARGE, LARGE)[0]} loses", "and buys the round"
    if not names:
        return "Game over", state.game.name
    if len(state.players) == 1:
        return state.rating or f"{text.number(state.scores[0])} points", state.game.name
    if len(names) == 1:
        # The name is cut rather than the verb.
        return f"{text.fit(names[0], 160, LARGE, LARGE)[0]} wins!", state.game.name
    return "A shared win!", listed(names)


def _draw_standings(canvas: Canvas, state: State, box: Box) -> None:
    ranks = state.places
    order = sorted(range(len(state.players)), key=ranks.__getitem__)
    down = len(order) if len(order) <= 4 else ceil(len(order) / 2)
    height = min(box.height, 38 * down)
    box = box._replace(y=box.middle - height // 2, height=height)
    places = [
        row for column in box.columns(ceil(len(order) / down), gap=6) for row in column.rows(down, gap=2)
    ]
    size = 22 if down == len(order) else 16
    for seat, row in zip(order, places, strict=False):
        won, score = seat in state.winners, state.scores[seat]
        canvas.fill(row, PANEL, 5)
        badge, line = row.split_left(size + 6)
        canvas.fill(badge, seat_colour(seat), 5)
        if won or seat == state.loser:
            icon = "crown" if state.loser is None else "tick" if won else "glass"
            canvas.icon(icon, badge.centre, badge.middle - 1, size - 3, NIGHT)
        else:
            canvas.label(
                "–" if seat in state.gone else str(ranks[seat] + 1), badge, size - 2, NIGHT, "centre"
            )
        line, colour = line.inset(5), GOLD if (won if state.loser is None else seat == state.loser) else WHITE
        taken = canvas.label(
            "left" if seat in state.gone else text.number(score), line, size, colour, "right"
        )
        line = line._replace(width=line.width - taken - 4)
        canvas.label(short_name(state.players[seat], line.width, 12), line, size, colour)
