"""Rules of thumb, and seeded two-player matches against them with seats swapped."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import NormalDist, fmean, stdev

from tqdm import trange

from games import GAMES, Kind, Move, Option, State
from games.engine.dice import FACES, Dice
from games.house import Level, house_hand, house_move, house_show
from games.odds import load_odds
from games.rules.how_many import BID_FACES, dice_in_play

FIRST_SEED = 1000  # the bidding was tuned on the seeds below

Player = Callable[[State, Random, Dice], Option]


def _of_kind(state: State, kind: Kind) -> Option | None:
    return next((option for option in state.options if option.kind is kind), None)


def _making(state: State, move: Move) -> Option:
    return next(option for option in state.options if option.move == move)


def bank_at_350(state: State, rng: Random, hand: Dice) -> Option:
    bank = _of_kind(state, Kind.BANK)
    if bank and bank.points >= 350:
        return bank
    return _of_kind(state, Kind.THROW) or max(state.options, key=lambda option: option.points)


def keep_four_or_more(state: State, rng: Random, hand: Dice) -> Option:
    good = tuple(die for die in state.tray.live if die >= 4)
    return _making(state, Move("stop") if len(good) == 2 else Move("keep", good))


def always_unfreeze(state: State, rng: Random, hand: Dice) -> Option:
    return _making(state, Move("unfreeze"))


def most_dice_and_stop_at_nine(state: State, rng: Random, hand: Dice) -> Option:
    if stop := _of_kind(state, Kind.STOP):
        drive, live, _ = state.tray
        # Nobody throws on for a nine that is out of reach with a field goal in hand.
        done = len(drive) >= 9 or (stop.points and len(drive + live) < 9)
        return stop if done else _making(state, Move("keep"))
    return max(state.options, key=lambda option: len(option.aside) - len(option.returned))


def raise_by_one(state: State, rng: Random, hand: Dice) -> Option:
    bid, dice = state.turn.bid, dice_in_play(state)
    if bid is None:
        return _making(state, Move("bid", (1, max(BID_FACES, key=hand.count))))
    if bid.quantity > dice / 3 + 1 or bid.quantity == dice:
        return _making(state, Move("count"))
    return _making(state, Move("bid", (bid.quantity + 1, bid.face)))


def play_casually(state: State, rng: Random, hand: Dice) -> Option:
    return state.usual


THUMBS: dict[str, Player] = {
    "share-the-wealth": bank_at_350,
    "cargo": keep_four_or_more,
    "frozen-tag": always_unfreeze,
    "crunch-time-qb": most_dice_and_stop_at_nine,
    "how-many": raise_by_one,
    "farkle": play_casually,
    "thirteen-boxes": play_casually,
}


def play(start: State, players: tuple[Player, ...], seed: int) -> State:
    """Each seat's turn in each round has its own stream of dice, so a swap of seats swaps the luck."""
    state, novice_choices = start, Random(seed)
    streams: dict[tuple[int, int], Random] = {}
    while not state.over:
        option = state.options[0]
        if len(state.options) > 1:
            option = players[state.seat](state, novice_choices, house_hand(state, state.seat, seed))
        if option.kind is Kind.SHOW:
            hands = (house_show(state, house_hand(state, seat, seed)) for seat in state.present)
            move = option.with_dice(die for hand in hands for die in hand)
        elif option.kind is Kind.THROW:
            turn = (state.round, state.seat)
            if turn not in streams:
                streams[turn] = Random(f"{seed} {turn}")
            move = option.with_dice(streams[turn].choices(FACES, k=option.throws))
        else:
            move = option.move
        state = state.apply(move)
    return state


def match(
    game: str, ours: Level, theirs: Level | None, pairs: int, rules: dict | None = None
) -> tuple[float, float]:
    """Our share of the wins, a tie counting half, and half the width of its 95% interval.

    `theirs` is None for the rule of thumb.
    """
    start = GAMES[game].start(("A", "B"), rules)
    odds = load_odds(start)

    def house(level: Level, state: State, rng: Random, hand: Dice) -> Option:
        return house_move(odds, state, level, rng, hand)

    us, them = partial(house, ours), partial(house, theirs) if theirs else THUMBS[game]
    shares = []
    for seed in trange(FIRST_SEED, FIRST_SEED + pairs, desc=game, leave=False, disable=None):
        ends = play(start, (us, them), seed), play(start, (them, us), seed)
        shares.append(fmean(Counter(end.winners)[seat] / len(end.winners) for seat, end in enumerate(ends)))
    # The two games of a pair share their dice, so the pair is the unit.
    return fmean(shares), NormalDist().inv_cdf(0.975) * stdev(shares) / pairs**0.5
