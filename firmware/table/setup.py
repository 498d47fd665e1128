"""The menus before a game: which game, how many players, who they are, and the house rules."""

from dataclasses import replace
from functools import partial

from firmware.table.lineup import begin, for_game, renamed, seated
from firmware.table.names import guest_name, house_name, is_guest
from firmware.table.pages import Item, Menu, Text, opens
from firmware.table.state import Lineup, Table
from games import GAMES, Game, HouseRule, Rules
from games.engine.dice import counted
from games.house import Level

MOST_REGULARS = 20
LEVELS = {
    Level.NOVICE: "Makes mistakes.",
    Level.REGULAR: "Plays the odds.",
    Level.SHARK: "Plays to win, and bluffs.",
}


def _lineup(table: Table) -> Lineup:
    assert table.lineup is not None
    return table.lineup


def choose_game(table: Table) -> Table:
    """The list opens on the game after the last one played."""
    ids = list(GAMES)
    selected = (ids.index(table.lineup.game) + 1) % len(ids) if table.lineup else 0
    return table.closed().opening(Menu("Choose a game", _games, selected, two_way=True))


def _games(_: Table) -> list[Item]:
    return [
        Item(game.name, partial(set_up, game.id), f"{game.min_players}–{game.max_players}", game.summary)
        for game in GAMES.values()
    ]


def set_up(game_id: str, table: Table) -> Table:
    lineup = for_game(table, game_id)
    page = Menu(GAMES[game_id].name, _options, _players_label(len(lineup.players)), two_way=True)
    return table.closed().but(lineup=lineup).opening(page)


def _players_label(count: int) -> str:
    return counted(count, "player", "players")


def _options(table: Table) -> list[Item]:
    lineup = _lineup(table)
    game = GAMES[lineup.game]
    rules = game.read_rules(lineup.rules)

    solo = "The tray plays the other seat."

    def start(count: int) -> Item:
        party = seated(lineup, count)
        named = not all(map(is_guest, party.players)) or bool(party.house)
        note = ", ".join(party.players) if named else game.summary
        return Item(_players_label(count), lambda table: begin(table.but(lineup=party)), "", note, "Start")

    return [
        Item("Another game", choose_game),
        Item(
            "House rules",
            opens(Menu("House rules", _house_rules)),
            "changed" if rules.changed else "",
            _changed(game, rules),
        ),
        Item(
            "Who is playing?",
            opens(Menu("Who is playing?", _seats)),
            note="Pick regulars, or give a seat to the house.",
        ),
        Item("How to play", opens(how_to_play(game, rules)), note=game.summary),
        *([] if lineup.house else [Item("You against the house", _against_house, verb="Start", note=solo)]),
        *map(start, range(game.min_players, game.max_players + 1)),
    ]


def _against_house(table: Table) -> Table:
    lineup = replace(seated(_lineup(table), 1), house={1: Level.REGULAR.name.lower()})
    return begin(table.but(lineup=seated(lineup, 2)))


def _changed(game: Game, rules: Rules) -> str:
    return ", ".join(
        f"{rule.label}: {rules[rule.name]}" for rule in game.house_rules if rule.name in rules.changed
    )


def how_to_play(game: Game, rules: Rules) -> Text:
    changed = _changed(game, rules)
    paragraphs = (*game.how_to_play, changed and f"House rules here. {changed}.", game.credit)
    return Text(game.name, tuple(filter(None, paragraphs)))


def _house_rules(table: Table) -> list[Item]:
    lineup = _lineup(table)
    game = GAMES[lineup.game]
    rules = game.read_rules(lineup.rules)
    return [
        Item(rule.label, partial(_step_rule, rule), rules[rule.name], rule.help, "Change")
        for rule in game.house_rules
    ]


def _step_rule(rule: HouseRule, table: Table) -> Table:
    lineup = _lineup(table)
    value = lineup.rules.get(rule.name, rule.default)
    following = (
        rule.values[(rule.values.index(value) + 1) % len(rule.values)]
        if value in rule.values
        else rule.default
    )
    rules = GAMES[lineup.game].read_rules({**lineup.rules, rule.name: following}).changed
    table = table.preferring(rules={**table.preferences.rules, lineup.game: rules})
    return table.but(lineup=replace(lineup, rules=rules))


def _seats(table: Table) -> list[Item]:
    lineup = _lineup(table)
    items = [
        Item(f"Seat {seat + 1}", opens(Menu(f"Seat {seat + 1}", partial(_sitters, seat))), name)
        for seat, name in enumerate(lineup.players)
    ]
    if len(items) < GAMES[lineup.game].max_players:
        items.append(Item("Add a seat", partial(_resize, 1), verb="Add"))
    return [*items, Item("Start the game", begin, verb="Start")]


def _resize(more: int, table: Table) -> Table:
    lineup = seated(_lineup(table), len(_lineup(table).players) + more)
    options = Menu(GAMES[lineup.game].name, _options, _players_label(len(lineup.players)), two_way=True)
    return table.but(lineup=lineup, pages=(options, *table.pages[1:]))


def free_names(table: Table, seat: int, players: tuple[str, ...]) -> list[str]:
    taken = {name.casefold() for name in players}
    regulars = [name for name in table.news.regulars if name.casefold() not in taken]
    return [*regulars[:MOST_REGULARS], guest_name(seat)]


def _sitters(seat: int, table: Table) -> list[Item]:
    lineup = _lineup(table)
    people = [Item(name, partial(_sit, seat, name, None)) for name in free_names(table, seat, lineup.players)]
    if len(set(lineup.house) | {seat}) == len(lineup.players):
        return people
    house = [
        Item(f"The house: {level.label}", partial(_sit, seat, house_name(seat), level), note=LEVELS[level])
        for level in Level
    ]
    return [*people[:-1], *house, people[-1]]


def _sit(seat: int, name: str, level: Level | None, table: Table) -> Table:
    lineup = _lineup(table)
    house = {other: kept for other, kept in lineup.house.items() if other != seat}
    house |= {seat: level.name.lower()} if level else {}
    players = (*lineup.players[:seat], name, *lineup.players[seat + 1 :])
    return table.back().but(lineup=replace(lineup, players=players, house=house))


def name_seat(seat: int, name: str, table: Table) -> Table:
    """In the game that is on."""
    players = table.state.players
    return renamed(table.back(), (*players[:seat], name, *players[seat + 1 :]))
