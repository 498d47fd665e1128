"""Everyone's dice, the standing bid beside the one selected, and on a count the dice in the middle."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_die
from firmware.screens.pictures.common import draw_figure, draw_hands, draw_throw
from firmware.screens.theme import FELT_LINE, GOLD, GREEN, SOFT, WHITE, Box, Colour, seat_colour
from firmware.table.view import Mark, PlayScreen, ShownDie
from games.rules.how_many import Bid, Bidding


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    state = screen.state
    bidding: Bidding = state.turn
    if bidding.counting and bidding.bid:
        _draw_count(canvas, screen, bidding.bid, box)
        return
    top, rest = box.split_top(33)
    draw_hands(canvas, state, state.scores, top.columns(len(state.players), gap=2))
    standing, selected = rest.split_top(3)[1].columns(2, gap=14)
    if bidding.bid and bidding.bidder is not None:
        bidder = f"{state.players[bidding.bidder]}’s bid"
        _draw_bid(canvas, bidder, seat_colour(bidding.bidder), bidding.bid, Mark.PLAIN, standing)
    else:
        draw_figure(canvas, "Dice in play", str(sum(state.scores)), standing.inset(0, 2), WHITE)
    if screen.choice:
        offer = Bid(*screen.choice.option.move.values)
        canvas.icon("arrow", rest.centre, rest.middle + 8, 14, FELT_LINE)
        _draw_bid(canvas, "Raise to" if bidding.bid else "Open with", SOFT, offer, Mark.CURSOR, selected)


def _draw_bid(canvas: Canvas, caption: str, colour: Colour, bid: Bid, look: Mark, box: Box) -> None:
    top, rest = box.split_top(15)
    canvas.label(caption, top, 13, colour, "centre", smallest=11)
    size = min(32, rest.height - 9)
    quantity = f"{bid.quantity}×"
    wide = text.measure(quantity, size)
    x = rest.centre - (wide + 6 + size) // 2
    canvas.label(quantity, rest._replace(x=x), size, WHITE if look is Mark.PLAIN else GOLD)
    draw_die(canvas, ShownDie(bid.face, look), x + wide + 6, rest.middle - size // 2, size)


def _draw_count(canvas: Canvas, screen: PlayScreen, bid: Bid, box: Box) -> None:
    top, middle = box.split_top(24)
    wide = canvas.label(f"Bid {bid.quantity}×", top, 19)
    draw_die(canvas, ShownDie(bid.face), top.x + wide + 4, top.y + 1, 21)
    found = bid.matches(tuple(die.value for die in screen.dice if die.value))
    enough = found >= bid.quantity
    wide = canvas.label(f"Found {found}", top, 19, GREEN if enough else GOLD, "right")
    if enough:
        canvas.icon("tick", top.right - wide - 10, top.middle, 13, GREEN)
    if screen.dice:
        draw_throw(canvas, screen, middle)
    else:
        canvas.label("The tray is empty", middle, 16, SOFT, "centre", bold=False)
