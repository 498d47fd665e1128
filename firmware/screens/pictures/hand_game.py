"""The hand to beat, the throws that are left, and the pot."""

from typing import cast

from firmware.screens.canvas import Canvas
from firmware.screens.pictures.common import draw_figure, draw_throw, finished_turn
from firmware.screens.theme import SOFT, WHITE, Box, Colour, seat_colour
from firmware.table.view import PlayScreen
from games.engine.hand_game import HandGame, Round


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    state, game = screen.state, cast(HandGame, screen.game)
    top, throw = box.split_top(box.height * 2 // 5)
    stake = game.stake(state)
    hand, figures = top.split_left(top.width - (104 if stake else 66))
    caption, name, colour = _to_beat(screen, game)
    draw_figure(canvas, caption, name, hand, colour)
    throws, pot = figures.split_left(60 if stake else figures.width)
    draw_figure(canvas, "Throws left", str(game.throws_left(state)), throws, WHITE)
    if stake:
        draw_figure(canvas, stake[0], str(stake[1]), pot.split_left(8)[1])
    draw_throw(canvas, screen, throw.split_top(1)[1])


def _to_beat(screen: PlayScreen, game: HandGame) -> tuple[str, str, Colour]:
    """Before anyone has a hand, the best of the round that has just ended says what it cost."""
    if rival := game.to_beat(screen.state):
        return f"To beat: {screen.state.players[rival.seat]}", rival.hand.name, seat_colour(rival.seat)
    finished: Round | None = finished_turn(screen)
    if finished and not screen.state.turn.tied:
        return "The best was", max(shown.hand for shown in finished.shown).name, SOFT
    return "To beat", "–", SOFT
