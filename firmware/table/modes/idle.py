"""The table when nobody is at it."""

from dataclasses import replace

from firmware.table.effects import Cue, FreeThrow, OwnerCommand
from firmware.table.modes.game_setup import OTHER_GAME, Choosing, choose_game, set_up
from firmware.table.play.seating import begin, quit_game
from firmware.table.state import LIGHT_OFF, LONG_AGO, Action, Actions, Command, Dialog, Mode, Page, Table, do
from firmware.table.view import IdleScreen, Mark, RecordCard, ShownDie, ThrowScreen
from games import GAMES, Dice
from vision.scene import Scene

NEXT_COMER = 15 * 60.0
CARD_SECONDS = 8.0
LATE_DIE = 2.0  # seconds within which a die joins the throw that lies there
THROWS_SHOWN = 6
IN_THE_DARK = "Press any button"


def fall_asleep(table: Table) -> Table:
    alone = table.now - table.active_at
    if table.platform.headless or alone < LIGHT_OFF:
        return table
    in_use = table.playing or table.pages or isinstance(table.mode, Choosing)
    if not table.asleep and alone >= (NEXT_COMER if in_use else LIGHT_OFF):
        table = replace(table.closed(), asleep=True)
    if alone >= NEXT_COMER and table.lineup is not None and table.lineup != table.lineup.as_guests():
        table = replace(table, lineup=table.lineup.as_guests())
    return table


def _card(table: Table) -> RecordCard | None:
    cards = table.house_records.records
    return cards[int(table.now / CARD_SECONDS) % len(cards)] if cards else None


def note_motion(table: Table) -> Table:
    return replace(table, motion_at=table.now)


LIGHT_ON = Action("Light on", do(note_motion, wakes=False))


def _answer_night(table: Table, command: OwnerCommand) -> Table:
    return replace(note_motion(table), owner=table.owner and replace(table.owner, night_in_doubt=False)).emit(
        command
    )


def _new_night(table: Table) -> Dialog:
    """A tray that does not know the time cannot tell when tonight's records should start afresh."""
    same = Action("Same night", do(_answer_night, OwnerCommand.SAME_NIGHT, wakes=False))
    new = Action("New night", do(_answer_night, OwnerCommand.NEW_NIGHT, wakes=False))
    text = "Tonight's records then start afresh"
    return Dialog(IdleScreen("New night?", text), _or_light(table, (same, new, None)))


def _invitation(table: Table) -> Dialog:
    if (lineup := table.party) is None:
        press: Actions = (None, Action("Choose game", do(choose_game)), None)
        text = "Throw any dice,\nor choose a game" if table.lit else IN_THE_DARK
    else:
        press = (OTHER_GAME, Action("Play", do(begin, lineup)), Action("Players", do(set_up, lineup.game)))
        last = f"{GAMES[lineup.game].name} for {len(lineup.players)}"
        text = f"{last}, or just throw" if table.lit else f"{IN_THE_DARK}\n{last}"
    return Dialog(
        IdleScreen("Fancy a game?", text, _card(table), table.start_url or table.url), _or_light(table, press)
    )


def _or_light(table: Table, press: Actions) -> Actions:
    """In the dark every button does something."""
    first, second, third = (action or (None if table.lit else LIGHT_ON) for action in press)
    return first, second, third


class Idle(Mode):
    """It shows whatever is thrown, so that the tray serves games that it has no rules for."""

    throws_seen: tuple[Dice, ...] = ()  # the latest first
    thrown_at: float = LONG_AGO
    ids: frozenset[int] = frozenset()  # of the dice of the latest
    unsure: ThrowScreen | None = None

    @property
    def other_game(self) -> Command:
        return do(choose_game)

    def dialog(self, table: Table) -> Dialog:
        dialog = _new_night(table) if table.owner and table.owner.night_in_doubt else _invitation(table)
        if table.lit and self.unsure is not None:
            return dialog._replace(screen=self.unsure, doubt=True)
        if table.lit and self.throws_seen and table.now - self.thrown_at < LIGHT_OFF:
            latest, *earlier = self.throws_seen
            return dialog._replace(screen=ThrowScreen(tuple(map(ShownDie, latest)), tuple(earlier)))
        return dialog

    def on_scene(self, table: Table, scene: Scene) -> tuple[Table, Page]:
        thrown = [die for die in scene.thrown if die.knocked_from is None]
        if table.pages or scene.blind or not table.lit:
            return table, self
        if not thrown:
            return table, replace(self, unsure=None)
        table = replace(table, motion_at=table.now)
        if scene.problem is not None:
            dice = tuple(ShownDie(die.value, Mark.DOUBT if die.doubt else Mark.PLAIN) for die in thrown)
            return table, replace(self, unsure=ThrowScreen(dice, self.throws_seen, scene.problem))
        lying = [die for die in scene.dice if die.id in self.ids]
        late = len(lying) == len(self.ids) and table.now - self.thrown_at < LATE_DIE
        whole = thrown + lying * late
        values, number = tuple(sorted(die.value for die in whole)), table.free_throws + (not late)
        table = replace(table, free_throws=number).emit(FreeThrow(number, values)).cue(Cue.THROW)
        seen = (values, *self.throws_seen[late:])[:THROWS_SHOWN]
        return table, Idle(seen, table.now, frozenset(die.id for die in whole))


class Abandoned(Mode):
    """A game is on, and its players have been away for long."""

    def dialog(self, table: Table) -> Dialog:
        text = f"{table.state.game.name}: it is {table.state.player}'s turn."
        press = (Action("New game", do(new_game)), Action("Carry on", do(carry_on)), None)
        shown = text if table.lit else f"{IN_THE_DARK}\n{table.state.game.name}"
        return Dialog(IdleScreen("Carry on or new game?", shown, _card(table)), _or_light(table, press))


def new_game(table: Table) -> Table:
    return choose_game(quit_game(table))


def carry_on(table: Table) -> Table:
    return table.with_game(paced_from=table.now)
