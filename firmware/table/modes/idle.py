"""The table when nobody is at it."""

from dataclasses import dataclass, replace

from firmware.table.modes.choosing import OTHER_GAME, ChooseGame, Choosing, SetUp
from firmware.table.play.seating import Begin, Quit
from firmware.table.state import Action, Command, Dialog, Mode, Table
from firmware.table.view import IdleScreen, RecordCard
from games import GAMES
from games.engine.dice import counted

LIGHT_OFF = 120.0  # seconds, with no game on
NEXT_COMER = 15 * 60.0
CARD_SECONDS = 8.0


def doze(table: Table) -> Table:
    alone = table.now - table.active_at
    if table.machine.headless or alone < LIGHT_OFF:
        return table
    in_use = table.playing or table.pages or isinstance(table.mode, Choosing)
    if not table.asleep and alone >= (NEXT_COMER if in_use else LIGHT_OFF):
        table = replace(table.closed(), asleep=True)
    if alone >= NEXT_COMER and table.lineup is not None and table.lineup != table.lineup.as_guests():
        table = replace(table, lineup=table.lineup.as_guests())
    return table


def _card(table: Table) -> RecordCard | None:
    cards = table.news.records
    return cards[int(table.now / CARD_SECONDS) % len(cards)] if cards else None


@dataclass(frozen=True)
class Idle(Mode):
    @property
    def other_game(self) -> Command:
        return ChooseGame()

    def dialog(self, table: Table) -> Dialog:
        lineup = table.lineup
        if lineup is None:
            text = "Throw real dice: the tray keeps the score."
            screen = IdleScreen("Fancy a game?", text, _card(table), table.url)
            return Dialog(screen, (None, Action("Choose game", ChooseGame()), None))
        text = (
            f"{GAMES[lineup.game].name} for {counted(len(lineup.players), 'player', 'players')}, or another"
        )
        press = (OTHER_GAME, Action("Play", Begin(lineup)), Action("Players", SetUp(lineup.game)))
        return Dialog(IdleScreen("Fancy a game?", text, _card(table), table.url), press)


@dataclass(frozen=True)
class Abandoned(Mode):
    """A game is on, and its players have been away for long."""

    def dialog(self, table: Table) -> Dialog:
        text = f"{table.state.game.name}: it is {table.state.player}'s turn."
        press = (Action("New game", NewGame()), Action("Carry on", CarryOn()), None)
        return Dialog(IdleScreen("Carry on or new game?", text, _card(table)), press)


@dataclass(frozen=True)
class NewGame(Command):
    def run(self, table: Table) -> Table:
        return ChooseGame().run(Quit().run(table))


@dataclass(frozen=True)
class CarryOn(Command):
    def run(self, table: Table) -> Table:
        return replace(table, sitting=replace(table.game, paced_from=table.now))
