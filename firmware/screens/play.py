"""The play screen: whose turn it is, the game's picture, the scores, and what to do next."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.pictures import picture_for
from firmware.screens.scores import draw_scores
from firmware.screens.theme import (
    AMBER,
    DARK_RED,
    FELT,
    FELT_DARK,
    GOLD,
    GREEN,
    NIGHT,
    SOFT,
    WHITE,
    Box,
    seat_colour,
)
from firmware.screens.widgets import draw_qr, draw_title
from firmware.table.names import titled
from firmware.table.view import PlayScreen, ScreenTone, ShownChoice

SCORES_WIDTH = 98
PROMPT_HEIGHT = 40
LINE_HEIGHT = 18


def draw_play(canvas: Canvas, screen: PlayScreen, body: Box) -> None:
    state = screen.state
    progress = state.progress if screen.seconds_left is None else _clock(screen.seconds_left)
    if screen.thrower is None:
        rest = draw_title(
            canvas, _titled(screen, state.seat), body, progress, seat_colour(state.seat), size=24
        )
    else:  # the name at the top goes with the dice under it, and the next player's with the prompt
        rest = draw_title(canvas, f"{state.players[screen.thrower]} threw", body, progress)
    middle, prompt = rest.split_top(rest.height - PROMPT_HEIGHT)
    game, scores = middle.split_top(2)[1].split_left(middle.width - SCORES_WIDTH)
    draw_scores(canvas, state, scores, screen.levels)
    game = game._replace(width=game.width - 2)
    if screen.url:
        _draw_invitation(canvas, screen.url, game)
    else:
        _draw_game(canvas, screen, game)
    _draw_prompt(canvas, screen, prompt)


def _titled(screen: PlayScreen, seat: int) -> str:
    return titled(screen.state.players[seat], screen.levels[seat] if screen.levels else None)


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02} left" if seconds > 0 else "Time is up"


def _draw_invitation(canvas: Canvas, url: str, box: Box) -> None:
    canvas.fill(box, FELT, 6)
    code, words = box.inset(4, 3).split_left(120)
    draw_qr(canvas, url, code)
    canvas.paragraph("Scan to put your names in", words.inset(4), 18)


def _draw_game(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    felt, last_turn = box.split_top(box.height - LINE_HEIGHT + 2)
    picture, outcome = felt.split_top(felt.height - LINE_HEIGHT)
    marked = bool(screen.outcome) and screen.tone in (ScreenTone.GOOD, ScreenTone.BAD)
    mark, words = outcome.inset(5).split_left(15 * marked)
    # The outcome that ends a turn says all that the line below it would, so a long one takes that line too.
    last = screen.state.last
    spare_line = not screen.last_turn or (last is not None and last.ended_turn)
    if spare_line and text.measure(screen.outcome, 13) > words.width:
        felt, words = box, words._replace(height=box.bottom - words.y)
    else:
        canvas.label(screen.last_turn, last_turn.inset(5), 13, SOFT, smallest=11, bold=False)
    bust = screen.tone is ScreenTone.BAD
    canvas.fill(felt, DARK_RED if bust else FELT_DARK if screen.outcome else FELT, 6)
    canvas.fill(picture, FELT, 6)
    picture_for(screen.game.id)(canvas, screen, picture.inset(5, 3))
    if marked:
        canvas.icon("cross" if bust else "tick", mark.x + 6, words.middle, 11, WHITE if bust else GREEN)
    ink = GREEN if screen.tone is ScreenTone.GOOD else WHITE
    if felt is box:
        canvas.paragraph(screen.outcome, words, 14, ink, "left")
    else:
        canvas.label(screen.outcome, words, 15, ink, smallest=11)


def _draw_prompt(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    if screen.tone is ScreenTone.DOUBT:
        box = box.split_top(2)[1]
        canvas.fill(box, AMBER, 6)
        mark, words = box.split_left(32)
        canvas.icon("warning", mark.centre + 1, mark.middle, 22, NIGHT)
        canvas.paragraph(screen.prompt, words._replace(width=words.width - 8), 20, NIGHT)
    elif screen.choice:
        choice, words = box.inset(4).split_top(22)
        _draw_choice(canvas, screen.choice, choice)
        canvas.label(screen.prompt, words, 16, WHITE, "centre", smallest=11)
    elif screen.thrower is not None:
        name, prompt = screen.state.player, screen.prompt
        box = box.split_top(2)[1]
        canvas.fill(box, seat_colour(screen.state.seat), 6)
        named = prompt if prompt.startswith(f"{name} ") else f"{name}: {prompt[:1].lower()}{prompt[1:]}"
        canvas.paragraph(named, box.inset(6), 24, NIGHT)
    else:
        canvas.paragraph(screen.prompt, box.inset(4), 23)


def _draw_choice(canvas: Canvas, choice: ShownChoice, box: Box) -> None:
    if choice.count > 1:
        place, box = box.split_left(44)
        canvas.outline(place.inset(0, 3), SOFT, 8)
        canvas.label(f"{choice.index + 1}/{choice.count}", place.inset(3), 12, SOFT, "centre", smallest=9)
        if not choice.advice:
            box = box._replace(width=box.width - place.width)
    box = box.inset(4)
    if not choice.advice:
        canvas.label(choice.label, box, 20, GOLD, "centre")
        return
    advice = box.split_left(box.width * 9 // 20)[1]
    taken = canvas.label(choice.advice, advice, 14, GREEN if choice.best else SOFT, "right", smallest=11)
    if choice.best:
        canvas.icon("star", box.right - taken - 9, box.middle, 13, GREEN)
        taken += 16
    canvas.label(choice.label, box._replace(width=box.width - taken - 5), 18, GOLD, smallest=11)
