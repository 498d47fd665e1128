"""The shape of the games that bars play: rounds of ranked hands, until one loser is left."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import ClassVar, NamedTuple

from games.engine.dice import FACES, Dice, counted, spelled, without
from games.engine.game import Game, State
from games.engine.hands import Hand, HandTable
from games.engine.house_rules import Rules
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

MOST_THROWS = 3


class End(Enum):
    """Of a round's ranking."""

    BEST = "best"
    WORST = "worst"


class Shown(NamedTuple):
    """A finished turn."""

    seat: int
    hand: Hand
    throws: int


class Round(NamedTuple):
    order: tuple[int, ...]  # the seats that are still in, from the leader
    pot: int = 0
    held: tuple[int, ...] = ()  # counters by seat, in a game whose scores count something else
    shown: tuple[Shown, ...] = ()
    tied: tuple[int, ...] = ()  # the seats in a throw-off
    throw_off: tuple[Shown, ...] = ()
    picked: tuple[int, ...] = ()  # a seat for each end of the ranking that has been settled
    dice: Dice = ()  # the whole hand while the player chooses; else those kept
    fresh: Dice = ()  # the throw just made, while the player chooses
    throws: int = 0  # made in this turn

    @property
    def seats(self) -> tuple[int, ...]:
        """Those who throw in the contest in hand, which is the round or its throw-off."""
        return self.tied or self.order

    @property
    def rivals(self) -> tuple[Shown, ...]:
        """The hands of that contest so far."""
        return self.throw_off if self.tied else self.shown


class Settled(NamedTuple):
    """What a round came to. If only one seat is `still_in`, that player has lost."""

    state: State[Round]  # with the scores and the pot changed
    text: str
    still_in: Collection[int]
    leader: int


class HandGame(Game[Round]):
    """A game of this shape gives its table of `hands`, and says in `settle` what a round comes to."""

    id = "hand-game"
    min_players, max_players = 2, 8
    no_review = "Hands are ranked and not added up, so a score has no par to measure luck against."
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE, "stop": Takes.NOTHING}

    hands: ClassVar[HandTable]
    has_throw_offs: ClassVar[bool] = True  # else of equal hands the quicker is better, and then the earlier

    @abstractmethod
    def settle(self, state: State[Round], best: Shown, worst: Shown) -> Settled:
        """Where several tie for an end that is not `needed`, any of them is given."""

    def needed(self, state: State[Round]) -> tuple[End, ...]:
        """The ends of this round's ranking for which one player must be found, in that order."""
        return (End.WORST,)

    def most_throws(self, state: State[Round]) -> int:
        """For this round's leader."""
        return MOST_THROWS

    def set_up(self, state: State[Round]) -> State[Round]:
        """The start, with the pot or the scores that the house rules give."""
        return state

    def check_keep(self, kept: Dice) -> None:
        """Raises `IllegalMove` for dice of the hand that may not be kept."""

    def keeps(self, dice: Dice, fresh: Dice, rules: Rules) -> tuple[Option, ...]:
        """Every keep from a hand, of which `fresh` have just been thrown."""
        return _plain_keeps(self, dice)

    def stake(self, state: State[Round]) -> tuple[str, int] | None:
        """One more figure to show, with its caption."""
        return ("Pot", state.turn.pot) if state.turn.pot else None

    def without_stake(self, state: State[Round], seat: int) -> State[Round]:
        """With a leaver's chips out of the game."""
        return state

    # What the players need to know

    def aim(self, state: State[Round]) -> End:
        """The best hand if it pays to have it, and else the worst, which is to be avoided."""
        return self.needed(state)[len(state.turn.picked) if state.turn.tied else -1]

    def to_beat(self, state: State[Round]) -> Shown | None:
        rivals = state.turn.rivals
        return self._at_end(rivals, self.aim(state))[0] if rivals else None

    def throws_allowed(self, state: State[Round]) -> int:
        turn = state.turn
        return 1 if turn.tied else turn.shown[0].throws if turn.shown else self.most_throws(state)

    def throws_left(self, state: State[Round]) -> int:
        return self.throws_allowed(state) - state.turn.throws

    def status(self, state: State[Round]) -> str:
        rival, stake = self.to_beat(state), self.stake(state)
        parts = (
            rival and f"To beat: {state.players[rival.seat]}'s {rival.hand.name}",
            f"{counted(self.throws_left(state), 'throw')} left",
            stake and "{} {}".format(*stake),
        )
        return " · ".join(part for part in parts if part)

    def prompt(self, state: State[Round]) -> str:
        if state.turn.fresh:
            return "Stop, or throw again"
        return "Throw-off: throw once" if state.turn.tied else super().prompt(state)

    def progress(self, state: State[Round]) -> str:
        return f"Tie for {self.aim(state).value}" if state.turn.tied and not state.over else self.stage(state)

    def stage(self, state: State[Round]) -> str:
        return f"Round {state.round}"

    def tray(self, state: State[Round]) -> Tray:
        return Tray(live=state.turn.dice) if state.turn.fresh else Tray(held=state.turn.dice)

    def loser(self, state: State[Round]) -> int:
        """The last who is still in or, if that came of someone's leaving, the one who left."""
        assert state.last is not None
        return state.last.seat if state.last.move.verb == "leave" else state.turn.order[0]

    def merit(self, state: State[Round], seat: int) -> tuple[int, ...]:
        return (seat != state.loser,)

    # Moves

    def start(self, players: Iterable[str], rules: Mapping[str, object] | None = None) -> State[Round]:
        return self.set_up(super().start(players, rules))

    def first_turn(self, players: int) -> Round:
        return Round(tuple(range(players)))

    def options(self, state: State[Round]) -> tuple[Option, ...]:
        dice, fresh = state.turn.dice, state.turn.fresh
        if not fresh:
            return (throw_option(self.dice - len(dice)),)
        hand, rival = self.hands[dice], self.to_beat(state)
        stop = Option(Move("stop"), Kind.STOP, f"Stop on {hand.name}", aside=dice, ends_turn=True)
        keeps = sorted(self.keeps(dice, fresh, state.rules), key=lambda keep: -_mean_rank(self, keep.held))
        ahead = rival is None or hand.rank > rival.hand.rank
        safe = rival is not None and (self.aim(state) is End.WORST or state.seat == state.turn.order[-1])
        content = ahead and (safe or hand.rank >= _mean_rank(self, keeps[0].held))
        return (stop, *keeps) if content else (*keeps, stop)

    def play(self, state: State[Round], move: Move) -> State[Round]:
        turn = state.turn
        if bool(turn.fresh) == (move.verb == "roll"):
            raise self.not_now(state, move)
        if move.verb == "keep":
            return self._keep(state, move)
        if move.verb == "stop":
            return self._show(state, move, turn)
        check_thrown(move, self.dice - len(turn.dice))
        dice = tuple(sorted(turn.dice + move.values))
        turn = turn._replace(dice=dice, fresh=move.values, throws=turn.throws + 1)
        if turn.throws < self.throws_allowed(state):
            return state.moved(move, turn, f"Hand: {self.hands[dice].name}")
        return self._show(state, move, turn)

    def _keep(self, state: State[Round], move: Move) -> State[Round]:
        turn, kept = state.turn, move.values
        if all(keep.move != move for keep in self.keeps(turn.dice, turn.fresh, state.rules)):
            if without(turn.dice, kept) is None:
                raise IllegalMove(f"the dice are {spelled(turn.dice)}: they have no {spelled(kept)} to keep")
            if kept != turn.dice:
                self.check_keep(kept)
            raise IllegalMove("throw at least one die, or stop")
        return state.moved(move, turn._replace(dice=kept, fresh=()), f"Kept {spelled(kept) or 'none'}")

    def _show(self, state: State[Round], move: Move, turn: Round) -> State[Round]:
        """The turn is over, with this hand."""
        dice, shown = turn.dice, Shown(state.seat, self.hands[turn.dice], turn.throws)
        turn = turn._replace(dice=(), fresh=(), throws=0)
        if turn.tied:
            turn = turn._replace(throw_off=(*turn.throw_off, shown))
        else:
            turn = turn._replace(shown=(*turn.shown, shown))
        if len(turn.rivals) < len(turn.seats):
            after, text = state._replace(turn=turn, seat=turn.seats[len(turn.rivals)]), ""
        else:
            after, text = self._decide(state._replace(turn=turn))
        text = f"{text}. {state.player} had " if text else f"{state.player} has "
        beaten = after.round > state.round or after.over
        beaten = beaten and self.aim(state) is End.WORST and after.turn.order[0] == state.seat
        tone = Tone.BUST if beaten else Tone.PLAIN
        moved = state.moved(move, turn, text + shown.hand.name, tone, aside=dice, ends_turn=True)
        return after._replace(last=moved.last, last_throw=moved.last_throw)

    def _decide(self, state: State[Round]) -> tuple[State[Round], str]:
        """Everyone has thrown: a throw-off follows, or the next round."""
        turn, needed = state.turn, self.needed(state)
        for end in needed[len(turn.picked) :]:
            rivals = [shown for shown in turn.rivals if shown.seat not in turn.picked]
            seats = tuple(shown.seat for shown in self._at_end(rivals, end))
            if len(seats) > 1:
                return state._replace(turn=turn._replace(tied=seats, throw_off=()), seat=seats[0]), "A tie"
            turn = turn._replace(tied=(), throw_off=(), picked=turn.picked + seats)
        by_seat = {shown.seat: shown for shown in turn.shown}
        ends = {end: self._at_end(turn.shown, end)[0] for end in End}
        ends |= {end: by_seat[seat] for end, seat in zip(needed, turn.picked, strict=True)}
        state, text, still_in, leader = self.settle(state, ends[End.BEST], ends[End.WORST])
        state = _led_by(state, leader, still_in)
        return state._replace(over=True) if len(still_in) == 1 else state._replace(
            round=state.round + 1
        ), text

    def _at_end(self, hands: Collection[Shown], end: End) -> list[Shown]:
        """Those that share this end of the ranking."""
        if not self.has_throw_offs:
            ranking = sorted(hands, key=lambda shown: (-shown.hand.rank, shown.throws))
            return [ranking[0 if end is End.BEST else -1]]
        rank = (max if end is End.BEST else min)(shown.hand.rank for shown in hands)
        return [shown for shown in hands if shown.hand.rank == rank]

    def restarts_without(self, state: State[Round], seat: int) -> bool:
        return seat in state.turn.order

    def carry_on_without(self, state: State[Round], seat: int) -> State[Round]:
        if not self.restarts_without(state, seat):
            return state
        still_in = [other for other in state.turn.order if other != seat]
        if len(still_in) == 1:
            return state._replace(over=True)
        return _led_by(self.without_stake(state, seat), still_in[0], still_in)


def keep_option(kept: Dice, full_set: int) -> Option:
    label = f"Keep {spelled(kept)}" if kept else "Throw all again"
    return Option(Move("keep", kept), Kind.KEEP, label, held=kept, throws=full_set - len(kept))


def against(worst: Shown, best: Shown) -> str:
    """A note for the score sheet."""
    return f"{worst.hand.name} against {best.hand.name}"


def _led_by(state: State[Round], leader: int, still_in: Collection[int]) -> State[Round]:
    order = tuple(sorted(still_in, key=lambda seat: (seat - leader) % len(state.players)))
    return state._replace(turn=Round(order, state.turn.pot, state.turn.held), seat=order[0])


@cache
def _plain_keeps(game: HandGame, dice: Dice) -> tuple[Option, ...]:
    keeps = []
    for kept in dict.fromkeys(kept for size in range(len(dice)) for kept in combinations(dice, size)):
        with suppress(IllegalMove):
            game.check_keep(kept)
            keeps.append(keep_option(kept, len(dice)))
    return tuple(keeps)


@cache
def _mean_rank(game: HandGame, kept: Dice) -> float:
    """After one throw of the other dice."""
    if len(kept) == game.dice:
        return game.hands[kept].rank
    return fmean(_mean_rank(game, tuple(sorted((*kept, face)))) for face in FACES)
