"""How Many?: bid on the dice under everyone's cups, or ask for a count."""

from functools import cache
from typing import ClassVar, NamedTuple

from games.engine.dice import Dice, counted
from games.engine.game import Game, State
from games.engine.house_rules import word_rule
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes
from games.engine.outcome import Tone

WILD = 1
BID_FACES = (2, 3, 4, 5, 6)


class Bid(NamedTuple):
    quantity: int
    face: int

    def __str__(self) -> str:
        return f"{self.quantity} × {self.face}s"

    def matches(self, dice: Dice) -> int:
        """How many of these dice count for the bid."""
        return dice.count(WILD) + dice.count(self.face)


class Bidding(NamedTuple):
    """Each player's dice are their score."""

    bid: Bid | None = None
    bidder: int | None = None
    counting: bool = False
    found: int | None = None  # only in the outcome of a count


def dice_in_play(state: State[Bidding]) -> int:
    return sum(state.scores)


def check_bid(bid: Bid, dice: int) -> None:
    """Refuse a bid that cannot be made among so many dice."""
    if bid.face not in BID_FACES:
        raise IllegalMove("ones are wild and cannot be bid" if bid.face == WILD else "bid a face from 2 to 6")
    if not 1 <= bid.quantity <= dice:
        raise IllegalMove(f"bid a quantity from 1 to {dice}, the dice in play")


def is_raise(bid: Bid, standing: Bid | None, strict: bool) -> bool:
    return standing is None or (bid > standing and (not strict or bid.face >= standing.face))


@cache
def _bids(standing: Bid | None, dice: int, strict: bool) -> tuple[Option, ...]:
    bids = (Bid(quantity, face) for quantity in range(1, dice + 1) for face in BID_FACES)
    return tuple(
        Option(Move("bid", tuple(bid)), Kind.BID, str(bid), ends_turn=True)
        for bid in bids
        if is_raise(bid, standing, strict)
    )


class HowMany(Game[Bidding]):
    id = "how-many"
    name = "How Many?"
    other_names = ("liars-dice",)
    traditional_name = "Liar's Dice"
    summary = "Bid and bluff on what the cups hide"
    how_to_play = (
        "Everyone throws five dice under their own cup, and looks.",
        "In turn, raise the bid (so many of one face, among all the dice) or ask for a count. Ones are wild.",
        "On a count, put your ones and your dice of that face in the tray. "
        "If there are enough, the one who asked loses a die; if not, the bidder does.",
        "The loser opens the next round. The last player with dice wins.",
    )
    min_players, max_players = 2, 5
    no_review = "The dice under the cups are not recorded, so luck and choices cannot be told apart."
    house_rules = (
        word_rule(
            "raise",
            "Raising",
            "With any, a higher quantity may name any face. With strict, the face may not go down.",
            "any",
            "strict",
        ),
    )
    verbs: ClassVar = {"bid": Takes.NUMBERS, "count": Takes.NOTHING, "show": Takes.DICE}

    def starting_score(self) -> int:
        return self.dice

    def first_turn(self, players: int) -> Bidding:
        return Bidding()

    def options(self, state: State[Bidding]) -> tuple[Option, ...]:
        bid, dice = state.turn.bid, dice_in_play(state)
        if bid and state.turn.counting:
            faces = (WILD, bid.face)
            return (Option(Move("show"), Kind.SHOW, "Accept the count", faces, throws=dice, ends_turn=True),)
        bids = _bids(bid, dice, state.rules["raise"] == "strict")
        return (*bids, Option(Move("count"), Kind.CALL, "Ask for a count")) if bid else bids

    def usual(self, state: State[Bidding]) -> Option:
        options = self.options(state)
        if state.turn.bid:
            return options[0]
        # People open a little under the third of the dice that they can expect.
        quantity = max(1, dice_in_play(state) // 4)
        return next(option for option in options if option.move.values[0] == quantity)

    def play(self, state: State[Bidding], move: Move) -> State[Bidding]:
        bid, bidder, counting, _ = state.turn
        if counting != (move.verb == "show"):
            raise self.not_now(state, move)
        if move.verb == "bid":
            return self._bid(state, move)
        if bid is None or bidder is None:
            raise IllegalMove("there is no bid to count yet")
        if move.verb == "count":
            return state.moved(move, Bidding(bid, bidder, True), f"{state.player} asks for a count of {bid}")
        if len(move.values) > (dice := dice_in_play(state)):
            raise IllegalMove(f"only {dice} dice are in play, not {len(move.values)}")
        found = bid.matches(move.values)
        loser = state.seat if found >= bid.quantity else bidder
        note = f"Bid {bid}, found {found}"
        fate = "loses a die" if state.scores[loser] > 1 else "is out"
        text, tone = f"{note}: {state.players[loser]} {fate}", Tone.BUST if loser == state.seat else Tone.GOOD
        state = state.moved(move, Bidding(bid, bidder, True, found), text, tone, ends_turn=True)
        return self._open_round(state.scored(loser, -1, note, is_turn=False), loser)

    def _bid(self, state: State[Bidding], move: Move) -> State[Bidding]:
        if len(move.values) != 2:
            raise IllegalMove("a bid is a quantity and then a face, such as: bid 3 5")
        bid, standing = Bid(*move.values), state.turn.bid
        check_bid(bid, dice_in_play(state))
        if not is_raise(bid, standing, strict=False):
            raise IllegalMove(f"{bid} does not raise {standing}: bid more dice, or as many of a higher face")
        if not is_raise(bid, standing, state.rules["raise"] == "strict"):
            raise IllegalMove(f"by the house rule the face may not go down from {standing}")
        state = state.moved(move, Bidding(bid, state.seat), f"{state.player} bids {bid}", ends_turn=True)
        return state._replace(seat=first_with_dice(state, state.seat_after(state.seat)))

    def _open_round(self, state: State[Bidding], opener: int) -> State[Bidding]:
        if sum(state.scores[seat] > 0 for seat in state.present) == 1:
            return state._replace(turn=Bidding(), over=True)
        return state._replace(turn=Bidding(), round=state.round + 1, seat=first_with_dice(state, opener))

    def carry_on_without(self, state: State[Bidding], seat: int) -> State[Bidding]:
        if not state.scores[seat]:
            return state
        # The bids were about dice that have gone, so everyone throws again.
        return self._open_round(state.scored(seat, -state.scores[seat], "Left", is_turn=False), state.seat)

    def merit(self, state: State[Bidding], seat: int) -> tuple[int, ...]:
        """Of those who are out, the last to go did best."""
        losses = (entry.round for entry in state.written.newest_first() if entry.seat == seat)
        return state.scores[seat], 0 if state.scores[seat] else next(losses)

    def hidden_dice(self, state: State[Bidding], seat: int) -> int:
        return state.scores[seat]

    def prompt(self, state: State[Bidding]) -> str:
        bid = state.turn.bid
        if bid is None:
            return "Open the bidding"
        if state.turn.counting:
            return f"Count the 1s and {bid.face}s in the tray"
        return "Raise or ask for a count" if len(self.options(state)) > 1 else "Ask for a count"

    def status(self, state: State[Bidding]) -> str:
        dice = f"{counted(dice_in_play(state))} in play"
        return f"Bid {state.turn.bid}, {dice}" if state.turn.bid else dice


def first_with_dice(state: State[Bidding], seat: int) -> int:
    while seat in state.gone or not state.scores[seat]:
        seat = state.seat_after(seat)
    return seat
