"""Exact odds, by dynamic programming over the engine's own moves."""

from pathlib import Path

from games.engine.state import State
from games.odds.base import Hint, Odds, Report

__all__ = ["Hint", "Odds", "Report", "load_odds"]


def load_odds(state: State, folder: Path | None = None) -> Odds:
    """The odds for every state of this game. Unusual house rules take seconds, unless cached in `folder`."""
    start = state.game.start(state.players, state.rules)
    return state.game.odds(start, folder) or Odds(start)
