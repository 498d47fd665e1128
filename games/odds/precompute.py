"""Remakes the solutions that come with the package: `python -m games.odds.precompute`."""

from games.engine.game import State
from games.odds.cache import PRECOMPUTED, graph_name, save_arrays
from games.odds.graph import Scope, explore
from games.odds.round_games import ONE_TURN, first_turn
from games.odds.share_the_wealth import EVERY_TURN, endless_game
from games.odds.thirteen_boxes import solve
from games.rules import GAMES


def slow_graphs() -> dict[str, tuple[State, Scope]]:
    """Under the default rules. The other games take a few milliseconds to explore."""
    slow = (
        (endless_game(GAMES["share-the-wealth"].start(("A", "B"))), EVERY_TURN),
        (first_turn(GAMES["crunch-time-qb"].start(("A", "B"))), ONE_TURN),
    )
    return {f"{graph_name(start)}.npz": (start, scope) for start, scope in slow}


if __name__ == "__main__":
    for name, graph in slow_graphs().items():
        save_arrays(PRECOMPUTED / name, explore(*graph))
    save_arrays(PRECOMPUTED / "thirteen-boxes.npz", solve(GAMES["thirteen-boxes"].read_rules()))
