"""Before a game: which game, how many players, who they are, and the house rules."""

from dataclasses import dataclass, replace

from firmware.table.lineup import Lineup
from firmware.table.menus.pages import Item, ListPage, Open
from firmware.table.menus.reading import changed_rules, how_to_play
from firmware.table.names import guest_name, house_name, is_guest
from firmware.table.play.seating import Begin, free_names
from firmware.table.state import Action, Command, Mode, Table
from games import GAMES, HouseRule
from games.engine.dice import counted
from games.house import Level

LEVELS = {
    Level.NOVICE: "Makes mistakes.",
    Level.REGULAR: "Plays the odds.",
    Level.SHARK: "Plays to win, and bluffs.",
}


@dataclass(frozen=True)
class Choosing(ListPage, Mode):
    two_way = True


@dataclass(frozen=True)
class ChoosingGame(Choosing):
    def title(self, table: Table) -> str:
        return "Choose a game"

    def items(self, table: Table) -> list[Item]:
        return [
            Item(game.name, SetUp(game.id), f"{game.min_players}–{game.max_players}", game.summary)
            for game in GAMES.values()
        ]


@dataclass(frozen=True)
class ChooseGame(Command):
    """The list opens on the game after the last one played."""

    def run(self, table: Table) -> Table:
        ids = list(GAMES)
        selected = (ids.index(table.lineup.game) + 1) % len(ids) if table.lineup else 0
        return table.showing(ChoosingGame(selected=selected))


OTHER_GAME = Action("Other game", ChooseGame())


@dataclass(frozen=True)
class SetUp(Command):
    game: str

    def run(self, table: Table) -> Table:
        game, before = GAMES[self.game], table.lineup or Lineup(self.game, (guest_name(0), guest_name(1)))
        same = table.lineup and before.game == game.id
        rules = before.rules if same else table.preferences.rules.get(game.id, {})
        count = min(max(len(before.players), game.min_players), game.max_players)
        lineup = replace(before, game=game.id, rules=rules).seated(count)
        return replace(table, lineup=lineup).showing(SettingUp(selected=_players_label(count)))


def _draft(table: Table) -> Lineup:
    assert table.lineup is not None
    return table.lineup


def _players_label(count: int) -> str:
    return counted(count, "player", "players")


@dataclass(frozen=True)
class SettingUp(Choosing):
    def title(self, table: Table) -> str:
        return GAMES[_draft(table).game].name

    def items(self, table: Table) -> list[Item]:
        lineup = _draft(table)
        game = GAMES[lineup.game]
        rules = game.read_rules(lineup.rules)
        duel = replace(lineup.seated(1), house={1: Level.REGULAR.name.lower()}).seated(2)
        solo = Item("You against the house", Begin(duel), verb="Start", note="The tray plays the other seat.")
        return [
            Item("Another game", ChooseGame()),
            Item(
                "House rules",
                Open(HouseRulesMenu()),
                "changed" * bool(rules.changed),
                changed_rules(game, rules),
            ),
            Item("Who is playing?", Open(SeatsMenu()), note="Pick regulars, or give a seat to the house."),
            Item("How to play", Open(how_to_play(game, rules)), note=game.summary),
            *([] if lineup.house else [solo]),
            *(_start(lineup.seated(count)) for count in range(game.min_players, game.max_players + 1)),
        ]


def _start(party: Lineup) -> Item:
    named = not all(map(is_guest, party.players)) or bool(party.house)
    note = ", ".join(party.players) if named else GAMES[party.game].summary
    return Item(_players_label(len(party.players)), Begin(party), "", note, "Start")


@dataclass(frozen=True)
class HouseRulesMenu(ListPage):
    def title(self, table: Table) -> str:
        return "House rules"

    def items(self, table: Table) -> list[Item]:
        game = GAMES[_draft(table).game]
        rules = game.read_rules(_draft(table).rules)
        return [
            Item(
                rule.label,
                SetRule(rule.name, _after(rule, rules[rule.name])),
                rules[rule.name],
                rule.help,
                "Change",
            )
            for rule in game.house_rules
        ]


def _after(rule: HouseRule, value: str) -> str:
    offered = rule.values
    return offered[(offered.index(value) + 1) % len(offered)] if value in offered else rule.default


@dataclass(frozen=True)
class SetRule(Command):
    name: str
    value: str

    def run(self, table: Table) -> Table:
        lineup = _draft(table)
        rules = GAMES[lineup.game].read_rules({**lineup.rules, self.name: self.value}).changed
        preferences = replace(table.preferences, rules={**table.preferences.rules, lineup.game: rules})
        return replace(table, preferences=preferences, lineup=replace(lineup, rules=rules))


@dataclass(frozen=True)
class SeatsMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Who is playing?"

    def items(self, table: Table) -> list[Item]:
        lineup = _draft(table)
        items = [
            Item(f"Seat {seat + 1}", Open(SeatMenu(seat)), name) for seat, name in enumerate(lineup.players)
        ]
        if len(items) < GAMES[lineup.game].max_players:
            items.append(Item("Add a seat", AddSeat(), verb="Add"))
        return [*items, Item("Start the game", Begin(lineup), verb="Start")]


@dataclass(frozen=True)
class AddSeat(Command):
    def run(self, table: Table) -> Table:
        count = len(_draft(table).players) + 1
        return replace(
            table, lineup=_draft(table).seated(count), mode=SettingUp(selected=_players_label(count))
        )


@dataclass(frozen=True)
class SeatMenu(ListPage):
    seat: int

    def title(self, table: Table) -> str:
        return f"Seat {self.seat + 1}"

    def items(self, table: Table) -> list[Item]:
        lineup, seat = _draft(table), self.seat
        people = [Item(name, Sit(seat, name)) for name in free_names(table, seat, lineup.players)]
        if len(set(lineup.house) | {seat}) == len(lineup.players):
            return people
        house = [
            Item(f"The house: {level.label}", Sit(seat, house_name(seat), level), note=LEVELS[level])
            for level in Level
        ]
        return [*people[:-1], *house, people[-1]]


@dataclass(frozen=True)
class Sit(Command):
    seat: int
    name: str
    level: Level | None = None  # of the house

    def run(self, table: Table) -> Table:
        lineup, seat = _draft(table), self.seat
        house = {other: level for other, level in lineup.house.items() if other != seat}
        house |= {seat: self.level.name.lower()} if self.level else {}
        players = (*lineup.players[:seat], self.name, *lineup.players[seat + 1 :])
        return replace(table.back(), lineup=replace(lineup, players=players, house=house))
