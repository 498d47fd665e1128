"""Before a game: which game, how many players, who they are, and the house rules."""

from dataclasses import replace

from firmware.table.lineup import Lineup, by_recency
from firmware.table.menus.pages import Item, ListPage, Menu, how_to_play, open_page
from firmware.table.play.seating import begin, free_names
from firmware.table.seat_names import guest_name, house_name, is_guest, titled
from firmware.table.state import Action, Command, Mode, Table, Undecided, do
from games import GAMES, Game, HouseRule, counted
from games.house import Level

FIRST_SEAT = 3  # its place in the list of who is playing
LEVELS = {
    Level.NOVICE: "Makes mistakes.",
    Level.REGULAR: "Plays the odds.",
    Level.SHARK: "Plays to win, and bluffs.",
}


class Choosing(ListPage, Mode):
    """Any step of setting a game up."""


class ChoosingGame(Choosing):
    party: Lineup | None = None  # as it was set up for another game

    def contents(self, table: Table) -> Menu:
        games = [
            Item(game.full_name, do(set_up, game.id, self.party), _seats(game), game.summary)
            for game in by_recency(table.recent)
        ]
        return "Choose a game", games

    def way_back(self) -> Command:
        return do(stop_choosing)


def _seats(game: Game) -> str:
    return f"{game.min_players}–{game.max_players}"


def choose_game(table: Table, party: Lineup | None = None) -> Table:
    """The list opens on the game after the last one that was played or looked at."""
    ids, last = [game.id for game in by_recency(table.recent)], party or table.lineup
    return table.showing(ChoosingGame(party, selected=(ids.index(last.game) + 1) % len(ids) if last else 0))


OTHER_GAME = Action("Other game", do(choose_game))


def stop_choosing(table: Table) -> Table:
    return table.showing(Undecided())


def set_up(table: Table, game_id: str, party: Lineup | None = None) -> Table:
    """With no `party`, for the players of the last game."""
    game, last = GAMES[game_id], table.party
    party = party or last or Lineup(game.id, (guest_name(0), guest_name(1)))
    rules = last.rules if last and last.game == game.id else table.preferences.rules.get(game.id, {})
    count = min(max(len(party.players), game.min_players), game.max_players)
    return table.showing(setting_up(replace(party, game=game.id, rules=rules).seated(count)))


class SettingUp(Choosing):
    draft: Lineup  # it becomes the table's lineup only if its game is begun

    def contents(self, table: Table) -> Menu:
        return GAMES[self.draft.game].full_name, _options(self.draft)

    def way_back(self) -> Command:
        return do(choose_game, self.draft)


def setting_up(draft: Lineup) -> SettingUp:
    """With the start for this many players selected."""
    return SettingUp(draft, selected=[item.label for item in _options(draft)].index(_start(draft).label))


def _draft(table: Table) -> Lineup:
    assert isinstance(table.mode, SettingUp)
    return table.mode.draft


def _redrafted(table: Table, draft: Lineup) -> Table:
    assert isinstance(table.mode, SettingUp)
    return replace(table, mode=replace(table.mode, draft=draft))


def _options(draft: Lineup) -> list[Item]:
    """The house comes after two players, where the list opens for a newcomer."""
    game = GAMES[draft.game]
    changed = bool(game.read_rules(draft.rules).changed)
    note = "How to play, house rules, who is playing and who starts."
    starts = [_start(draft.seated(count)) for count in range(game.min_players, game.max_players + 1)]
    starts.insert(max(3 - game.min_players, 1), _duel(draft))
    return [*starts, Item("Rules and seats", open_page(RulesAndSeats()), "changed" * changed, note)]


class RulesAndSeats(ListPage):
    def contents(self, table: Table) -> Menu:
        draft = _draft(table)
        game = GAMES[draft.game]
        rules = game.read_rules(draft.rules)
        changed = rules.in_words
        house_rules = Item("House rules", open_page(HouseRulesMenu()), "changed" * bool(changed), changed)
        seats = open_page(SeatsMenu(selected=FIRST_SEAT))
        return "Rules and seats", [
            Item("How to play", open_page(how_to_play(game, rules)), note=game.summary),
            house_rules if game.house_rules else Item("House rules", None, note="This game has none."),
            Item("Who is playing?", seats, note="Pick regulars, seats for the house, and who starts."),
            Item("Start the game", do(begin, draft), note=draft.described(), verb="Start"),
        ]


def _duel(draft: Lineup) -> Item:
    """The first person against the house, at the level that it last played."""
    person = next((name for seat, name in enumerate(draft.players) if seat not in draft.house), guest_name(0))
    level = next(iter(draft.house.values()), Level.REGULAR.name.lower())
    duel = Lineup(draft.game, (person,), draft.rules, {1: level}).seated(
        max(2, GAMES[draft.game].min_players)
    )
    note = f"The tray plays the other seat, as a {level.capitalize()}."
    return Item("You against the house", do(begin, duel), verb="Start", note=note)


def _start(party: Lineup) -> Item:
    named = not all(map(is_guest, party.players)) or bool(party.house)
    note = party.described() if named else GAMES[party.game].summary
    if party.first:
        note = f"{party.players[party.first]} starts. {note}"
    return Item(counted(len(party.players), "player"), do(begin, party), "", note, "Start")


class HouseRulesMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        game = GAMES[_draft(table).game]
        rules = game.read_rules(_draft(table).rules)
        return "House rules", [_rule_item(rule, rules[rule.name]) for rule in game.house_rules]


def _rule_item(rule: HouseRule, value: str) -> Item:
    offered = rule.values
    following = offered[(offered.index(value) + 1) % len(offered)] if value in offered else rule.default
    return Item(rule.label, do(set_rule, rule.name, following, steps=True), value, rule.help, "Change")


def set_rule(table: Table, name: str, value: str) -> Table:
    lineup = _draft(table)
    rules = GAMES[lineup.game].read_rules({**lineup.rules, name: value}).changed
    preferences = replace(table.preferences, rules={**table.preferences.rules, lineup.game: rules})
    if table.lineup is not None and table.lineup.game == lineup.game:
        table = replace(table, lineup=replace(table.lineup, rules=rules))
    return _redrafted(replace(table, preferences=preferences), replace(lineup, rules=rules))


class SeatsMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        draft = _draft(table)
        room = len(draft.players) < GAMES[draft.game].max_players
        return "Who is playing?", [
            Item("Start the game", do(begin, draft), verb="Start"),
            Item(
                "Who starts",
                do(_redrafted, draft.moved_on(), steps=True),
                draft.players[draft.first],
                verb="Change",
            ),
            Item("Add a seat", do(add_seat) if room else None, verb="Add"),
            *(
                Item(f"Seat {seat + 1}", open_page(SeatMenu(seat)), titled(name, draft.house.get(seat)))
                for seat, name in enumerate(draft.players)
            ),
        ]


def add_seat(table: Table) -> Table:
    return replace(table, mode=setting_up(_draft(table).seated(len(_draft(table).players) + 1)))


class SeatMenu(ListPage):
    seat: int

    def contents(self, table: Table) -> Menu:
        lineup, seat = _draft(table), self.seat
        people = [Item(name, do(sit, seat, name)) for name in free_names(table, seat, lineup.players)]
        if len(set(lineup.house) | {seat}) == len(lineup.players):
            return f"Seat {self.seat + 1}", people
        house = [
            Item(f"The house: {level.label}", do(sit, seat, house_name(seat), level), note=LEVELS[level])
            for level in Level
        ]
        return f"Seat {self.seat + 1}", [*people[:-1], *house, people[-1]]


def sit(table: Table, seat: int, name: str, level: Level | None = None) -> Table:
    """`level` is the house's."""
    lineup = _draft(table)
    house = {other: played_at for other, played_at in lineup.house.items() if other != seat}
    house |= {seat: level.name.lower()} if level else {}
    players = (*lineup.players[:seat], name, *lineup.players[seat + 1 :])
    return _redrafted(table.back(), replace(lineup, players=players, house=house))
