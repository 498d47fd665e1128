"""The table between games, and when it is left alone."""

from functools import partial

from firmware.table.lineup import as_guests, begin, quit_game
from firmware.table.pages import Sheet, opens
from firmware.table.playing import last_throw, outcome
from firmware.table.setup import choose_game, set_up
from firmware.table.state import Action, Face, Table
from firmware.table.view import IdleScreen, RecordCard, WinnerScreen
from games import GAMES
from games.engine.dice import counted

LIGHT_OFF = 120.0  # seconds, with no game on
NEXT_COMER = 15 * 60.0
CARD_SECONDS = 8.0
OTHER_GAME = Action("Other game", choose_game)
PLAY_AGAIN = Action("Play again", begin)


def doze(table: Table) -> Table:
    alone = table.now - table.active_at
    if table.headless or alone < LIGHT_OFF:
        return table
    if not table.asleep and alone >= (NEXT_COMER if table.playing or table.pages else LIGHT_OFF):
        table = table.closed().but(asleep=True)
    if alone >= NEXT_COMER and table.lineup is not None and table.lineup != as_guests(table.lineup):
        table = table.but(lineup=as_guests(table.lineup))
    return table


def _card(table: Table) -> RecordCard | None:
    cards = table.news.records
    return cards[int(table.now / CARD_SECONDS) % len(cards)] if cards else None


def idle_face(table: Table) -> Face:
    lineup = table.lineup
    if lineup is None:
        choose = Action("Choose game", choose_game)
        screen = IdleScreen(
            "Fancy a game?", "Throw real dice: the tray keeps the score.", _card(table), table.url
        )
        return Face(screen, (None, choose, None))
    text = f"{GAMES[lineup.game].name} for {counted(len(lineup.players), 'player', 'players')}, or another"
    press = (OTHER_GAME, PLAY_AGAIN._replace(label="Play"), Action("Players", partial(set_up, lineup.game)))
    return Face(IdleScreen("Fancy a game?", text, _card(table), table.url), press)


def left_game_face(table: Table) -> Face:
    state = table.state
    text = f"{state.game.name}: it is {state.player}'s turn."
    new_game = Action("New game", lambda table: choose_game(quit_game(table)))
    carry_on = Action("Carry on", lambda table: table.meanwhile(began=table.now))
    return Face(IdleScreen("Carry on or new game?", text, _card(table)), (new_game, carry_on, None))


def winner_face(table: Table) -> Face:
    state = table.state
    screen = WinnerScreen(state.game, state, last_throw(state), outcome(table.game))
    return Face(screen, (OTHER_GAME, PLAY_AGAIN, Action("Score sheet", opens(Sheet()))))
