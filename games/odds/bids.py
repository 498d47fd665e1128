"""Odds for How Many?: the chance that a bid is good."""

from functools import cache
from math import comb

from games.engine.dice import FACES, Dice, spelled
from games.engine.moves import GameError, Kind, Option
from games.engine.state import State
from games.how_many import BID_FACES, Bid, Bidding, check_bid, dice_in_play
from games.odds.base import Hint, Odds, Report, percent

_EACH = Bid(1, BID_FACES[0]).matches(FACES) / len(FACES)  # the chance that one die counts for a bid


def chance_good(bid: Bid, dice: int, hand: Dice = ()) -> float:
    """The chance that the bid is met among so many dice, of which `hand` are known."""
    return _at_least(bid.quantity - bid.matches(hand), dice - len(hand))


@cache
def chance_of_exactly(matching: int, dice: int) -> float:
    """The chance that just so many of some unseen dice count for a bid."""
    return comb(dice, matching) * _EACH**matching * (1 - _EACH) ** (dice - matching)


@cache
def _at_least(needed: int, dice: int) -> float:
    if needed <= 0:
        return 1.0
    return sum((chance_of_exactly(matching, dice) for matching in range(needed, dice + 1)), 0.0)


class BidOdds(Odds):
    def hints(self, state: State[Bidding]) -> dict[Option, Hint]:
        """The tray cannot see under the cups, so these take no one's dice as known."""
        hints, dice = {}, dice_in_play(state)
        for option in state.options:
            if option.kind is Kind.BID:
                chance = chance_good(Bid(*option.move.values), dice)
                hints[option] = Hint(chance, 1 - chance, f"good {percent(chance)}")
            elif state.turn.bid:
                chance = 1 - chance_good(state.turn.bid, dice)
                hints[option] = Hint(chance, 1 - chance, f"right {percent(chance)}")
        return hints

    def report_on_bids(self, dice: int | None, hand: Dice, bid: tuple[int, int] | None) -> Report:
        return self.report(dice, hand, bid and Bid(*bid))

    def report(self, dice: int | None = None, hand: Dice = (), bid: Bid | None = None) -> Report:
        game = self.start.game
        if len(hand) > game.dice:
            raise GameError(f"a hand has at most {game.dice} dice, not {len(hand)}")
        dice = dice_in_play(self.start) if dice is None else dice
        fewest, most = max(2, len(hand) + 1), game.dice * game.max_players
        if not fewest <= dice <= most:
            raise GameError(f"the dice in play, the hand among them, run from {fewest} to {most}, not {dice}")
        table = {
            face: {quantity: chance_good(Bid(quantity, face), dice, hand) for quantity in range(1, dice + 1)}
            for face in BID_FACES
        }
        figures: dict[str, object] = {"dice": dice, "hand": list(hand)}
        known = f"of which yours are {spelled(hand)}" if hand else "none of them known"
        lines = [f"The chance that a bid is good among {dice} dice, {known}. Ones are wild.", ""]
        if bid:
            check_bid(bid, dice)
            chance = table[bid.face][bid.quantity]
            return Report(figures | {"bid": list(bid), "good": chance}, [*lines, f"{bid}: {chance:.6f}"])
        faces = BID_FACES if hand else BID_FACES[:1]
        lines.append("Quantity" + "".join(f"{f'{face}s' if hand else 'any face':>10}" for face in faces))
        for quantity in range(1, dice + 1):
            lines.append(f"{quantity:>8}" + "".join(f"{table[face][quantity]:>10.6f}" for face in faces))
        return Report(figures | {"good": table}, lines)
