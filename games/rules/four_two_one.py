"""421: the worst hands take the pot's chips, and then the best hands give theirs away."""

from games.engine.dice import counted
from games.engine.game import Standing, State
from games.engine.hand_game import MOST_THROWS, End, HandGame, Round, Settled, Shown, against
from games.engine.hands import hand_table
from games.engine.house_rules import word_rule


class FourTwoOne(HandGame):
    id = "421"
    name = "421"
    other_names = ("quatre-vingt-et-un", "four-two-one")
    summary = "Take as few chips as you can, then shed them"
    how_to_play = (
        "Best first: 421 (10 chips), 111 (7), then 611 and 666 (6) down to 211 and 222 (2), "
        "three in a row (2), and the rest, read high to low (1).",
        "While the pot has chips, throw three dice once. The worst hand takes what the best is worth.",
        "Then whoever has no chips is safe, and the best hand gives chips to the worst. "
        "The leader throws up to three times, keeping any dice, and the others no more often.",
        "The worst hand leads next. Whoever ends up with all the chips buys the round.",
    )
    dice = 3
    lowest_wins = True
    house_rules = (
        word_rule("chips", "Chips", "How many the pot starts with.", "21", "11", sets_length=True),
    )
    hands = hand_table(
        3,
        ("421", "421", 10),
        ("111", "111", 7),
        *((text, text, face) for face in (6, 5, 4, 3, 2) for text in (f"{face}11", f"{face}" * 3)),
        *((text, text, 2) for text in ("654", "543", "432", "321")),
    )

    def set_up(self, state: State[Round]) -> State[Round]:
        return state._replace(turn=state.turn._replace(pot=int(state.rules["chips"])))

    def most_throws(self, state: State[Round]) -> int:
        return 1 if state.turn.pot else MOST_THROWS

    def needed(self, state: State[Round]) -> tuple[End, ...]:
        return (End.WORST,) if state.turn.pot else (End.BEST, End.WORST)

    def settle(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        turn = state.turn
        chips = min(best.hand.worth, turn.pot or state.scores[best.seat])
        text = f"{state.players[worst.seat]} takes {counted(chips, 'chip')}"
        if turn.pot:
            state = state._replace(turn=turn._replace(pot=turn.pot - chips))
        else:
            state = state.scored(best.seat, -chips, f"Best with {best.hand.name}", is_turn=False)
            text += f", from {state.players[best.seat]}"
        state = state.scored(worst.seat, chips, against(worst, best), is_turn=False)
        still_in = [seat for seat in turn.order if state.turn.pot or state.scores[seat]]
        return Settled(state, text, still_in, worst.seat)

    def without_stake(self, state: State[Round], seat: int) -> State[Round]:
        return state.scored(seat, -state.scores[seat], "Left", is_turn=False)

    def standing(self, state: State[Round], seat: int) -> Standing | None:
        return None if seat in state.turn.order else Standing("safe", "safe")

    def stage(self, state: State[Round]) -> str:
        return "Taking chips" if state.turn.pot else "Giving chips"
