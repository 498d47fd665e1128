"""The coach: what each choice is worth, and what it risks."""

from games.engine.game import State
from games.engine.moves import Option
from games.odds import Hint, Odds

SAME_WORTH = 1e-9


def hints(odds: Odds, state: State) -> dict[Option, Hint]:
    """A hint for each option, the best ones marked. Empty when there is nothing to choose."""
    found = odds.hints(state) if len(state.choices) > 1 else {}
    if not found or any(hint.best for hint in found.values()):
        return found
    most = max(hint.worth for hint in found.values())
    return {option: hint._replace(best=hint.worth >= most - SAME_WORTH) for option, hint in found.items()}
