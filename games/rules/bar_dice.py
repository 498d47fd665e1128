"""Bar Dice: the best hand of each round is safe, and the last two play for the round."""

from collections.abc import Sequence
from typing import ClassVar

from games.engine.dice import FACES, NUMBERS, Dice
from games.engine.game import Standing, State
from games.engine.hand_game import MOST_THROWS, End, HandGame, Round, Settled, Shown, against
from games.engine.hands import Hand, every_hand
from games.engine.house_rules import word_rule
from games.engine.moves import IllegalMove, Option

WILD = 1
ROUNDS_TO_LOSE = 2


def _hand(dice: Dice) -> Hand:
    if WILD not in dice:
        return Hand(0, "no 1", 0)
    size, face = max((dice.count(WILD) + dice.count(face), face) for face in FACES[1:])
    # Beside one wild die, four different faces include a 5 or a 6: so the ranks start at two 5s.
    return Hand(5 * size + face - 14, f"{NUMBERS[size - 1]} {face}s", 0)


class BarDice(HandGame):
    id = "bar-dice"
    name = "Bar Dice"
    other_names = ("wisconsin-bar-dice",)
    summary = "Ones are wild, and the best hand is safe"
    how_to_play = (
        "Throw five dice. A hand counts only if it has a 1, and 1s are wild. "
        "The largest set wins, then the higher face: four 2s beat three 6s.",
        "While three or more are in, each throws once, and the best hand is safe.",
        "In the final, the leader throws up to three times and the other no more often. "
        "Whatever you keep must include a 1.",
        "The worse hand leads next. Have it twice, and you buy the round.",
    )
    lowest_wins = True
    house_rules = (
        word_rule("throws", "Early throws", "How often the leader may throw before the final.", "1", "3"),
    )
    hands: ClassVar = {dice: _hand(dice) for dice in every_hand(5)}

    def most_throws(self, state: State[Round]) -> int:
        return MOST_THROWS if _is_final(state) else int(state.rules["throws"])

    def needed(self, state: State[Round]) -> tuple[End, ...]:
        return (End.WORST if _is_final(state) else End.BEST,)

    def check_keep(self, kept: Dice) -> None:
        if kept and WILD not in kept:
            raise IllegalMove("a keep must have a 1 in it")

    def offered(self, state: State[Round], choices: Sequence[Option]) -> Sequence[Option]:
        """All the 1s, alone or with all of one other face."""
        dice = state.turn.dice
        sets = {(), *(tuple(die for die in dice if die in (WILD, face)) for face in FACES)}
        return [keep for keep in choices if keep.held in sets] or choices

    def settle(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        order = state.turn.order
        if not _is_final(state):
            still_in = [seat for seat in order if seat != best.seat]
            state = state.scored(best.seat, 0, f"Safe with {best.hand.name}", is_turn=False)
            return Settled(state, f"{state.players[best.seat]} is safe", still_in, still_in[-1])
        state = state.scored(worst.seat, 1, against(worst, best).capitalize(), is_turn=False)
        lost = state.scores[worst.seat] == ROUNDS_TO_LOSE
        text = f"{state.players[worst.seat]} loses {'the final' if lost else 'a round'}"
        return Settled(state, text, [worst.seat] if lost else order, worst.seat)

    def standing(self, state: State[Round], seat: int) -> Standing | None:
        return None if seat in state.turn.order else Standing("safe", "safe")

    def stage(self, state: State[Round]) -> str:
        return "The final" if _is_final(state) else "Best hand is safe"


def _is_final(state: State[Round]) -> bool:
    return len(state.turn.order) <= 2
