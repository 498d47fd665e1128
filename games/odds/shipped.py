"""The tables that come with the package. Rebuild them with `python -m games.odds.shipped`."""

from games.catalog import GAMES
from games.engine.state import State
from games.odds.cache import SHIPPED, table_name, write_table
from games.odds.graph import Scope, explore
from games.odds.pots import EVERY_TURN, endless_game
from games.odds.turns import ONE_TURN, first_turn


def shipped_tables() -> dict[str, tuple[State, Scope]]:
    """The default rules of the games that are slow to explore. The others take a few milliseconds."""
    slow = (
        (endless_game(GAMES["share-the-wealth"].start(("A", "B"))), EVERY_TURN),
        (first_turn(GAMES["crunch-time-qb"].start(("A", "B"))), ONE_TURN),
    )
    return {f"{table_name(start)}.npz": (start, scope) for start, scope in slow}


if __name__ == "__main__":
    for name, table in shipped_tables().items():
        write_table(SHIPPED / name, explore(*table))
        print("wrote", name)
