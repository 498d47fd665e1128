"""The play screen: whose turn it is, the game's picture, the scores, and what to do next."""

from firmware.screens import headlines, text, theme
from firmware.screens.canvas import Align, Canvas
from firmware.screens.headlines import LARGE
from firmware.screens.pictures import picture_for
from firmware.screens.pictures.common import finished_turn
from firmware.screens.score_card import draw_card
from firmware.screens.scores import draw_scores
from firmware.screens.widgets import TITLE_HEIGHT, draw_pair, draw_qr
from firmware.table.view import PlayScreen, ScreenTone
from games import Kind
from games.engine.sheet import Card

SCORES_WIDTH = 98
HEADLINE_HEIGHT = 28
LINE_HEIGHT = 17
MARGIN = 4  # beside a headline
HEADLINE_WIDTH = theme.WIDTH - 2 * MARGIN
SCORED_INKS = {ScreenTone.GOOD: theme.GREEN, ScreenTone.BAD: theme.RED}


def draw_play(canvas: Canvas, screen: PlayScreen, body: theme.Box) -> None:
    state = screen.state
    title, rest = body.split_top(TITLE_HEIGHT)
    _draw_title(canvas, screen, title)
    middle, bottom = rest.split_top(rest.height - 2 * HEADLINE_HEIGHT)
    middle = middle.split_top(2)[1]
    card = state.game.card(state, state.seat if screen.thrower is None else screen.thrower)
    if card is not None and not screen.url:
        _draw_with_card(canvas, screen, card, middle)
    else:
        game, scores = middle.split_left(middle.width - SCORES_WIDTH)
        draw_scores(canvas, state, scores, screen.levels)
        game = game._replace(width=game.width - 2)
        _draw_invitation(canvas, screen.url, game) if screen.url else _draw_game(canvas, screen, game)
    (_draw_doubt if screen.tone is ScreenTone.DOUBT else _draw_headlines)(canvas, screen, bottom)


def _draw_title(canvas: Canvas, screen: PlayScreen, bar: theme.Box) -> None:
    """The name goes with the dice under it. If that turn is over, the next name is in the prompt."""
    state, line = screen.state, bar.inset(7)
    progress = state.progress if screen.seconds_left is None else _clock(screen.seconds_left)
    in_turn = screen.thrower is None
    seat = state.seat if screen.thrower is None else screen.thrower
    level = screen.levels[seat] if screen.levels else ""
    canvas.fill(bar, theme.seat_colour(seat) if in_turn else theme.PANEL)
    size, ink = (LARGE, theme.GOLD) if state.game.is_ending(state) else (15, theme.SOFT)
    taken = canvas.label(
        progress, line.split_left(line.width * 3 // 5)[1], size, theme.NIGHT if in_turn else ink, "right"
    )
    room, name = line.width - taken - 8, state.players[seat]
    words = headlines.with_name("{}" if in_turn else "{} threw", name, room)
    if in_turn and level:
        words = headlines.fullest((f"{name} ({level})", words), room)
    _large(canvas, words, line, theme.NIGHT if in_turn else theme.WHITE, "left")


def _large(canvas: Canvas, words: str, box: theme.Box, ink: theme.Colour, align: Align = "centre") -> None:
    canvas.label(words, box, LARGE, ink, align, smallest=LARGE)


def _clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02} left" if seconds > 0 else "Time is up"


def _draw_invitation(canvas: Canvas, url: str, box: theme.Box) -> None:
    canvas.fill(box, theme.FELT, 6)
    code, words = box.inset(2, 1).split_left(120)
    draw_qr(canvas, url, code)
    canvas.paragraph("Scan to put your names in", words.inset(4), 18)


def _draw_game(canvas: Canvas, screen: PlayScreen, box: theme.Box) -> None:
    details = _details(screen, box.width - 10)
    picture, below = box.split_top(box.height - LINE_HEIGHT * max(1, len(details)))
    canvas.fill(box, theme.DARK_RED if screen.tone is ScreenTone.BAD else theme.FELT_DARK, 6)
    canvas.fill(picture, theme.FELT, 6)
    picture_for(screen.game)(canvas, screen, picture.inset(5, 3))
    for (words, ink), row in zip(details, below.rows(max(1, len(details))), strict=False):
        row = row.inset(5)
        if icon := _icon(screen, words):
            mark, row = row.split_left(15)
            canvas.icon(icon, mark.x + 6, mark.middle, 11, ink)
        canvas.label(words, row, 14, ink, smallest=10)


def _icon(screen: PlayScreen, words: str) -> str | None:
    if screen.outcome and _outcome(screen).startswith(words):
        return {ScreenTone.GOOD: "tick", ScreenTone.BAD: "cross"}.get(screen.tone)
    return None


def _details(screen: PlayScreen, width: int) -> list[tuple[str, theme.Colour]]:
    """The small print: the coach, or else what the headlines leave out."""
    choice = screen.choice
    if choice and choice.advice:
        return [(choice.advice, theme.GREEN if choice.best else theme.WHITE), *_coached(screen)]
    if coached := _coached(screen):
        return coached
    if screen.tone is not ScreenTone.DOUBT and screen.outcome == headlines.scored(screen, HEADLINE_WIDTH):
        return [(screen.last_turn, theme.SOFT)] if screen.last_turn else []
    ink = theme.GREEN if screen.tone is ScreenTone.GOOD else theme.WHITE
    outcome = _outcome(screen)
    if text.measure(outcome, 12) <= width - 15:
        return [(outcome, ink)] if outcome else []
    return [(line, ink) for line in text.fit_lines(outcome, width - 15, 2 * LINE_HEIGHT, 14, 12)[0]]


def _outcome(screen: PlayScreen) -> str:
    """Without the name that the top bar has."""
    if screen.thrower is None:
        return screen.outcome
    return screen.outcome.removeprefix(f"{screen.state.players[screen.thrower]}: ")


def _coached(screen: PlayScreen) -> list[tuple[str, theme.Colour]]:
    return [(screen.prompt, theme.WHITE)] if screen.coached else []


def _draw_with_card(canvas: Canvas, screen: PlayScreen, card: Card, box: theme.Box) -> None:
    top, rest = box.split_top(28)
    picture, standing = top.split_left(192)
    canvas.fill(picture, theme.FELT, 5)
    picture_for(screen.game)(canvas, screen, picture.inset(3, 2))
    for (label, figure), row in zip(_beside_the_dice(screen), standing.inset(4).rows(2), strict=False):
        draw_pair(canvas, label, figure, row, 14, (theme.SOFT, theme.GOLD))
    state = screen.state
    would = {option.move.name: option.gain for option in state.options if option.kind is Kind.BOX}
    just_filled = state.last.move.name if state.last and finished_turn(screen) else None
    selected = screen.choice.option.move.name if screen.choice else just_filled
    draw_card(canvas, card, rest.split_top(1)[1], would, selected)


def _beside_the_dice(screen: PlayScreen) -> list[tuple[str, str]]:
    """The coach's figures, or else this card's total and the best of the others'."""
    if screen.worths:
        return list(screen.worths)
    state = screen.state
    seat = state.seat if screen.thrower is None else screen.thrower
    others = sorted((other for other in state.present if other != seat), key=state.scores.__getitem__)
    return [(state.players[each], text.number(state.scores[each])) for each in (seat, *others[-1:])]


def _draw_doubt(canvas: Canvas, screen: PlayScreen, box: theme.Box) -> None:
    """It grows upwards, over the picture if it must."""
    lines = text.wrap(headlines.by_sentence(screen.prompt, box.width - 36), box.width - 36, LARGE)[:4]
    height = max(box.height - 2, len(lines) * (LARGE + 2) + 2)
    box = box._replace(y=box.bottom - height, height=height)
    canvas.fill(box, theme.AMBER, 6)
    mark, words = box.split_left(32)
    canvas.icon("warning", mark.centre + 1, mark.middle, 22, theme.NIGHT)
    for line, row in zip(lines, words.inset(0, 1).rows(max(1, len(lines))), strict=False):
        _large(canvas, line, row, theme.NIGHT)


def _draw_headlines(canvas: Canvas, screen: PlayScreen, box: theme.Box) -> None:
    top, bottom = box.split_top(HEADLINE_HEIGHT)
    scored = headlines.scored(screen, HEADLINE_WIDTH)
    _large(
        canvas,
        scored,
        top.inset(MARGIN),
        SCORED_INKS.get(screen.tone, theme.GOLD) if screen.entry else theme.GOLD,
    )
    choice = screen.choice
    if (
        choice
        and choice.count > 1
        and choice.label in scored
        and text.measure(scored, LARGE) <= top.width - 80
    ):
        canvas.label(f"{choice.index + 1}/{choice.count}", top.inset(MARGIN), 12, theme.SOFT)
    if screen.thrower is not None:
        canvas.fill(bottom, theme.seat_colour(screen.state.seat), 6)
    place = bottom if scored or screen.thrower is not None else box
    _large(
        canvas,
        headlines.next_step(screen, HEADLINE_WIDTH),
        place.inset(MARGIN),
        theme.WHITE if screen.thrower is None else theme.NIGHT,
    )
