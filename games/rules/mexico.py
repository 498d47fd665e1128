"""Mexico: the worst hand of two dice loses a life, and more if anyone threw 21."""

from games.engine.dice import FACES, Dice
from games.engine.game import State
from games.engine.hand_game import HandGame, Round, Settled, Shown, against
from games.engine.hands import hand_table
from games.engine.house_rules import length_rule
from games.engine.moves import IllegalMove

MEXICO = (1, 2)


class Mexico(HandGame):
    id = "mexico"
    name = "Mexico"
    other_names = ("mexen",)
    summary = "Two dice, and the worst hand loses a life"
    how_to_play = (
        "Read two dice high, then low. 21 is best, then 66 down to 11, then 65 down to 31.",
        "The leader throws up to three times, and the others no more often. You may keep only a 1 or a 2.",
        "The worst hand loses a life, and one more for each 21 in the round. That player leads next.",
        "The first with no lives buys the round.",
    )
    dice = 2
    house_rules = (
        length_rule("lives", "Lives", "How many each player starts with.", (3, 1, 2, 5, 6), 1_000_000),
    )
    hands = hand_table(2, ("21", "Mexico", 1), *((f"{face}" * 2, f"{face}" * 2, 1) for face in FACES[::-1]))

    def set_up(self, state: State[Round]) -> State[Round]:
        return state._replace(scores=(int(state.rules["lives"]),) * len(state.players))

    def check_keep(self, kept: Dice) -> None:
        if not set(kept) <= set(MEXICO):
            raise IllegalMove("only a 1 or a 2 may be kept")

    def settle(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        lives = min(self._at_stake(state), state.scores[worst.seat])
        state = state.scored(worst.seat, -lives, against(worst, best), is_turn=False)
        text = f"{state.players[worst.seat]} loses {'a life' if lives == 1 else f'{lives} lives'}"
        return Settled(
            state, text, state.turn.order if state.scores[worst.seat] else [worst.seat], worst.seat
        )

    def stake(self, state: State[Round]) -> tuple[str, int]:
        return "Costs", self._at_stake(state)

    def _at_stake(self, state: State[Round]) -> int:
        return 1 + sum(shown.hand == self.hands[MEXICO] for shown in state.turn.shown)
