"""Odds that the tests share, since each takes a moment to work out."""

from functools import cache

from games import GAMES
from games.odds import load_odds
from tests.games.playing import NAMES


@cache
def _odds(game, players, rules):
    return load_odds(GAMES[game].start(NAMES[:players], dict(rules)))


def odds_for(state):
    shaping = [(rule.name, state.rules[rule.name]) for rule in state.game.house_rules if not rule.sets_length]
    return _odds(state.game.id, len(state.players), tuple(shaping))
