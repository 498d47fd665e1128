"""Farkle: keep what scores from six dice, and bank before a throw scores nothing."""

from collections.abc import Hashable, Sequence
from functools import cache, partial
from typing import ClassVar, NamedTuple

from games.engine.dice import Dice, counted, in_words, spelled
from games.engine.game import Game, State
from games.engine.house_rules import Rules, length_rule, number_rule, word_rule
from games.engine.keeps import best_of_each_size, check_kept, scoring_keeps
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

DICE = 6
SINGLES = {1: 100, 5: 50}
MANY_ALIKE = {4: 1000, 5: 2000, 6: 3000}
# What people tend to bank at, by the dice that they would have to throw.
ENOUGH = {1: 300, 2: 300, 3: 400, 4: 1000, 5: 3000, 6: 10_000}


class WholeThrow(NamedTuple):
    name: str
    points: int


# By how many there are of each face.
WHOLE_THROWS = {
    (1,) * 6: WholeThrow("Six in a row", 1500),
    (2, 2, 2): WholeThrow("Three pairs", 1500),
    (2, 4): WholeThrow("Four and a pair", 1500),
    (3, 3): WholeThrow("Two triples", 2500),
}


class Scoring(NamedTuple):
    full: bool
    three_ones: int


class Run(NamedTuple):
    points: int = 0
    kept: Dice = ()  # the dice that have scored since all six were last live
    thrown: Dice = ()  # a scoring throw that waits for its keep
    last_turns: tuple[int, ...] | None = None  # once the target is reached: the seats still to finish

    @property
    def to_throw(self) -> int:
        return DICE - len(self.kept)


def scoring_of(rules: Rules) -> Scoring:
    return Scoring(rules["scoring"] == "full", int(rules["three-ones"]))


def points_for(kept: Dice, scoring: Scoring) -> int:
    """The best split of these dice into things that score. Refuses them if any one is left over."""
    whole = WHOLE_THROWS[_shape(kept)].points if scoring.full and _shape(kept) in WHOLE_THROWS else 0
    parts = {face: _alike(face, kept.count(face), scoring) for face in sorted(set(kept))}
    idle = next((face for face, points in parts.items() if points is None), None)
    if idle is None:
        return max(whole, sum(filter(None, parts.values())))
    if whole:
        return whole
    if kept.count(idle) == 1:
        raise IllegalMove(f"a {idle} does not score on its own")
    raise IllegalMove(f"{kept.count(idle)} {idle}s do not all score: it takes three alike")


def _shape(dice: Dice) -> tuple[int, ...]:
    return tuple(sorted(dice.count(face) for face in set(dice)))


def _alike(face: int, number: int, scoring: Scoring) -> int | None:
    """The most that so many of one face can score, with none left over."""
    if not number:
        return 0
    sets = {3: scoring.three_ones if face == 1 else face * 100} | (MANY_ALIKE if scoring.full else {})
    sets |= {1: SINGLES[face]} if face in SINGLES else {}
    rests = (
        (points, _alike(face, number - size, scoring)) for size, points in sets.items() if size <= number
    )
    return max((points + rest for points, rest in rests if rest is not None), default=None)


@cache
def keeps(thrown: Dice, scoring: Scoring) -> tuple[Option, ...]:
    return scoring_keeps(thrown, partial(points_for, scoring=scoring), DICE)


def least_bank(state: State[Run], seat: int) -> int:
    return 0 if state.scores[seat] else int(state.rules["opening"])


def best_rival(state: State[Run]) -> int:
    return max((state.scores[seat] for seat in state.present if seat != state.seat), default=0)


class Farkle(Game[Run]):
    id = "farkle"
    name = "Farkle"
    summary = "Keep what scores, and bank before you lose it"
    how_to_play = (
        "Throw six dice. A 1 scores 100 and a 5 scores 50. Three alike score 100 times the face, "
        "and three 1s 300.",
        "Four, five and six alike score 1,000, 2,000 and 3,000. Six in a row, three pairs, "
        "or four and a pair score 1,500. Two triples score 2,500.",
        "Put at least one scoring die on the rail, then throw the rest or bank. When all six have scored, "
        "throw all six again. A throw with no score loses the turn's points.",
        "Your first bank must be 500 or more. When someone reaches the target, "
        "the others have one more turn.",
    )
    min_players, max_players = 1, 8
    dice = DICE
    house_rules = (
        length_rule(
            "target",
            "Target",
            "Once someone has this many, the others have one more turn.",
            (10000, 2000, 3000, 5000, 15000, 20000),
            1_000_000_000,
        ),
        number_rule(
            "opening",
            "First bank",
            "A player with no points cannot bank less.",
            (500, 0, 350, 750, 1000),
            10_000,
        ),
        word_rule("three-ones", "Three 1s", "What three 1s score.", "300", "1000"),
        word_rule("scoring", "Scoring", "With plain, only 1s, 5s and three alike score.", "full", "plain"),
    )
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE, "bank": Takes.NOTHING}

    def first_turn(self, players: int) -> Run:
        return Run()

    def options(self, state: State[Run]) -> tuple[Option, ...]:
        run = state.turn
        if run.thrown:
            return keeps(run.thrown, scoring_of(state.rules))
        throw = throw_option(run.to_throw)
        if not run.points or run.points < least_bank(state, state.seat):
            return (throw,)
        bank = Option(Move("bank"), Kind.STOP, f"Bank {run.points:,}", points=run.points, ends_turn=True)
        return (bank, throw) if _would_bank(state) else (throw, bank)

    def offered(self, state: State[Run], choices: Sequence[Option]) -> Sequence[Option]:
        return best_of_each_size(choices)

    def novice_choices(self, state: State[Run]) -> tuple[Option, ...]:
        chasing = state.turn.last_turns is not None and not _would_bank(state)
        return tuple(option for option in state.choices if not (chasing and option.ends_turn))

    def play(self, state: State[Run], move: Move) -> State[Run]:
        if bool(state.turn.thrown) != (move.verb == "keep"):
            raise self.not_now(state, move)
        if move.verb == "roll":
            return self._throw(state, move)
        return self._keep(state, move) if move.verb == "keep" else self._bank(state, move)

    def _throw(self, state: State[Run], move: Move) -> State[Run]:
        check_thrown(move, state.turn.to_throw)
        run = state.turn._replace(thrown=move.values)
        if ways := keeps(move.values, scoring_of(state.rules)):
            return state.moved(move, run, f"{_named(ways[0].aside)} for {ways[0].points:,}")
        state = state.moved(move, run, "Farkle! Nothing scores", Tone.BUST, ends_turn=True)
        return _end_turn(
            state.scored(state.seat, 0, f"Farkle, lost {run.points:,}" if run.points else "Farkle")
        )

    def _keep(self, state: State[Run], move: Move) -> State[Run]:
        run, dice = state.turn, move.values
        check_kept(state.turn.thrown, dice)
        points = points_for(dice, scoring_of(state.rules))
        kept = run.kept + dice if len(dice) < len(run.thrown) else ()
        text = f"Kept {spelled(dice)} for {points:,}" if kept else f"All six have scored: {points:,} more"
        grown = Run(run.points + points, kept, (), run.last_turns)
        return state.moved(move, grown, text, Tone.PLAIN if kept else Tone.GOOD, aside=dice)

    def _bank(self, state: State[Run], move: Move) -> State[Run]:
        points = state.turn.points
        if not points:
            raise IllegalMove("throw and score before you bank")
        if points < (least := least_bank(state, state.seat)):
            raise IllegalMove(f"a first bank must be at least {least:,}, not {points:,}")
        state = state.moved(move, state.turn, f"Banked {points:,}", Tone.GOOD, ends_turn=True)
        return _end_turn(state.scored(state.seat, points, "Banked"))

    def carry_on_without(self, state: State[Run], seat: int) -> State[Run]:
        return _end_turn(state) if seat == state.seat else state

    def prompt(self, state: State[Run]) -> str:
        run, least = state.turn, least_bank(state, state.seat)
        if run.thrown:
            return "Keep some scoring dice"
        throw = f"Throw {counted(run.to_throw)}"
        if not run.points:
            return throw
        return f"{throw} (need {least:,})" if run.points < least else f"{throw} or bank {run.points:,}"

    def status(self, state: State[Run]) -> str:
        return f"This turn {state.turn.points:,}"

    def tray(self, state: State[Run]) -> Tray:
        return Tray(rail=state.turn.kept, live=state.turn.thrown)

    def progress(self, state: State[Run]) -> str:
        return (
            "Last turn" if state.turn.last_turns and not state.over else f"To {int(state.rules['target']):,}"
        )

    def is_ending(self, state: State[Run]) -> bool:
        return bool(state.turn.last_turns)

    def key(self, state: State[Run]) -> Hashable:
        return state.turn.points, state.turn.to_throw, state.turn.thrown


def _named(kept: Dice) -> str:
    return WHOLE_THROWS[_shape(kept)].name if _shape(kept) in WHOLE_THROWS else in_words(kept)


def _would_bank(state: State[Run]) -> bool:
    """As a casual player would, who knows that in their last turn only the lead will do."""
    run = state.turn
    if run.last_turns is not None:
        return state.scores[state.seat] + run.points > best_rival(state)
    reaches = state.scores[state.seat] + run.points >= int(state.rules["target"])
    return reaches or run.points >= ENOUGH[run.to_throw]


def _end_turn(state: State[Run]) -> State[Run]:
    to_come = state.turn.last_turns
    if to_come is None and state.scores[state.seat] >= int(state.rules["target"]):
        to_come = state.present
    if to_come is not None:
        to_come = tuple(seat for seat in to_come if seat != state.seat and seat not in state.gone)
        if not to_come:
            return state._replace(turn=Run(), over=True)
    return state.passed_on(Run(last_turns=to_come))
