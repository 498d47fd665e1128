"""Odds for How Many?: the chance that a bid is good, and how the house bids, knowing only its own dice."""

from functools import cache
from math import comb
from random import Random

from games.engine.dice import FACES, Dice, spelled
from games.engine.game import Level, State
from games.engine.moves import GameError, Kind, Option
from games.odds.base import NOVICE_RANDOMNESS, Hint, Odds, Report, percent
from games.rules.how_many import BID_FACES, Bid, Bidding, check_bid, dice_in_play, first_with_dice

_EACH = Bid(1, BID_FACES[0]).matches(FACES) / len(FACES)  # the chance that one die counts for a bid
NEAREST_BIDS = 5  # a novice's random bid is one of these
NOISE = 0.04  # options this near the best are all made at times, so that a bid is no sure sign of a hand
BLUFFS = 0.15  # how often it prefers a face that it does not hold
BLUFF_PRICE = 0.12  # the most chance that it will give up for that
BIDDER_HONESTY = 0.7  # the chance that a bidder holds one more of their face than luck alone would give
DOUBTED = 0.7  # the next player is taken to count a bid that their own dice make less likely than this
FAR_FETCHED = 0.25  # or, if they judge by its size alone, than this
JUDGES_BY_HAND = 0.8  # how often they judge by their own dice, not by the mere size of the bid
SAME_FACE = 0.2  # how often a raise is taken to be one more of the same face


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


@cache
def _bid_hint(quantity: int, dice: int) -> Hint:
    chance = _at_least(quantity, dice)
    return Hint(chance, 1 - chance, f"true {percent(chance)} of the time")


def _count_hint(standing: Bid | None, dice: int) -> Hint:
    chance = 1 - chance_good(standing, dice) if standing else 0.0
    return Hint(chance, 1 - chance, f"right {percent(chance)} of the time")


class BidOdds(Odds):
    def hints(self, state: State[Bidding]) -> dict[Option, Hint]:
        """The tray cannot see under the cups, so these take no one's dice as known."""
        dice, standing = dice_in_play(state), state.turn.bid
        return {
            option: _bid_hint(option.move.values[0], dice)
            if option.kind is Kind.BID
            else _count_hint(standing, dice)
            for option in state.options
        }

    def opponent(self, state: State[Bidding], level: Level, rng: Random, hand: Dice) -> Option:
        if level is Level.SHARK:
            return cunning_bid(state, hand, rng)
        if level is Level.NOVICE and rng.random() < NOVICE_RANDOMNESS:
            return rng.choice(state.options[:NEAREST_BIDS])
        return plain_bid(state, hand)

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
        chances = {
            face: {quantity: chance_good(Bid(quantity, face), dice, hand) for quantity in range(1, dice + 1)}
            for face in BID_FACES
        }
        figures: dict[str, object] = {"dice": dice, "hand": list(hand)}
        known = f"of which yours are {spelled(hand)}" if hand else "none of them known"
        lines = [f"The chance that a bid is good among {dice} dice, {known}. Ones are wild.", ""]
        if bid:
            check_bid(bid, dice)
            chance = chances[bid.face][bid.quantity]
            return Report(figures | {"bid": list(bid), "good": chance}, [*lines, f"{bid}: {chance:.6f}"])
        faces = BID_FACES if hand else BID_FACES[:1]
        lines.append("Quantity" + "".join(f"{f'{face}s' if hand else 'any face':>10}" for face in faces))
        for quantity in range(1, dice + 1):
            lines.append(f"{quantity:>8}" + "".join(f"{chances[face][quantity]:>10.6f}" for face in faces))
        return Report(figures | {"good": chances}, lines)


def plain_bid(state: State[Bidding], hand: Dice) -> Option:
    """The option likeliest to be right, by the house's own dice."""

    def chance_right(option: Option) -> float:
        if option.kind is Kind.BID:
            return chance_good(Bid(*option.move.values), dice_in_play(state), hand)
        return _chance_bad(state, hand, honesty=0)

    return max(state.options, key=chance_right)


def cunning_bid(state: State[Bidding], hand: Dice, rng: Random) -> Option:
    """Looks ahead to the next player's answer, reads the standing bid for a clue, and bluffs."""
    bluffing = rng.random() < BLUFFS

    def appeal(option: Option) -> float:
        if option.kind is not Kind.BID:
            return _chance_bad(state, hand, BIDDER_HONESTY) + NOISE / 2
        bid = Bid(*option.move.values)
        bluff = BLUFF_PRICE if bluffing and bid.face not in hand else 0
        return _chance_safe(state, bid, hand) + bluff + NOISE * rng.random()

    return max(state.options, key=appeal)


def _chance_bad(state: State[Bidding], hand: Dice, honesty: float) -> float:
    bid, dice = state.turn.bid, dice_in_play(state)
    assert bid
    return (
        1 - (1 - honesty) * chance_good(bid, dice, hand) - honesty * chance_good(bid, dice, (*hand, bid.face))
    )


def _chance_safe(state: State[Bidding], bid: Bid, hand: Dice) -> float:
    """The chance of keeping one's die after this bid, over every hand that the next player could hold."""
    dice = dice_in_play(state)
    theirs = state.scores[first_with_dice(state, state.seat_after(state.seat))]
    blank = 2 if bid.face != 2 else 3
    safe = 0.0
    for matching in range(theirs + 1):
        their_hand = (bid.face,) * matching + (blank,) * (theirs - matching)
        counts = JUDGES_BY_HAND * (chance_good(bid, dice, their_hand) < DOUBTED)
        counts += (1 - JUDGES_BY_HAND) * (chance_good(bid, dice) < FAR_FETCHED)
        known = hand + their_hand
        if len(known) < dice:
            after_raise = 0.8  # others must speak before the bidding comes back
        else:
            overbid = 1 - chance_good(Bid(bid.quantity + 1, bid.face), dice, known)
            after_raise = SAME_FACE * overbid + (1 - SAME_FACE) / 2
        worth = counts * chance_good(bid, dice, known) + (1 - counts) * after_raise
        safe += chance_of_exactly(matching, theirs) * worth
    return safe
