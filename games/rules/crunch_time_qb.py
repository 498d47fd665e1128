"""Crunch Time QB!, by Matt Worden (2016, v1.1): build a drive of passes and runs from ten dice."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import ClassVar, NamedTuple

from games.engine.dice import FACES, Dice, counted, spelled, without
from games.engine.game import RoundGame, State, rounds_rule
from games.engine.house_rules import HouseRule, Rules
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, throw_option
from games.engine.outcome import Tone, Tray

DICE = 10
QUARTERS = 4
DEFAULT_FACES = "SSLLRI"
PLAY_NAMES = {"S": "short", "L": "long", "R": "run", "I": "incomplete"}
RESULTS = ((10, 8, "Touchdown and conversion"), (9, 7, "Touchdown"), (7, 3, "Field goal"), (0, 0, "No score"))
SHORTEST_SCORING_DRIVE = 7
RATINGS = (
    (0, "Career Backup"),
    (12, "Game Manager"),
    (17, "Solid Starter"),
    (21, "Franchise"),
    (25, "Hall-of-Fame"),
    (29, "Greatest of All Time"),
)


class Phase(Enum):
    THROW = auto()
    PLAY = auto()
    HOLD = auto()  # the play is made: stop, or hold a die or none


PHASE_OF_VERB = {"roll": Phase.THROW, "keep": Phase.HOLD, "stop": Phase.HOLD}


class Drive(NamedTuple):
    dice: Dice = ()  # the drive, left to right
    removed: int = 0
    live: Dice = ()  # the dice to choose from; before a throw, the one held, if any
    phase: Phase = Phase.THROW

    @property
    def to_throw(self) -> int:
        return DICE - len(self.dice) - self.removed - len(self.live)


def result(length: int) -> tuple[int, str]:
    """The points for a drive of this many dice, and what they are called."""
    return next((points, name) for least, points, name in RESULTS if length >= least)


def play_of(die: int, faces: str) -> str:
    """The name of the play that a die shows under the house rule `faces`."""
    return PLAY_NAMES[faces[die - 1]]


def _showing(play: str, dice: Dice, faces: str) -> Dice:
    return tuple([die for die in dice if PLAY_NAMES[faces[die - 1]] == play])


def _with_first_faces(move: Move, faces: str) -> Move:
    """Two faces that show the same play are as good as each other."""
    return Move(move.verb, tuple([faces.index(faces[die - 1]) + 1 for die in move.values]))


def _play(move: Move, live: Dice, last: Dice, faces: str) -> Option:
    """What a play does with these dice, after the drive's last die if it has one. Refuses a wrong one."""
    verb, dice = move
    aside: Dice = ()
    removed: Dice = ()
    returned: Dice = ()
    if verb == "sack":
        label, returned = "Take a sack", last
        if not last:
            raise IllegalMove("there is no drive to take a sack from")
    elif verb == "away":
        label, removed = "Throw the ball away", _showing("incomplete", live, faces)
        if not removed:
            raise IllegalMove(f"there is no incomplete die among {spelled(live)}")
    elif verb == "run":
        label, aside = "Run +1", _showing("run", live, faces)[:1]
        if not aside:
            raise IllegalMove(f"there is no run die among {spelled(live)}")
    else:
        label, aside = f"{verb.capitalize()} pass +{len(dice)}", dice
        _check_pass(move, live, last, faces)
    left = len(live) - len(aside) - len(removed)
    same_as = _with_first_faces(move, faces)
    return Option(move, Kind.PLAY, label, aside, (), removed, returned, left, 0, not left, same_as)


def _check_pass(move: Move, live: Dice, last: Dice, faces: str) -> None:
    for die in move.values:
        if play_of(die, faces) != move.verb:
            raise IllegalMove(f"a {die} is {play_of(die, faces)}, not {move.verb}")
    if without(live, move.values) is None:
        raise IllegalMove(f"the live dice are {spelled(live)}: they have no {spelled(move.values)}")
    if move.verb == "long" and len(move.values) < 3:
        raise IllegalMove("a long pass takes three or more long dice")
    if move.verb == "short" and not (1 if _showing("short", last, faces) else 2) <= len(move.values) <= 2:
        raise IllegalMove("a short pass takes two short dice, or one if the drive ends in a short")


@lru_cache(maxsize=256)
def _plays(live: Dice, last: Dice, faces: str) -> tuple[Option, ...]:
    """The play that adds most dice comes first, then those that good players turn to."""
    longs, shorts = _showing("long", live, faces), _showing("short", live, faces)

    def passes(verb: str, dice: Dice, sizes: Iterable[int]) -> list[Move]:
        return [Move(verb, some) for size in sizes for some in dict.fromkeys(combinations(dice, size))]

    options = []
    for move in (
        Move("long", longs),
        *passes("short", shorts, (2, 1)),
        Move("run"),
        *passes("long", longs, range(len(longs) - 1, 0, -1)),
        Move("away"),
        Move("sack"),
    ):
        with suppress(IllegalMove):
            options.append(_play(move, live, last, faces))
    return tuple(options)


def _can_open(live: Dice, faces: str) -> bool:
    """Whether there is a play with no drive. Four dice always hold one, which saves looking."""
    return len(live) > 3 or bool(_plays(live, (), faces))


def _tidy_faces(text: str) -> str | None:
    letters = "".join(text.replace(",", " ").split()).upper()
    return letters if sorted(letters) == sorted(DEFAULT_FACES) else None


class CrunchTimeQB(RoundGame[Drive]):
    id = "crunch-time-qb"
    name = "Crunch Time QB!"
    summary = "Drive down the field with ten dice"
    how_to_play = (
        "Build a drive on the rail. Unless the house rules differ, 1 and 2 are short, 3 and 4 long, "
        "5 a run and 6 incomplete.",
        "After each throw make one play: two shorts (one will do after a short), three or more longs, "
        "or one run. Or throw away every incomplete, or take a sack and lose the drive's last die.",
        "Then end the turn, or throw the other dice again. You may hold one back.",
        "A drive of 7 or 8 scores 3, of 9 scores 7, and of 10 scores 8. The highest total wins.",
    )
    credit = "By Matt Worden (2016, v1.1)"
    min_players, max_players = 1, 8
    dice = DICE
    round_name = "Quarter"
    house_rules = (
        rounds_rule(QUARTERS, "Quarter"),
        HouseRule(
            "faces",
            "Plays for 1 to 6",
            "The play on each face from 1 to 6: Short, Long, Run or Incomplete.",
            (DEFAULT_FACES, "IRSSLL", "ISSLLR", "LLSSRI", "RSSLLI"),
            f"the letters {DEFAULT_FACES} in any order",
            _tidy_faces,
        ),
    )
    verbs: ClassVar = {
        **dict.fromkeys(("roll", "short", "long"), Takes.DICE),
        **dict.fromkeys(("run", "away", "sack", "stop"), Takes.NOTHING),
        "keep": Takes.DICE,
    }

    def first_turn(self, players: int) -> Drive:
        return Drive()

    def options(self, state: State[Drive]) -> tuple[Option, ...]:
        drive, faces = state.turn, state.rules["faces"]
        if drive.phase is Phase.THROW:
            return (throw_option(drive.to_throw),)
        if drive.phase is Phase.PLAY:
            return _plays(drive.live, drive.dice[-1:], faces)
        live = len(drive.live)
        holds = [Option(Move("keep"), Kind.KEEP, "Hold none", throws=live)]
        for play in ("short", "run", "long", "incomplete") if live > 1 else ():
            label = "Hold an incomplete" if play == "incomplete" else f"Hold a {play}"
            for die in dict.fromkeys(_showing(play, drive.live, faces)):
                hold = Option(Move("keep", (die,)), Kind.KEEP, label, held=(die,), throws=live - 1)
                holds.append(hold._replace(same_as=_with_first_faces(hold.move, faces)))
        points, _ = result(len(drive.dice))
        stop = Option(Move("stop"), Kind.STOP, f"Stop on {points}", points=points, ends_turn=True)
        nothing_to_gain = result(len(drive.dice) + live)[0] - points <= 1
        return (stop, *holds) if nothing_to_gain else (*holds, stop)

    def play(self, state: State[Drive], move: Move) -> State[Drive]:
        drive = state.turn
        phase = PHASE_OF_VERB.get(move.verb, Phase.PLAY)
        if phase is not drive.phase:
            raise self.not_now(state, move)
        if phase is Phase.THROW:
            return self._throw(state, move)
        if phase is Phase.PLAY:
            return self._make_play(state, move)
        if move.verb == "stop":
            return self._end_drive(state, move, drive)
        if len(move.values) > 1:
            raise IllegalMove("hold at most one die")
        if without(drive.live, move.values) is None:
            raise IllegalMove(f"there is no {move.values[0]} among the live dice ({spelled(drive.live)})")
        if move.values == drive.live:
            raise IllegalMove("the only live die cannot be held: at least one must be thrown")
        text = f"Held a {move.values[0]}" if move.values else "Held none"
        return state.moved(move, Drive(drive.dice, drive.removed, move.values), text)

    def _throw(self, state: State[Drive], move: Move) -> State[Drive]:
        check_thrown(move, state.turn.to_throw)
        dice, removed, held, _ = state.turn
        drive = Drive(dice, removed, tuple(sorted(move.values + held)), Phase.PLAY)
        faces = state.rules["faces"]
        if not dice and not _can_open(drive.live, faces):
            state = state.moved(move, drive, "No play: no score", Tone.BUST, ends_turn=True)
            return self.end_turn(state, 0, "No play")
        return state.moved(move, drive, _throw_text(drive.live, faces))

    def _make_play(self, state: State[Drive], move: Move) -> State[Drive]:
        (dice, removed, live, _), faces = state.turn, state.rules["faces"]
        option = _play(move, live, dice[-1:], faces)
        drive = Drive(
            dice[:-1] if option.returned else dice + option.aside,
            removed + len(option.removed + option.returned),
            without(live, option.aside + option.removed) or (),
            Phase.HOLD,
        )
        if not drive.live:
            return self._end_drive(state, move, drive, option.aside, option.removed)
        text = f"{option.label}: drive of {len(drive.dice)}"
        return state.moved(move, drive, text, aside=option.aside, removed=option.removed + option.returned)

    def _end_drive(
        self, state: State[Drive], move: Move, drive: Drive, aside: Dice = (), removed: Dice = ()
    ) -> State[Drive]:
        points, name = result(len(drive.dice))
        text, tone = f"{name}: drive of {len(drive.dice)}", Tone.GOOD if points else Tone.BUST
        state = state.moved(move, drive, text, tone, aside=aside, removed=removed, ends_turn=True)
        return self.end_turn(state, points, name)

    def prompt(self, state: State[Drive]) -> str:
        if state.turn.phase is Phase.PLAY:
            return "Make a play"
        if state.turn.phase is Phase.HOLD:
            return f"Stop on {result(len(state.turn.dice))[0]}, or keep one die or none and throw"
        return super().prompt(state)

    def status(self, state: State[Drive]) -> str:
        drive = state.turn
        return f"Drive of {len(drive.dice)}" + (f", {counted(drive.removed)} lost" if drive.removed else "")

    def tray(self, state: State[Drive]) -> Tray:
        drive = state.turn
        return (
            Tray(drive.dice, held=drive.live) if drive.phase is Phase.THROW else Tray(drive.dice, drive.live)
        )

    def ratings(self, rules: Rules) -> tuple[tuple[int, str], ...]:
        return RATINGS if int(rules["rounds"]) == QUARTERS else ()

    def alike_faces(self, rules: Rules) -> tuple[Dice, ...]:
        return tuple(_showing(play, FACES, rules["faces"]) for play in PLAY_NAMES.values())

    def key(self, state: State[Drive]) -> Hashable:
        drive, faces = state.turn, state.rules["faces"]
        # Only a short matters as the last die, and only as deep as sacks can go with a score still in reach.
        depth = DICE - SHORTEST_SCORING_DRIVE + 1 - drive.removed
        if depth <= 0:
            return "no score"
        tail = "".join(["S" if faces[die - 1] == "S" else "-" for die in drive.dice[-depth:]])
        live = "".join(sorted([faces[die - 1] for die in drive.live]))
        return f"{drive.phase.name} {len(drive.dice)} {drive.removed} {tail} {live}"


def _throw_text(live: Dice, faces: str) -> str:
    letters = [faces[die - 1] for die in live]
    return ", ".join(
        [f"{letters.count(letter)} {play}" for letter, play in PLAY_NAMES.items() if letter in letters]
    )
