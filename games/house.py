"""The house: an opponent for any seat, at three levels."""

from random import Random

from games.coach import hints
from games.engine.dice import FACES, Dice
from games.engine.game import Level, State
from games.engine.moves import Kind, Option
from games.odds import Odds
from games.odds.base import NOVICE_RANDOMNESS, SAME_CHANCE


def house_move(odds: Odds, state: State, level: Level, rng: Random, hand: Dice = ()) -> Option:
    """One of the options of a game that is not over. `hand` is from `house_hand`."""
    choices = state.choices
    if len(choices) == 1:
        return choices[0]
    if opponent := state.game.opponent() or odds.opponent:
        return opponent(state, level, rng, hand)
    if level is Level.NOVICE:
        at_random = rng.random() < NOVICE_RANDOMNESS
        return rng.choice(state.game.novice_choices(state)) if at_random else state.game.usual(state)
    if level is Level.SHARK and (chances := odds.win_chances(state)):
        most = max(chances.values())
        choices = tuple(choice for choice in choices if chances[choice] >= most - SAME_CHANCE)
    worths = hints(odds, state) if len(choices) > 1 else {}
    if not worths:
        return choices[0]
    return max(choices, key=lambda choice: (worths[choice].best, round(worths[choice].worth, 9)))


def house_hand(state: State, seat: int, seed: int) -> Dice:
    """A seat's hidden dice this round: the same for the same secret seed, after an undo or a power cut."""
    rng = Random(f"{seed} {seat} {state.round}")
    count = state.game.hidden_dice(state, seat)
    return tuple(sorted(FACES[int(rng.random() * len(FACES))] for _ in range(count)))


def house_show(state: State, hand: Dice) -> Dice:
    """The dice of the hand that go in the middle for the count."""
    counting = [face for option in state.options if option.kind is Kind.SHOW for face in option.aside]
    return tuple(die for die in hand if die in counting)
