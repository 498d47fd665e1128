"""How the house bids in How Many?, knowing only its own dice and the standing bid."""

from random import Random

from games.engine.dice import Dice
from games.engine.moves import Kind, Option
from games.engine.state import State
from games.house import NOVICE_WHIMS, Level
from games.how_many import Bid, Bidding, dice_in_play
from games.odds.bids import chance_good, chance_of_exactly

NEAREST_BIDS = 5  # a novice's whim is one of these
WHIM = 0.04  # options this near the best are all made at times, so that a bid is no sure sign of a hand
BLUFFS = 0.15  # how often it prefers a face that it does not hold
BLUFF_PRICE = 0.12  # the most chance that it will give up for that
FAITH = 0.7  # the chance that a bidder holds one more of their face than luck alone would give
DOUBTED = 0.7  # the next player is taken to count a bid that their own dice make less likely than this
FAR_FETCHED = 0.25  # or, if they judge by its size alone, than this
LOOKS = 0.8  # how often they judge by their own dice, not by the mere size of the bid
SAME_FACE = 0.2  # how often a raise is taken to be one more of the same face


def house_bid(state: State[Bidding], level: Level, rng: Random, hand: Dice) -> Option:
    if level is Level.SHARK:
        return cunning_bid(state, hand, rng)
    if level is Level.NOVICE and rng.random() < NOVICE_WHIMS:
        return rng.choice(state.options[:NEAREST_BIDS])
    return plain_bid(state, hand)


def plain_bid(state: State[Bidding], hand: Dice) -> Option:
    """The option likeliest to be right, by the house's own dice."""

    def chance_right(option: Option) -> float:
        if option.kind is Kind.BID:
            return chance_good(Bid(*option.move.values), dice_in_play(state), hand)
        return _chance_bad(state, hand, faith=0)

    return max(state.options, key=chance_right)


def cunning_bid(state: State[Bidding], hand: Dice, rng: Random) -> Option:
    """Looks ahead to the next player's answer, reads the standing bid for a clue, and bluffs."""
    bluffing = rng.random() < BLUFFS

    def appeal(option: Option) -> float:
        if option.kind is not Kind.BID:
            return _chance_bad(state, hand, FAITH) + WHIM / 2
        bid = Bid(*option.move.values)
        bluff = BLUFF_PRICE if bluffing and bid.face not in hand else 0
        return _chance_safe(state, bid, hand) + bluff + WHIM * rng.random()

    return max(state.options, key=appeal)


def _chance_bad(state: State[Bidding], hand: Dice, faith: float) -> float:
    bid, dice = state.turn.bid, dice_in_play(state)
    assert bid
    return 1 - (1 - faith) * chance_good(bid, dice, hand) - faith * chance_good(bid, dice, (*hand, bid.face))


def _chance_safe(state: State[Bidding], bid: Bid, hand: Dice) -> float:
    """The chance of keeping one's die after this bid, over every hand that the next player could hold."""
    dice = dice_in_play(state)
    theirs = next(state.scores[seat] for seat in _seats_after(state) if state.scores[seat])
    blank = 2 if bid.face != 2 else 3
    safe = 0.0
    for matching in range(theirs + 1):
        their_hand = (bid.face,) * matching + (blank,) * (theirs - matching)
        counts = LOOKS * (chance_good(bid, dice, their_hand) < DOUBTED)
        counts += (1 - LOOKS) * (chance_good(bid, dice) < FAR_FETCHED)
        known = hand + their_hand
        if len(known) < dice:
            after_raise = 0.8  # others must speak before the bidding comes back
        else:
            overbid = 1 - chance_good(Bid(bid.quantity + 1, bid.face), dice, known)
            after_raise = SAME_FACE * overbid + (1 - SAME_FACE) / 2
        worth = counts * chance_good(bid, dice, known) + (1 - counts) * after_raise
        safe += chance_of_exactly(matching, theirs) * worth
    return safe


def _seats_after(state: State[Bidding]) -> list[int]:
    return [*range(state.seat + 1, len(state.players)), *range(state.seat)]
