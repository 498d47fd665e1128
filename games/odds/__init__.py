"""Exact odds, by dynamic programming over the engine's own moves."""

from pathlib import Path

from games.engine.game import RoundGame
from games.engine.state import State
from games.first_one_out import FirstOneOut
from games.how_many import HowMany
from games.odds.base import Hint, Odds, Report
from games.odds.bids import BidOdds
from games.odds.pots import PotOdds
from games.odds.races import RaceOdds
from games.odds.turns import TurnOdds
from games.share_the_wealth import ShareTheWealth

__all__ = ["Hint", "Odds", "Report", "load_odds"]


def load_odds(state: State, folder: Path | None = None) -> Odds:
    """The odds for every state of this game. Unusual house rules take seconds, unless cached in `folder`."""
    start = state.game.start(state.players, state.rules)
    match state.game:
        case RoundGame():
            return TurnOdds(start, folder)
        case ShareTheWealth():
            return PotOdds(start, folder)
        case FirstOneOut():
            return RaceOdds(start, folder)
        case HowMany():
            return BidOdds(start)
    return Odds(start)
