"""Schocken: whoever gathers all thirteen discs loses a half, and two halves lose the game."""

from games.engine.dice import Dice, added, counted, without
from games.engine.game import Standing, State
from games.engine.hand_game import HandGame, Round, Settled, Shown, against, keep_option
from games.engine.hands import hand_table
from games.engine.house_rules import Rules, word_rule
from games.engine.moves import Option

DISCS = 13
HALVES = ("First half", "Second half", "The final")


class Schocken(HandGame):
    id = "schocken"
    name = "Schocken"
    other_names = ("jule", "knobeln")
    summary = "Avoid the 13 discs: two halves and you buy"
    how_to_play = (
        "Best first: 111, Schock aus; 611 to 211, Schock (6 to 2 discs); three alike, General (3); "
        "three in a row, Straße (2); the rest, read high to low (1).",
        "The leader throws three dice up to three times, keeping any, and the others no more often. "
        "Of equal hands the quicker is better, then the earlier.",
        "Of two 6s just thrown you may turn one to a 1 and keep it, if you throw the other. "
        "Of three, turn one or two.",
        "The worst hand takes the best hand's worth in discs from the stock, and leads next. With no stock, "
        "they come from the best hand, and whoever has none sits out.",
        "All 13 discs, or the worst hand against a Schock aus, lose the half. Two halves buy the round.",
    )
    dice = 3
    lowest_wins = True
    has_throw_offs = False
    house_rules = (
        word_rule(
            "turn-sixes", "Turn 6s", "Two 6s just thrown may become a 1, and three two 1s.", "yes", "no"
        ),
    )
    hands = hand_table(
        3,
        ("111", "Schock aus", DISCS),
        *((f"{face}11", f"Schock {face}", face) for face in (6, 5, 4, 3, 2)),
        *((f"{face}" * 3, f"General {face}", 3) for face in (6, 5, 4, 3, 2)),
        *((text, f"Straße {text}", 2) for text in ("654", "543", "432", "321")),
    )

    def set_up(self, state: State[Round]) -> State[Round]:
        return state._replace(turn=state.turn._replace(pot=DISCS, held=(0,) * len(state.players)))

    def keeps(self, dice: Dice, fresh: Dice, rules: Rules) -> tuple[Option, ...]:
        plain, sixes = super().keeps(dice, fresh, rules), fresh.count(6)
        if rules["turn-sixes"] == "no" or sixes < 2:
            return plain
        other = without(dice, (6, 6)) or ()
        ways = ((1, (1,)), (2, (1, 1)) if sixes == 3 else (1, (1, *other)))
        turning = (_turning(number, kept) for number, kept in ways)
        return plain + tuple(keep for keep in turning if all(keep.move != each.move for each in plain))

    def settle(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        order, stock, held = state.turn[:3]
        discs = min(best.hand.worth, stock or held[best.seat])
        held = added(held if stock else added(held, best.seat, -discs), worst.seat, discs)
        source = "" if stock else f", from {state.players[best.seat]}"
        stock = max(0, stock - discs)
        still_in = [seat for seat in order if stock or held[seat]]
        if len(still_in) == 1 or best.hand.worth == DISCS:
            return self._lose_half(state, best, worst)
        state = state._replace(turn=state.turn._replace(pot=stock, held=held))
        taken = counted(discs, "disc")
        state = state.scored(worst.seat, 0, f"{taken} for {against(worst, best)}", is_turn=False)
        return Settled(state, f"{state.players[worst.seat]} takes {taken}{source}", still_in, worst.seat)

    def _lose_half(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        earlier = [seat for seat, halves in enumerate(state.scores) if halves]
        state = state.scored(worst.seat, 1, f"The half, for {against(worst, best)}", is_turn=False)
        if not earlier:
            still_in = list(state.present)
        elif worst.seat in earlier:
            still_in = [worst.seat]
        else:  # a final, unless the first half's loser has left and so forfeits it
            still_in = earlier if earlier[0] in state.gone else [*earlier, worst.seat]
        leader = still_in[0] if earlier else worst.seat
        return Settled(self.set_up(state), f"{state.players[worst.seat]} loses the half", still_in, leader)

    def stake(self, state: State[Round]) -> tuple[str, int]:
        return "Stock", state.turn.pot

    def without_stake(self, state: State[Round], seat: int) -> State[Round]:
        held = state.turn.held
        return state._replace(turn=state.turn._replace(held=added(held, seat, -held[seat])))

    def standing(self, state: State[Round], seat: int) -> Standing:
        discs, half = state.turn.held[seat], " (½)" * state.scores[seat]
        if seat in state.turn.order:
            return Standing(f"{discs}{half}", counted(discs, "disc"))
        if sum(state.scores) and not half:
            return Standing("safe", "safe")
        return Standing(f"–{half}", "sits out")

    def stage(self, state: State[Round]) -> str:
        return "Game over" if state.over else HALVES[sum(state.scores)]


def _turning(number: int, kept: Dice) -> Option:
    keep = keep_option(kept, Schocken.dice)
    label = f"{keep.label} (turn {'a 6' if number == 1 else 'two 6s'})"
    return keep._replace(label=label, turned=(6,) * number, turned_to=(1,) * number)
