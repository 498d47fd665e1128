"""A game that a dice night or a phone has proposed, waiting for a press at the table."""

from dataclasses import replace

from firmware.table.events import GameOffer, GameRequested, TableDrawn
from firmware.table.lineup import Lineup
from firmware.table.modes.game_setup import OTHER_GAME, choose_game, stop_choosing
from firmware.table.modes.idle import note_motion
from firmware.table.play.seating import begin
from firmware.table.state import Action, Command, Dialog, Mode, Table, do
from firmware.table.view import OfferScreen
from games import GAMES, GameError


class Offering(Mode):
    @property
    def other_game(self) -> Command:
        return do(choose_game)

    def dialog(self, table: Table) -> Dialog:
        offer = table.offer
        assert offer is not None
        game = GAMES[offer.game]
        screen = OfferScreen(offer.title, game.name, offer.players, game.read_rules(offer.rules).in_words)
        start = Action("Start", do(begin, Lineup(game.id, offer.players, offer.rules), offer.fixture))
        return Dialog(
            screen, (OTHER_GAME, start, None if offer.fixture else Action("No thanks", do(decline)))
        )


def decline(table: Table) -> Table:
    return replace(table, offers=replace(table.offers, requested=None))


def on_table_drawn(table: Table, drawn: TableDrawn) -> Table:
    """It waits for the game, the result or the choosing that is on the display."""
    offer = drawn.offer
    if offer and (offer.game not in GAMES or not _would_start(offer)):
        offer = None
    table = replace(table, offers=replace(table.offers, drawn=offer))
    return note_motion(table) if offer else table


def on_game_requested(table: Table, request: GameRequested) -> Table:
    """Whoever asked is waiting to see it, so it takes the place of the last result or a list of games."""
    if table.playing or (table.offer and table.offer.fixture):
        return table
    table = table if table.pages else stop_choosing(table)
    table = table.with_game(put_away=True) if table.active else table
    offers = replace(table.offers, requested=request.offer, requested_at=table.now)
    return note_motion(replace(table, offers=offers))


def _would_start(offer: GameOffer) -> bool:
    """A pub's own game may have changed since the night was planned."""
    try:
        GAMES[offer.game].start(offer.players, offer.rules)
    except GameError:
        return False
    return True
