"""The winner, and the way to the next game."""

from firmware.table.menus.pages import open_page
from firmware.table.menus.score_sheet import ScoreSheet
from firmware.table.modes.game_setup import OTHER_GAME, choose_game
from firmware.table.modes.play_screen import last_throw, outcome
from firmware.table.play.seating import begin
from firmware.table.state import Action, Command, Dialog, Mode, Table, do
from firmware.table.view import WinnerScreen

RESULT_SHOWN = 20.0  # seconds, when the next table is waiting


class GameOver(Mode):
    @property
    def other_game(self) -> Command:
        return do(choose_game)

    def dialog(self, table: Table) -> Dialog:
        state = table.state
        assert table.party is not None
        screen = WinnerScreen(state.game, state, last_throw(state), table.game.notice or outcome(table.match))
        again = Action("Play again", do(begin, table.party.moved_on()))
        onward = Action("Next table", do(put_away)) if table.offer else again
        press = (OTHER_GAME, onward, Action("Score sheet", open_page(ScoreSheet())))
        return Dialog(screen, press, (Action("Close", do(put_away)), None, None))

    def act(self, table: Table) -> Table:
        return put_away(table) if table.offer and table.now - table.active_at >= RESULT_SHOWN else table


def put_away(table: Table) -> Table:
    return table.with_game(put_away=True)
