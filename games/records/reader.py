"""Reads a record, checking each move as it comes."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from games.engine.game import Game, State
from games.engine.house_rules import did_you_mean, quoted, read_rule
from games.engine.moves import GameError, Move, Takes, leave, named
from games.engine.names import tidy_name
from games.records.record import Record
from games.records.text import decode_text
from games.rules import find_game

VERSION = 1
LARGEST_FILE = 16 * 2**20
LONGEST_LINE = 1000
HEADINGS = ("version", "game", "players", "rule")

_WORD_AND_REST = re.compile(r"([^\W\d_]*)(?:[:=]|\s+[:=](?=\s))?\s*(.*)", re.DOTALL)
_RULE = re.compile(r"([^\W\d]+(?:[-\s]+[^\W\d]+)*)[\s:=]+(\S.*)", re.DOTALL)
_BETWEEN_DICE = re.compile(r"[\s,;]+")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'" * 5)
_BID = re.compile(r"([0-9]{1,6})[\s,;x×]+([0-9]{1,6})(?:['’]?s)?[,;]?", re.IGNORECASE)


class RecordError(GameError):
    """A record that cannot be played. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason if line is None else f"line {line}: {reason}")
        self.reason = reason
        self.line = line


def read_record_file(path: Path) -> Record:
    with path.open("rb") as file:
        return read_record(file.read(LARGEST_FILE + 1))


def read_record(data: bytes) -> Record:
    """Raises `RecordError` at the first line that cannot be read or played."""
    if len(data) > LARGEST_FILE:
        raise RecordError(f"the file is too large for a record: the limit is {LARGEST_FILE // 2**20} MiB")
    try:
        return parse_record(decode_text(data))
    except GameError as error:
        raise _at_line(error, None) from None


def parse_record(text: str) -> Record:
    """As `read_record`, for text with plain line ends."""
    heading = _Heading()
    start = state = None
    moves: list[Move] = []
    known: dict[str, Move] = {}  # most lines of a long record have been seen before
    for number, line in _filled(text):
        try:
            if len(line) > LONGEST_LINE:
                raise GameError(f"the line is too long: the limit is {LONGEST_LINE:,} characters")
            if state is None:
                if heading.take(line, number):
                    continue
                start = state = heading.start(line)
            move = known.get(line) or known.setdefault(line, _read_move(line, state))
            state = state.apply(move)
        except GameError as error:
            raise _at_line(error, number) from None
        moves.append(move)
    start = start or heading.start()
    return Record(start, moves, end=state or start)


def _filled(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if content := line.partition("#")[0].strip():
            yield number, content


def _split(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest."""
    match = _WORD_AND_REST.match(line)
    return (match[1].lower(), match[2]) if match and match[1] else (line, "")


class _Heading:
    """The lines before the first move, which may come in any order."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._players: list[str] | None = None
        self._rules: dict[str, str] = {}
        self._waiting: list[tuple[int, str, str]] = []  # lines that cannot be checked until the game is known

    def take(self, line: str, number: int) -> bool:
        """Read the line if it belongs to the heading."""
        word, rest = _split(line)
        if word == "version":
            _check_version(rest)
        elif word == "game":
            if self._game:
                raise GameError("a record holds one game: this is a second game line")
            self._game = find_game(rest)
        elif word in HEADINGS:
            self._waiting.append((number, word, rest))
        else:
            return False
        if self._game:
            self._read_waiting(self._game)
        return True

    def _read_waiting(self, game: Game) -> None:
        for number, word, rest in self._waiting:
            read = self._read_players if word == "players" else self._read_rule
            try:
                read(game, rest)
            except GameError as error:
                raise _at_line(error, number) from None
        self._waiting.clear()

    def _read_players(self, game: Game, text: str) -> None:
        if self._players is not None:
            raise GameError("this is a second players line: list everyone on one, with commas between")
        names = text.rstrip(", \t").split(",") if "," in text else re.split(r"\s*\t\s*", text)
        if len(names) == 1 and game.min_players > 1 and re.search(r"[\s;]", text):
            raise GameError("put commas between the players' names")
        self._players = list(game.start(names).players)

    def _read_rule(self, game: Game, text: str) -> None:
        match = _RULE.fullmatch(text)
        if not match:
            raise GameError("a rule line has a name and a value, such as: rule rounds 3")
        name, value = read_rule(game.house_rules, match[1], match[2])
        if self._rules.setdefault(name, value) != value:
            raise GameError(f"the house rule {name} is set twice")

    def start(self, first_move: str = "") -> State:
        if self._game and self._players:
            return self._game.start(self._players, self._rules)
        word = _split(first_move)[0]
        if hint := did_you_mean(word, HEADINGS, cutoff=0.7):
            raise GameError(f"no line starts with {quoted(word)}{hint}")
        example = "players Ann, Bob" if self._game else "game cargo"
        raise GameError(f"a record needs a {example.split()[0]} line before its moves, such as: {example}")


def _check_version(text: str) -> None:
    if not re.fullmatch("[1-9][0-9]{0,5}", text):
        raise GameError(f"the version is a whole number, such as: version {VERSION}")
    if int(text) > VERSION:
        raise GameError(f"this record is version {text}, and only {VERSION} is known: upgrade dicetray")


def _read_move(line: str, state: State) -> Move:
    verb, rest = _split(line)
    if verb in HEADINGS:
        raise GameError(f"a {verb} line must come before the first move")
    if verb == "leave":
        return leave(_seat_of(rest, state.players))
    takes = state.game.takes(verb)
    rest = unicodedata.normalize("NFKC", rest)
    if takes is Takes.NAME:
        return named(verb, state.game.standard_name(re.sub(r"[\s_-]+", "-", rest.lower().strip(" ,;"))))
    if takes is Takes.NUMBERS:
        match = _BID.fullmatch(rest)
        return Move(verb, (int(match[1]), int(match[2])) if match else ())
    digits = _BETWEEN_DICE.sub("", rest)
    if digits and takes is Takes.NOTHING:
        raise GameError(f"nothing comes after {verb}; a comment starts with #")
    if not re.fullmatch("[0-9]*", digits):
        wanted = "numbers as digits from 1 to 9" if takes is Takes.DIGITS else "dice as digits from 1 to 6"
        raise GameError(f"write {wanted}, not {quoted(rest)}; a comment starts with #")
    return Move(verb, tuple(sorted(map(int, digits))))


def _seat_of(text: str, players: tuple[str, ...]) -> int:
    """Editors curl apostrophes as one types, so any will do unless two names differ only in that."""
    typed = text and tidy_name(text).casefold()
    for table in ({}, _APOSTROPHES):
        names = [name.casefold().translate(table) for name in players]
        if typed.translate(table) in names:
            return names.index(typed.translate(table))
    raise GameError(f"after leave comes the name of a player: {', '.join(players)}")


def _at_line(error: GameError, number: int | None) -> RecordError:
    return error if isinstance(error, RecordError) else RecordError(str(error), number)
