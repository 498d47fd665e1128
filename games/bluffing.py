"""How the house bids in How Many?, knowing only its own dice and the standing bid."""

from random import Random

from games.engine.dice import Dice
from games.engine.moves import Kind, Option
from games.engine.state import State
from games.how_many import Bid, Bidding, dice_in_play
from games.odds.bids import chance_good

BLUFFS = 0.15  # how often it looks for a bid that its own dice do not suggest
SAFE_BLUFF = 0.6  # the least chance of being good that a bluff must have
RAISE_IS_COUNTED = 0.75  # a bad raise costs nothing if the next player raises again
FAITH = 0.5  # the chance that a bidder holds one more of their face than luck alone would give


def plain_bid(state: State[Bidding], hand: Dice) -> Option:
    """The option likeliest to be right, by the house's own dice."""
    return max(state.options, key=lambda option: _chance_right(state, option, hand, faith=0))


def cunning_bid(state: State[Bidding], hand: Dice, rng: Random) -> Option:
    """Reads the standing bid for a clue, presses the next player while that is safe, and bluffs."""
    right = {option: _chance_right(state, option, hand, FAITH) for option in state.options}
    bids = [option for option in right if option.kind is Kind.BID]
    if rng.random() < BLUFFS:
        bluffs = [bid for bid in bids if right[bid] >= SAFE_BLUFF and bid.move.values[1] not in hand]
        if bluffs:
            return rng.choice(bluffs)

    def safety(option: Option) -> float:
        if option.kind is not Kind.BID:
            return right[option]
        # A bid is counted more readily the worse it looks to those who cannot see the house's dice.
        looks_bad = 1 - chance_good(Bid(*option.move.values), dice_in_play(state))
        counted = min(1.0, looks_bad / RAISE_IS_COUNTED)
        return counted * right[option] + (1 - counted) * 0.5

    return max(right, key=safety)


def _chance_right(state: State[Bidding], option: Option, hand: Dice, faith: float) -> float:
    standing, dice = state.turn.bid, dice_in_play(state)
    bid = Bid(*option.move.values) if option.kind is Kind.BID else standing
    assert bid
    good = chance_good(bid, dice, hand)
    if standing:
        good += faith * (chance_good(bid, dice, (*hand, standing.face)) - good)
    return good if option.kind is Kind.BID else 1 - good
