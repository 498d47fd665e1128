"""The ways that a game can go from here to its next throw, found by walking its legal moves."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache

from firmware.table.bags import alike, less
from firmware.table.immutable import Value
from games import Dice, Kind, Move, Option, State

PICKS = (Kind.KEEP, Kind.PLAY)
ENDINGS = (Kind.BANK, Kind.STOP, Kind.BOX)


class Choice(Value, eq=False):
    """A run of moves that need no dice, and where they leave the dice of the turn."""

    options: tuple[Option, ...]
    after: State
    rail: Dice
    held: Dice = ()
    out: Dice = ()  # no longer in play, though they may be left lying

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(option.move for option in self.options)

    @property
    def keys(self) -> tuple[Hashable, ...]:
        """Equal for choices that play alike."""
        return tuple(option.key for option in self.options)

    @property
    def label(self) -> str:
        """Leaves out a last step that does nothing, such as holding no die."""
        first, *later = self.options
        shown = [step.label for step in later if step.held or step.kind not in PICKS]
        return ", ".join([first.label, *(label[0].lower() + label[1:] for label in shown)])

    @property
    def aside(self) -> Dice:
        return tuple(die for option in self.options for die in option.aside)

    @property
    def ends_turn(self) -> bool:
        return any(option.ends_turn or option.kind in ENDINGS for option in self.options)

    @property
    def is_stand(self) -> bool:
        """Whether it is to stop with the dice as they are."""
        return bool(self.options) and self.options[0].kind is Kind.STOP

    def starts_with(self, other: "Choice") -> bool:
        return self.keys[: len(other.options)] == other.keys

    def then(self, option: Option) -> "Choice":
        rail = less(self.rail + option.aside, option.returned)
        out = self.out + option.removed + option.returned
        return Choice((*self.options, option), self.after.apply(option.move), rail, option.held, out)


class Route(Value, eq=False):
    """A choice, and the throw that confirms it."""

    choice: Choice
    throw: Option
    kept: Dice  # all that stays in the tray through the throw, as `alike` gives it
    loose: Dice  # what may lie there besides

    @property
    def count(self) -> int:
        return self.throw.throws

    @property
    def label(self) -> str:
        return self.choice.label if self.choice.options else self.throw.label


def of_kind(state: State, *kinds: Kind) -> tuple[Option, ...]:
    return tuple(option for option in state.options if option.kind in kinds)


def no_choice(state: State) -> Choice:
    return Choice((), state, state.tray.rail, state.tray.held)


def choice_of(state: State, moves: Iterable[Move]) -> Choice | None:
    """These moves as a choice, if they are legal."""
    choice = no_choice(state)
    for move in moves:
        option = next((option for option in choice.after.options if option.move == move), None)
        if option is None or option.needs_dice:
            return None
        choice = choice.then(option)
    return choice


def route_of(state: State, moves: Sequence[Move]) -> "Route | None":
    """The route of these moves, the last of them a throw, if they are legal."""
    wanted = (tuple(moves[:-1]), len(moves[-1].values))
    return next((route for route in routes(state) if (route.choice.moves, route.count) == wanted), None)


@lru_cache(maxsize=8)
def first_picks(state: State) -> tuple[Choice, ...]:
    """Every keep or play that is open now."""
    start = no_choice(state)
    return tuple(start.then(option) for option in of_kind(state, *PICKS))


@lru_cache(maxsize=8)
def offered_picks(state: State) -> tuple[Choice, ...]:
    return offered(state, first_picks(state))


def offered(state: State, choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """One of any that play alike, and of those the ones whose first step the game would offer."""
    by_keys: dict[Hashable, Choice] = {}
    for choice in choices:
        by_keys.setdefault(choice.keys, choice)
    starts = [(next(iter(choice.options), None), choice) for choice in by_keys.values()]
    picks = list(dict.fromkeys(first for first, _ in starts if first and first.kind in PICKS))
    others = [choice for first, choice in starts if first not in picks]
    wanted = state.game.offered(state, picks) if picks else ()
    return (*others, *(choice for pick in wanted for first, choice in starts if first == pick))


@lru_cache(maxsize=8)
def stands(state: State) -> tuple[Choice, ...]:
    """The stop that keeps every live die, in a game that has one."""
    return tuple(no_choice(state).then(stop) for stop in of_kind(state, Kind.STOP) if stop.aside)


def usual_choice(state: State) -> Choice:
    picks = offered_picks(state)
    if not picks:
        return no_choice(state)
    usual = state.usual
    return next((pick for pick in picks + stands(state) if usual and pick.keys == (usual.key,)), picks[0])


def completed(choice: Choice) -> Choice:
    """The choice with any step that is still open taken in the way that keeps no more dice."""
    while not choice.ends_turn and (picks := of_kind(choice.after, *PICKS)):
        choice = choice.then(min(picks, key=lambda option: len(option.held + option.aside)))
    return choice


def ended(choice: Choice) -> Choice | None:
    """The choice and then the end of the turn, if the turn can end there."""
    if choice.ends_turn or choice.after.over:
        return choice
    endings = of_kind(choice.after, *ENDINGS)
    return choice.then(endings[0]) if endings else None


@lru_cache(maxsize=8)
def routes(state: State) -> tuple[Route, ...]:
    """Every way to the next throw, by this player or, with the full set, by the next."""
    found = []
    for choice in _walk(no_choice(state)):
        for throw in of_kind(choice.after, Kind.THROW):
            if choice.ends_turn and throw.throws < state.game.dice:
                continue
            takes_all = throw.throws >= state.game.dice
            kept = () if takes_all else alike(state, choice.rail + choice.held)
            returned = [die for option in choice.options for die in option.returned]
            thrown_again = throw.throws + len(choice.held + choice.aside) > len(state.tray.live)
            loose = less(choice.out, returned) if thrown_again else choice.out
            found.append(Route(choice, throw, kept, alike(state, loose)))
    return tuple(found)


def _walk(choice: Choice) -> Iterator[Choice]:
    yield choice
    if not choice.ends_turn:
        for option in of_kind(choice.after, *PICKS, *ENDINGS):
            yield from _walk(choice.then(option))
