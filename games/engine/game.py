"""What a game declares, and the checks that every move passes through."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Generic

from games.engine.card import Card
from games.engine.dice import FACES, Dice
from games.engine.house_rules import HouseRule, Rules, did_you_mean, length_rule, quoted
from games.engine.moves import GameError, IllegalMove, Move, Option, Takes
from games.engine.names import tidy_names
from games.engine.state import Outcome, State, Tone, Tray, Turn
from games.engine.steps import ends_round, passed_on, scored

if TYPE_CHECKING:
    from pathlib import Path

    from games.house import Opponent
    from games.odds import Odds


class Game(ABC, Generic[Turn]):
    """The rules of one game. It holds no state; callers use `start`, then the `State`'s own methods."""

    id: ClassVar[str]
    name: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()  # by which people know it, and may ask for it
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
            state = scored(state, state.seat, points, "Unfinished turn", already=points)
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
        """Mend the turn after a player has gone. Enough players remain."""

    def usual(self, state: State[Turn]) -> Option:
        return self.options(state)[0]

    def whims(self, state: State[Turn]) -> tuple[Option, ...]:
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

    def ratings(self, rules: Rules) -> tuple[tuple[int, str], ...]:
        """The titles that a solo game can earn, each with its lowest score, in rising order."""
        return ()

    def rating(self, state: State[Turn]) -> str | None:
        earned = [title for least, title in self.ratings(state.rules) if state.scores[0] >= least]
        return earned[-1] if earned else None

    def alike_faces(self, rules: Rules) -> tuple[Dice, ...]:
        """The six faces, in groups that the rules cannot tell apart."""
        return tuple((face,) for face in FACES)

    def key(self, state: State[Turn]) -> Hashable:
        """Equal for states from which the rest of the turn plays alike. Made of numbers and text."""
        return state.turn

    def card(self, state: State[Turn], seat: int) -> Card | None:
        """This seat's score card, in a game that has them."""
        return None

    def hidden_dice(self, state: State[Turn], seat: int) -> int:
        """How many dice this seat has that only its player sees."""
        return 0

    # These two import what they return only when they are called, so that the rules load without numpy.

    def odds(self, start: State[Turn], folder: Path | None) -> Odds | None:
        """Its exact odds, which the coach, the house and the review go by. Tables are cached in `folder`."""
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
        state = scored(state, state.seat, points, note, already=self.running_points(state))
        return self._next_turn(state)

    def carry_on_without(self, state: State[Turn], seat: int) -> State[Turn]:
        return self._next_turn(state) if seat == state.seat else state

    def odds(self, start: State[Turn], folder: Path | None) -> Odds:
        from games.odds.turns import TurnOdds

        return TurnOdds(start, folder)

    def _next_turn(self, state: State[Turn]) -> State[Turn]:
        fresh = self.first_turn(len(state.players))
        if ends_round(state) and state.round == int(state.rules["rounds"]):
            return state._replace(turn=fresh, over=True)
        return passed_on(state, fresh)
