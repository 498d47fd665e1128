"""Share-the-Wealth: build a pot, bank it, and pass it on with the live dice."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from games.engine.dice import Dice, counted, in_words, spelled
from games.engine.game import Game, State
from games.engine.house_rules import OFF, length_rule, word_rule
from games.engine.keeps import best_first, best_of_each_size, check_kept, scoring_keeps
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

SINGLES = {1: 100, 5: 50}
TIMES_THREE_ALIKE = {3: 1, 4: 2, 5: 4}
STRAIGHTS = ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6))
STRAIGHT_POINTS = 1500


class Pot(NamedTuple):
    points: int = 0
    kept: Dice = ()  # the dice that have scored since all five were last live
    thrown: Dice = ()  # a scoring throw that waits for its keep
    started: bool = False  # this turn has had a throw
    passer: int | None = None  # who passed the dice on, until the first keep from them
    time_up: bool = False

    @property
    def to_throw(self) -> int:
        return 5 - len(self.kept)


def points_for(kept: Dice) -> int:
    """What these sorted dice score together. Refuses them if any one does not score."""
    if kept in STRAIGHTS:
        return STRAIGHT_POINTS
    points = 0
    for face in sorted(set(kept)):
        number = kept.count(face)
        if number >= 3:
            points += (1000 if face == 1 else face * 100) * TIMES_THREE_ALIKE[number]
        elif face in SINGLES:
            points += SINGLES[face] * number
        elif number == 1:
            raise IllegalMove(f"a {face} does not score on its own")
        else:
            raise IllegalMove(f"two {face}s do not score: it takes three alike")
    return points


@cache
def _keeps(thrown: Dice) -> tuple[Option, ...]:
    return scoring_keeps(thrown, points_for, 5)


def _keeps_for_pot(thrown: Dice, pot: int) -> tuple[Option, ...]:
    """The keeps when it takes a 1 or a 5 to take up the pot. One that drops it is worth so much less."""
    return best_first(
        keep
        if _has_1_or_5(keep.aside)
        else keep._replace(label=f"{keep.label} (new pot)", points=keep.points - pot)
        for keep in _keeps(thrown)
    )


def _has_1_or_5(dice: Dice) -> bool:
    return not SINGLES.keys().isdisjoint(dice)


class ShareTheWealth(Game[Pot]):
    id = "share-the-wealth"
    name = "Share-the-Wealth"
    summary = "Build a pot, bank it, and pass it on"
    how_to_play = (
        "A 1 scores 100 and a 5 scores 50. Three alike score 100 times the face, and three 1s 1,000; "
        "four alike double that, and five double it again. Five in a row score 1,500.",
        "Put at least one scoring die on the rail, then throw the rest or bank the pot. "
        "When all five have scored, throw all five again.",
        "A throw with no score is a bust: the pot is lost.",
        "Banking scores the pot and passes it on with the live dice: the next player builds on it. "
        "The first to the target wins.",
    )
    min_players, max_players = 2, 8
    house_rules = (
        length_rule(
            "target", "Target", "The total that wins.", (10000, 2000, 3000, 5000, 15000, 20000), 1_000_000_000
        ),
        length_rule(
            "minutes",
            "Minutes",
            "Play for this long instead of to a target.",
            (OFF, 5, 10, 15, 20, 30, 45, 60),
            10_000,
        ),
        word_rule(
            "share",
            "Banker shares",
            "Whoever banked also gains what is kept from the first throw of the dice they passed.",
            "no",
            "yes",
        ),
        word_rule(
            "take-with",
            "Take the pot with",
            "With 1-or-5, a first keep from passed dice that has neither starts a new pot.",
            "any",
            "1-or-5",
        ),
        word_rule(
            "hot-dice",
            "After all five",
            "With must-throw, five dice that have all scored cannot be banked.",
            "may-bank",
            "must-throw",
        ),
        word_rule(
            "must-take",
            "Must take the dice",
            "With no, a player passed fewer than five dice may drop the pot and throw all five.",
            "yes",
            "no",
        ),
        word_rule(
            "finish-round",
            "Finish the round",
            "At the end, play on until all have had as many turns.",
            "no",
            "yes",
            sets_length=True,
        ),
    )
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE, "bank": Takes.NOTHING, "time": Takes.NOTHING}

    def first_turn(self, players: int) -> Pot:
        return Pot()

    def options(self, state: State[Pot]) -> tuple[Option, ...]:
        pot = state.turn
        if pot.thrown:
            return _keeps_for_pot(pot.thrown, pot.points) if _needs_1_or_5(state) else _keeps(pot.thrown)
        throws = tuple(map(throw_option, _throwable(state)))
        if not pot.started or _must_throw(state):
            return throws
        label = f"Bank {pot.points:,}"
        bank = Option(Move("bank"), Kind.BANK, label, throws=pot.to_throw, points=pot.points, ends_turn=True)
        return (bank, *throws) if pot.points >= 350 and pot.to_throw < 4 else (*throws, bank)

    def offered(self, state: State[Pot], choices: Sequence[Option]) -> Sequence[Option]:
        return best_of_each_size(choices)

    def play(self, state: State[Pot], move: Move) -> State[Pot]:
        if move.verb == "time":
            return self._time(state, move)
        if bool(state.turn.thrown) != (move.verb == "keep"):
            raise self.not_now(state, move)
        if move.verb == "roll":
            return self._throw(state, move)
        return self._keep(state, move) if move.verb == "keep" else self._bank(state, move)

    def _throw(self, state: State[Pot], move: Move) -> State[Pot]:
        check_thrown(move, *_throwable(state))
        pot = state.turn if len(move.values) == state.turn.to_throw else Pot(time_up=state.turn.time_up)
        pot = Pot(pot.points, pot.kept, move.values, True, pot.passer, pot.time_up)
        if keeps := _keeps(move.values):
            best = "Five in a row" if keeps[0].aside in STRAIGHTS else in_words(keeps[0].aside)
            return state.moved(move, pot, f"{best} for {keeps[0].points:,}")
        state = state.moved(move, pot, "Bust: no 1 or 5", Tone.BUST, ends_turn=True)
        note = f"Bust, lost {pot.points:,}" if pot.points else "Bust"
        return self._end_turn(state.scored(state.seat, 0, note), Pot(time_up=pot.time_up))

    def _keep(self, state: State[Pot], move: Move) -> State[Pot]:
        pot, dice = state.turn, move.values
        check_kept(state.turn.thrown, dice)
        points = points_for(dice)
        kept = pot.kept + dice if len(dice) < len(pot.thrown) else ()
        text = f"Kept {spelled(dice)} for {points:,}" if kept else f"All five have scored: {points:,} more"
        taken_up = pot.points
        if _needs_1_or_5(state) and not _has_1_or_5(dice):
            taken_up, text = 0, f"No 1 or 5: a new pot of {points:,}"
        grown = Pot(taken_up + points, kept, (), True, None, pot.time_up)
        state = state.moved(move, grown, text, Tone.PLAIN if kept else Tone.GOOD, aside=dice)
        if pot.passer is None or pot.passer in state.gone or state.rules["share"] == "no":
            return state
        state = state.scored(pot.passer, points, f"Share of {state.player}'s throw", is_turn=False)
        if state.rules["finish-round"] == "no" and _target_reached(state):
            return state._replace(over=True)
        return state

    def _bank(self, state: State[Pot], move: Move) -> State[Pot]:
        pot = state.turn
        if not pot.started:
            raise IllegalMove("throw and score before you bank")
        if _must_throw(state):
            raise IllegalMove("by the house rule, five dice that have all scored must be thrown again")
        text = f"Banked {pot.points:,} and passed {counted(pot.to_throw)}"
        state = state.moved(move, pot, text, Tone.GOOD, ends_turn=True)
        state = state.scored(state.seat, pot.points, f"Banked, passed {counted(pot.to_throw)}")
        return self._end_turn(state, Pot(pot.points, pot.kept, passer=state.seat, time_up=pot.time_up))

    def _time(self, state: State[Pot], move: Move) -> State[Pot]:
        if state.rules["minutes"] == OFF:
            raise IllegalMove("this game is not timed: that takes the house rule minutes")
        if state.turn.time_up:
            raise IllegalMove("time is up already")
        state = state.moved(move, state.turn._replace(time_up=True), "Time is up")
        level = state.rules["finish-round"] == "no" or state.seat == state.present[0]
        return state._replace(over=level and not state.turn.started)

    def _end_turn(self, state: State[Pot], passed: Pot) -> State[Pot]:
        ending = passed.time_up or _target_reached(state)
        if ending and (state.rules["finish-round"] == "no" or state.ends_round):
            return state._replace(turn=passed, over=True)
        return state.passed_on(passed)

    def carry_on_without(self, state: State[Pot], seat: int) -> State[Pot]:
        if seat != state.seat:
            return state
        return self._end_turn(state, Pot(time_up=state.turn.time_up) if state.turn.started else state.turn)

    def prompt(self, state: State[Pot]) -> str:
        pot = state.turn
        if pot.thrown:
            return "Keep some scoring dice"
        if _must_throw(state):
            return "All five have scored: throw them again"
        if pot.started:
            return f"Throw {counted(pot.to_throw)} or bank {pot.points:,}"
        throw = f"Throw {counted(pot.to_throw)}" + (f" for the pot of {pot.points:,}" if pot.points else "")
        return throw + (", or all 5 afresh" if len(_throwable(state)) > 1 else "")

    def status(self, state: State[Pot]) -> str:
        return f"Pot {state.turn.points:,}"

    def tray(self, state: State[Pot]) -> Tray:
        return Tray(rail=state.turn.kept, live=state.turn.thrown)

    def progress(self, state: State[Pot]) -> str:
        if state.turn.time_up:
            return "Time is up"
        if state.rules["minutes"] != OFF:
            return f"{state.rules['minutes']}-minute game"
        return (
            "Last round"
            if _target_reached(state) and not state.over
            else f"To {int(state.rules['target']):,}"
        )

    def is_ending(self, state: State[Pot]) -> bool:
        return state.turn.time_up or _target_reached(state)

    def clock_minutes(self, state: State[Pot]) -> int | None:
        return None if state.rules["minutes"] == OFF or state.turn.time_up else int(state.rules["minutes"])

    def key(self, state: State[Pot]) -> Hashable:
        pot = state.turn
        keeps = tuple((keep.points, keep.throws) for keep in _keeps(pot.thrown))
        shared = pot.passer is not None and state.rules["share"] == "yes"
        key = pot.points, pot.to_throw, keeps, pot.started, shared
        if _needs_1_or_5(state):
            return *key, tuple(_has_1_or_5(keep.aside) for keep in _keeps(pot.thrown))
        return key


def _needs_1_or_5(state: State[Pot]) -> bool:
    return state.turn.passer is not None and state.rules["take-with"] == "1-or-5"


def _must_throw(state: State[Pot]) -> bool:
    return state.turn.started and not state.turn.kept and state.rules["hot-dice"] == "must-throw"


def _throwable(state: State[Pot]) -> tuple[int, ...]:
    pot = state.turn
    if pot.kept and not pot.started and state.rules["must-take"] == "no":
        return pot.to_throw, 5
    return (pot.to_throw,)


def _target_reached(state: State[Pot]) -> bool:
    if state.rules["minutes"] != OFF:
        return False
    scores = [state.scores[seat] for seat in state.present] if state.gone else state.scores
    return max(scores) >= int(state.rules["target"])
