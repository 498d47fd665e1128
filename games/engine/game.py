"""A game's rules, and its state at one moment. Each refers to the other, so they share a module."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from games.engine.dice import EACH_FACE, Dice, added
from games.engine.house_rules import HouseRule, Rules, did_you_mean, length_rule, quoted
from games.engine.moves import GameError, IllegalMove, Move, Option, Takes
from games.engine.names import tidy_names
from games.engine.outcome import Outcome, Tone, Tray
from games.engine.sheet import Card, Entry, Sheet

Turn = TypeVar("Turn")


class Level(IntEnum):
    """How well the house plays."""

    NOVICE = 1  # the usual choice, but one in four at random
    REGULAR = 2  # the coach's choice
    SHARK = 3  # plays to win

    @property
    def label(self) -> str:
        return self.name.capitalize()


class Standing(NamedTuple):
    """How a player stands, where the score alone does not say."""

    figure: str  # a few characters, shown in place of the score
    words: str  # shown beside it, where there is room


class State(NamedTuple, Generic[Turn]):
    """Immutable and hashable."""

    game: Game[Turn]
    players: tuple[str, ...]
    rules: Rules
    scores: tuple[int, ...]
    turn: Turn  # the game's own part: see its module
    seat: int = 0  # whose move it is
    round: int = 1
    written: Sheet = Sheet()
    last: Outcome | None = None
    last_throw: Outcome | None = None
    gone: frozenset[int] = frozenset()  # seats whose players have left
    over: bool = False

    def apply(self, move: Move) -> State[Turn]:
        """The state after the move. Raises `IllegalMove`, with the reason, if it is not allowed."""
        return self.game.apply(self, move)

    @property
    def options(self) -> tuple[Option, ...]:
        """Every legal move but `leave` and `time`."""
        return () if self.over else _options_of(self)

    @property
    def choices(self) -> tuple[Option, ...]:
        """The options, with only the first of any that play alike."""
        by_key: dict[Hashable, Option] = {}
        for option in self.options:
            by_key.setdefault(option.key, option)
        return tuple(by_key.values())

    @property
    def usual(self) -> Option | None:
        """The option to have selected already."""
        return None if self.over else self.game.usual(self)

    @property
    def prompt(self) -> str:
        """What to do next, without the player's name: "Throw 3 dice or bank 350"."""
        return "The game is over" if self.over else self.game.prompt(self)

    @property
    def status(self) -> str:
        """The turn so far in a few words, for a screen that has no picture of this game."""
        return "" if self.over else self.game.status(self)

    @property
    def tray(self) -> Tray:
        return Tray() if self.over else self.game.tray(self)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def rounds(self) -> int | None:
        """How many rounds the game lasts, if it ends that way."""
        return int(self.rules["rounds"]) if "rounds" in self.rules else None

    @property
    def progress(self) -> str:
        """How far the game has come: "Round 3 of 10"."""
        return self.game.progress(self)

    @property
    def clock_minutes(self) -> int | None:
        """The length of a timed game, until its clock has run out."""
        return None if self.over else self.game.clock_minutes(self)

    @property
    def sheet(self) -> tuple[Entry, ...]:
        """The score sheet, oldest first, with the turn in hand if that has scored already."""
        entries = list(self.written.newest_first())[::-1]
        if points := self.game.running_points(self):
            entries.append(Entry(self.seat, self.round, points, self.scores[self.seat], "So far"))
        return tuple(entries)

    @property
    def last_entry(self) -> Entry | None:
        """The latest finished line of the score sheet."""
        return self.written.latest

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.gone)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that share the win. Nobody who has left can win."""
        if not self.over or not self.present:
            return ()
        if self.loser is not None:
            return tuple(seat for seat in self.present if seat != self.loser)
        best = (min if self.game.lowest_wins else max)(self.scores[seat] for seat in self.present)
        return tuple(seat for seat in self.present if self.scores[seat] == best)

    @property
    def loser(self) -> int | None:
        """The seat that buys the round, once a game that finds one is over."""
        return self.game.loser(self) if self.over else None

    def standing(self, seat: int) -> Standing | None:
        return None if self.over or seat in self.gone else self.game.standing(self, seat)

    @property
    def winner_names(self) -> list[str]:
        return [self.players[seat] for seat in self.winners]

    @property
    def places(self) -> tuple[int, ...]:
        """For each seat, how many players rank above it. Whoever has left ranks below all who have not."""
        merits = {seat: self.game.merit(self, seat) for seat in self.present}
        return tuple(
            sum(merit > merits[seat] for merit in merits.values()) if seat in merits else len(merits)
            for seat in range(len(self.players))
        )

    @property
    def rating(self) -> str | None:
        """The title that a finished solo game has earned, in a game that gives one."""
        return self.game.rating(self) if self.over and len(self.players) == 1 and not self.gone else None

    def seat_after(self, seat: int) -> int:
        """The next seat to the left whose player has not gone."""
        seat = (seat + 1) % len(self.players)
        while seat in self.gone:
            seat = (seat + 1) % len(self.players)
        return seat

    @property
    def ends_round(self) -> bool:
        """Whether the player in turn is the last of the round."""
        return self.seat_after(self.seat) <= self.seat

    # A game builds its moves from these three. None of them checks a rule.

    def moved(
        self,
        move: Move,
        turn: Turn,
        text: str,
        tone: Tone = Tone.PLAIN,
        *,
        aside: Dice = (),
        removed: Dice = (),
        ends_turn: bool = False,
    ) -> State[Turn]:
        """The player in turn has made the move, and this is what it did."""
        last = Outcome(self.seat, move, text, tone, turn, aside, removed, ends_turn)
        return self._replace(
            turn=turn, last=last, last_throw=last if move.verb == "roll" else self.last_throw
        )

    def scored(
        self, seat: int, points: int, note: str, *, is_turn: bool = True, already: int = 0
    ) -> State[Turn]:
        """Write a line on the sheet, and add those of its points that are not `already` in the score."""
        scores = added(self.scores, seat, points - already)
        entry = Entry(seat, self.round, points, scores[seat], note, is_turn)
        return self._replace(scores=scores, written=self.written.add(entry))

    def passed_on(self, turn: Turn) -> State[Turn]:
        """The next player starts this turn."""
        seat = self.seat_after(self.seat)
        return self._replace(turn=turn, seat=seat, round=self.round + (seat <= self.seat))


@lru_cache(maxsize=8)  # drawing one screen asks for them many times
def _options_of(state: State) -> tuple[Option, ...]:
    return state.game.options(state)


Opponent = Callable[[State, Level, Random, Dice], Option]  # the last is the house's own hidden dice


class Game(ABC, Generic[Turn]):
    """The rules of one game. It holds no state; callers use `start`, then the `State`'s own methods."""

    id: ClassVar[str]
    name: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()  # by which people may ask for it
    traditional_name: ClassVar[str] = ""  # shown beside `name`, so never a trademark
    summary: ClassVar[str]  # one short line for a menu
    how_to_play: ClassVar[tuple[str, ...]]  # a few short paragraphs for the display
    credit: ClassVar[str] = ""
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    dice: ClassVar[int] = 5
    lowest_wins: ClassVar[bool] = False
    has_choices: ClassVar[bool] = True
    no_review: ClassVar[str] = ""  # why luck and choices cannot be told apart in a record, if they cannot
    round_name: ClassVar[str] = "Round"
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    verbs: ClassVar[Mapping[str, Takes]] = {"roll": Takes.DICE}

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __eq__(self, other: object) -> bool:
        # By type, so that a state is still equal to itself after a trip to another process.
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.traditional_name})" if self.traditional_name else self.name

    def read_rules(self, given: Mapping[str, object] | None = None) -> Rules:
        return Rules(self.house_rules, given or {})

    def check_players(self, number: int) -> None:
        if not self.min_players <= number <= self.max_players:
            raise GameError(
                f"{self.name} is for {self.min_players} to {self.max_players} players, not {number}"
            )

    def start(self, players: Iterable[str], rules: Mapping[str, object] | None = None) -> State[Turn]:
        """A new game. Raises `GameError` if the players or the house rules will not do."""
        names = tidy_names(players)
        self.check_players(len(names))
        scores = (self.starting_score(),) * len(names)
        return State(self, names, self.read_rules(rules), scores, self.first_turn(len(names)))

    def apply(self, state: State[Turn], move: Move) -> State[Turn]:
        if state.over:
            raise IllegalMove("the game is over")
        if move.verb == "leave":
            return self._leave(state, move)
        takes = self.verbs.get(move.verb) or self._takes_name(move)
        if takes is Takes.DICE and move.values:
            dice = tuple(sorted(move.values))
            if dice[0] < 1 or dice[-1] > 6:
                raise IllegalMove(f"a die shows 1 to 6, not {dice[0] if dice[0] < 1 else dice[-1]}")
            if dice != move.values:
                move = Move(move.verb, dice)
        elif takes in (Takes.NOTHING, Takes.NAME) and move.values:
            raise IllegalMove(f"{'a name' if takes is Takes.NAME else 'nothing'} comes after {move.verb}")
        return self.play(state, move)

    def _takes_name(self, move: Move) -> Takes:
        if self.takes(move.word) is not Takes.NAME:
            raise IllegalMove(f"no name comes after {move.word}")
        return Takes.NAME

    def takes(self, verb: str) -> Takes:
        """What follows one of this game's verbs. Refuses any other verb."""
        if verb not in self.verbs:
            hint = did_you_mean(verb, [*self.verbs, "leave"])
            raise IllegalMove(
                f"{self.name} has no move {quoted(verb)}{hint}; it has {', '.join(self.verbs)} and leave"
            )
        return self.verbs[verb]

    def standard_name(self, typed: str) -> str:
        """The name of a choice, from any that people use for it. `typed` is in lower case, with hyphens."""
        return typed

    def not_now(self, state: State[Turn], move: Move) -> IllegalMove:
        """The refusal of a move that belongs to another moment of the turn."""
        prompt = self.prompt(state)
        return IllegalMove(f"no {move.word} now: {state.player} must {prompt[0].lower()}{prompt[1:]}")

    def _leave(self, state: State[Turn], move: Move) -> State[Turn]:
        if len(move.values) != 1 or not 0 <= move.values[0] < len(state.players):
            raise IllegalMove("say which of the players leaves")
        (seat,) = move.values
        if seat in state.gone:
            raise IllegalMove(f"{state.players[seat]} has left already")
        text = f"{state.players[seat]} left the game"
        outcome = Outcome(seat, move, text, Tone.PLAIN, state.turn, ended_turn=seat == state.seat)
        state = state._replace(gone=state.gone | {seat}, last=outcome)
        too_few = len(state.present) < self.min_players
        if (too_few or seat == state.seat) and (points := self.running_points(state)):
            state = state.scored(state.seat, points, "Unfinished turn", already=points)
            state = state._replace(turn=self.first_turn(len(state.players)))
        return state._replace(over=True) if too_few else self.carry_on_without(state, seat)

    @abstractmethod
    def first_turn(self, players: int) -> Turn:
        """The game's own part of the state at the start: an immutable, hashable value."""

    @abstractmethod
    def options(self, state: State[Turn]) -> tuple[Option, ...]: ...

    @abstractmethod
    def play(self, state: State[Turn], move: Move) -> State[Turn]:
        """Check and make a move. Its verb is one of `verbs`, and its dice are sorted and real."""

    @abstractmethod
    def carry_on_without(self, state: State[Turn], seat: int) -> State[Turn]:
        """Go on with the turn after a player has gone. Enough players remain."""

    def restarts_without(self, state: State[Turn], seat: int) -> bool:
        """Whether the turn in hand is dropped if this player leaves."""
        return seat == state.seat or self.hidden_dice(state, seat) > 0

    def offered(self, state: State[Turn], choices: Sequence[Option]) -> Sequence[Option]:
        """Those of these keeps or plays that are worth offering, in the order that HOLD steps through them.

        Any other keep is picked die by die.
        """
        return choices

    def usual(self, state: State[Turn]) -> Option:
        return self.options(state)[0]

    def novice_choices(self, state: State[Turn]) -> tuple[Option, ...]:
        """The choices that a novice might make in place of the usual one."""
        return state.choices

    def prompt(self, state: State[Turn]) -> str:
        return self.options(state)[0].label

    def status(self, state: State[Turn]) -> str:
        return ""

    def tray(self, state: State[Turn]) -> Tray:
        return Tray()

    def progress(self, state: State[Turn]) -> str:
        return f"{self.round_name} {state.round}" + (f" of {state.rounds}" if state.rounds else "")

    def is_ending(self, state: State[Turn]) -> bool:
        """Whether `progress` says that the last turns have come, which nobody must miss."""
        return False

    def starting_score(self) -> int:
        return 0

    def running_points(self, state: State[Turn]) -> int:
        """Points of the turn in hand that are in the player's score already."""
        return 0

    def clock_minutes(self, state: State[Turn]) -> int | None:
        return None

    def merit(self, state: State[Turn], seat: int) -> tuple[int, ...]:
        """What the players are ranked by, the greatest first."""
        return (-state.scores[seat] if self.lowest_wins else state.scores[seat],)

    def loser(self, state: State[Turn]) -> int | None:
        """Of a finished game that finds one loser. All the others then win."""
        return None

    def standing(self, state: State[Turn], seat: int) -> Standing | None:
        return None

    def ratings(self, rules: Rules) -> tuple[tuple[int, str], ...]:
        """The titles that a solo game can earn, each with its lowest score, in rising order."""
        return ()

    def rating(self, state: State[Turn]) -> str | None:
        earned = [title for least, title in self.ratings(state.rules) if state.scores[0] >= least]
        return earned[-1] if earned else None

    def alike_faces(self, rules: Rules) -> tuple[Dice, ...]:
        """The six faces, in groups that the rules cannot tell apart."""
        return EACH_FACE

    def key(self, state: State[Turn]) -> Hashable:
        """Equal for states from which the rest of the turn plays alike. Made of numbers and text."""
        return state.turn

    def card(self, state: State[Turn], seat: int) -> Card | None:
        """This seat's score card, in a game that has them."""
        return None

    def hidden_dice(self, state: State[Turn], seat: int) -> int:
        """How many dice this seat has that only its player sees."""
        return 0

    def odds(self, start: State[Turn], folder: Path | None) -> Any:
        """A `games.odds.Odds` of its own, in place of what `load_odds` would supply. `folder` is a cache."""
        return None

    def opponent(self) -> Opponent | None:
        """How the house chooses, in a game where it cannot simply go by the odds."""
        return None


def rounds_rule(default: int, name: str = "Round") -> HouseRule:
    offered = [default, *(number for number in (1, 2, 3, 4, 5, 8, 10, 15, 20) if number != default)]
    return length_rule("rounds", f"{name}s", f"How many {name.lower()}s the game lasts.", offered, 1_000_000)


class RoundGame(Game[Turn]):
    """A game in which everyone has one turn a round, and each turn starts afresh."""

    def end_turn(self, state: State[Turn], points: int, note: str) -> State[Turn]:
        state = state.scored(state.seat, points, note, already=self.running_points(state))
        return self._next_turn(state)

    def carry_on_without(self, state: State[Turn], seat: int) -> State[Turn]:
        return self._next_turn(state) if seat == state.seat else state

    def _next_turn(self, state: State[Turn]) -> State[Turn]:
        fresh = self.first_turn(len(state.players))
        if state.ends_round and state.round == int(state.rules["rounds"]):
            return state._replace(turn=fresh, over=True)
        return state.passed_on(fresh)
