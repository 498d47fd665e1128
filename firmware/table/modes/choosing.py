"""Before a game: which game, how many players, who they are, and the house rules."""

from dataclasses import dataclass, replace

from firmware.table.lineup import Lineup
from firmware.table.menus.pages import Item, ListPage, Open
from firmware.table.menus.reading import changed_rules, how_to_play
from firmware.table.names import guest_name, house_name, is_guest, titled
from firmware.table.play.seating import Begin, free_names
from firmware.table.state import Action, Command, Mode, Table, Undecided
from games import GAMES, Game, HouseRule
from games.engine.dice import counted
from games.house import Level

FIRST_SEAT = 3  # its place in the list of who is playing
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
    party: Lineup | None = None  # as it was set up for another game

    def title(self, table: Table) -> str:
        return "Choose a game"

    def items(self, table: Table) -> list[Item]:
        games = [
            Item(
                game.name, SetUp(game.id, self.party), f"{game.min_players}–{game.max_players}", game.summary
            )
            for game in _by_recency(table)
        ]
        return [*games, Item("Back", StopChoosing(), verb="Back")]


def _by_recency(table: Table) -> list[Game]:
    return [GAMES[game] for game in dict.fromkeys((*table.recent, *GAMES)) if game in GAMES]


@dataclass(frozen=True)
class ChooseGame(Command):
    """The list opens on the game after the last one that was played or looked at."""

    party: Lineup | None = None

    def run(self, table: Table) -> Table:
        ids, last = [game.id for game in _by_recency(table)], self.party or table.lineup
        return table.showing(
            ChoosingGame(self.party, selected=(ids.index(last.game) + 1) % len(ids) if last else 0)
        )


OTHER_GAME = Action("Other game", ChooseGame())


@dataclass(frozen=True)
class StopChoosing(Command):
    def run(self, table: Table) -> Table:
        return table.showing(Undecided())


@dataclass(frozen=True)
class SetUp(Command):
    game: str
    party: Lineup | None = None  # else the players of the last game

    def run(self, table: Table) -> Table:
        game, last = GAMES[self.game], table.lineup
        party = self.party or last or Lineup(game.id, (guest_name(0), guest_name(1)))
        rules = last.rules if last and last.game == game.id else table.preferences.rules.get(game.id, {})
        count = min(max(len(party.players), game.min_players), game.max_players)
        return table.showing(setting_up(replace(party, game=game.id, rules=rules).seated(count)))


@dataclass(frozen=True)
class SettingUp(Choosing):
    draft: Lineup  # it becomes the table's lineup only if its game is begun

    def title(self, table: Table) -> str:
        return GAMES[self.draft.game].name

    def items(self, table: Table) -> list[Item]:
        return _options(self.draft)


def setting_up(draft: Lineup) -> SettingUp:
    """With the start for this many players selected."""
    starts = (
        at for at, item in enumerate(_options(draft)) if item.label == _players_label(len(draft.players))
    )
    return SettingUp(draft, selected=next(starts))


def _draft(table: Table) -> Lineup:
    assert isinstance(table.mode, SettingUp)
    return table.mode.draft


def _redrafted(table: Table, draft: Lineup) -> Table:
    assert isinstance(table.mode, SettingUp)
    return replace(table, mode=replace(table.mode, draft=draft))


def _players_label(count: int) -> str:
    return counted(count, "player", "players")


def _options(draft: Lineup) -> list[Item]:
    """Only three besides the numbers of players, so that none of those is more than five presses away."""
    game = GAMES[draft.game]
    changed = bool(game.read_rules(draft.rules).changed)
    note = "How to play, house rules, who is playing and who starts."
    return [
        Item("Another game", ChooseGame(draft)),
        Item("Rules and seats", Open(RulesAndSeats()), "changed" * changed, note),
        _duel(draft),
        *(_start(draft.seated(count)) for count in range(game.min_players, game.max_players + 1)),
    ]


@dataclass(frozen=True)
class RulesAndSeats(ListPage):
    def title(self, table: Table) -> str:
        return "Rules and seats"

    def items(self, table: Table) -> list[Item]:
        draft = _draft(table)
        game = GAMES[draft.game]
        rules = game.read_rules(draft.rules)
        changed = changed_rules(game, rules)
        house_rules = Item("House rules", Open(HouseRulesMenu()), "changed" * bool(changed), changed)
        seats = Open(SeatsMenu(selected=FIRST_SEAT))
        return [
            Item("How to play", Open(how_to_play(game, rules)), note=game.summary),
            house_rules if game.house_rules else Item("House rules", None, note="This game has none."),
            Item("Who is playing?", seats, note="Pick regulars, seats for the house, and who starts."),
            Item("Start the game", Begin(draft), note=draft.described(), verb="Start"),
        ]


def _duel(draft: Lineup) -> Item:
    """The first person against the house, at the level that it last played."""
    person = next((name for seat, name in enumerate(draft.players) if seat not in draft.house), guest_name(0))
    level = next(iter(draft.house.values()), Level.REGULAR.name.lower())
    duel = Lineup(draft.game, (person,), draft.rules, {1: level}).seated(
        max(2, GAMES[draft.game].min_players)
    )
    note = f"The tray plays the other seat, as a {level.capitalize()}."
    return Item("You against the house", Begin(duel), verb="Start", note=note)


def _start(party: Lineup) -> Item:
    named = not all(map(is_guest, party.players)) or bool(party.house)
    note = party.described() if named else GAMES[party.game].summary
    if party.first:
        note = f"{party.players[party.first]} starts. {note}"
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
        if table.lineup is not None and table.lineup.game == lineup.game:
            table = replace(table, lineup=replace(table.lineup, rules=rules))
        return _redrafted(replace(table, preferences=preferences), replace(lineup, rules=rules))


@dataclass(frozen=True)
class SeatsMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Who is playing?"

    def items(self, table: Table) -> list[Item]:
        draft = _draft(table)
        room = len(draft.players) < GAMES[draft.game].max_players
        return [
            Item("Start the game", Begin(draft), verb="Start"),
            Item("Who starts", Redraft(draft.moved_on()), draft.players[draft.first], verb="Change"),
            Item("Add a seat", AddSeat() if room else None, verb="Add"),
            *(
                Item(f"Seat {seat + 1}", Open(SeatMenu(seat)), titled(name, draft.house.get(seat)))
                for seat, name in enumerate(draft.players)
            ),
        ]


@dataclass(frozen=True)
class Redraft(Command):
    draft: Lineup

    def run(self, table: Table) -> Table:
        return _redrafted(table, self.draft)


@dataclass(frozen=True)
class AddSeat(Command):
    def run(self, table: Table) -> Table:
        return replace(table, mode=setting_up(_draft(table).seated(len(_draft(table).players) + 1)))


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
        return _redrafted(table.back(), replace(lineup, players=players, house=house))
