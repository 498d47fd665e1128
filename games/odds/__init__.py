"""Exact odds, by dynamic programming over the engine's own moves."""

from pathlib import Path

from games.engine.game import Game, RoundGame, State
from games.engine.hand_game import HandGame
from games.odds.base import Hint, Odds, Report
from games.odds.farkle import FarkleOdds
from games.odds.first_one_out import RaceOdds
from games.odds.hand_games import HandOdds
from games.odds.how_many import BidOdds
from games.odds.round_games import TurnOdds
from games.odds.share_the_wealth import PotOdds
from games.odds.thirteen_boxes import BoxOdds
from games.rules import Farkle, FirstOneOut, HowMany, ShareTheWealth, ThirteenBoxes

# A game gets those of its nearest class here.
ODDS: dict[type, type[Odds]] = {
    Farkle: FarkleOdds,
    FirstOneOut: RaceOdds,
    HowMany: BidOdds,
    ShareTheWealth: PotOdds,
    ThirteenBoxes: BoxOdds,
    HandGame: HandOdds,
    RoundGame: TurnOdds,
    Game: Odds,
}


def load_odds(state: State, folder: Path | None = None) -> Odds:
    """The odds for every state of this game. Unusual house rules take seconds, unless cached in `folder`."""
    game = state.game
    start = game.start(state.players, state.rules)
    nearest = next(ODDS[base] for base in type(game).__mro__ if base in ODDS)
    return game.odds(start, folder) or nearest(start, folder)
