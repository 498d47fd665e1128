"""One revision of one game, as the boards and the records see it, and as it travels between machines."""

import re
from dataclasses import dataclass
from typing import Any, TypeVar

from firmware.store.model import Status, StoredGame
from firmware.store.records import to_record
from games import State
from games.records import Record, read_record, write_record

VERSION = 1
LONGEST_RECORD = 200_000  # characters; an ordinary game has under 10,000
LONGEST_TABLE_NAME = 60
LARGEST_NUMBER = 2**53  # what SQLite and JavaScript both hold exactly
LAST_TIME = 2**35

T = TypeVar("T")


class Malformed(ValueError):
    """A message that no tray would send."""


@dataclass(frozen=True)
class GameReport:
    uid: str
    revision: int
    table: str
    time: float  # Unix time of the last move
    record: Record
    quit: bool = False
    typed: bool = False
    coached: bool = False
    house: frozenset[int] = frozenset()
    history: str | None = None  # of the tray that sent it; a restore starts another

    @property
    def state(self) -> State:
        return self.record.end

    @property
    def status(self) -> Status:
        return Status.OVER if self.state.over else Status.QUIT if self.quit else Status.PLAYING

    @property
    def marks(self) -> list[str]:
        """Why this game can set no best score, if it cannot."""
        reasons = {"typed": self.typed, "coached": self.coached, "house": self.house, "left": self.state.gone}
        return [mark for mark, applies in reasons.items() if applies]


def report_of(stored: StoredGame, table: str) -> GameReport:
    """Raises ValueError if the stored game is garbled."""
    played = stored.played
    if played.damaged:
        raise ValueError("it was damaged")
    record = to_record(played)
    return GameReport(
        stored.uid,
        stored.revision,
        table,
        stored.updated,
        Record(record.start, record.moves, end=record.end),
        quit=played.status is Status.QUIT,
        typed=played.typed,
        coached=played.coached,
        house=frozenset(played.house),
    )


def to_message(report: GameReport) -> dict[str, Any]:
    """Raises ValueError for a game too long to send."""
    state, record = report.state, write_record(report.record)
    if len(record) > LONGEST_RECORD:
        raise ValueError(f"its record is longer than {LONGEST_RECORD:,} characters")
    return {
        "version": VERSION,
        "id": report.uid,
        "revision": report.revision,
        "table": report.table,
        "time": report.time,
        "status": report.status.value,
        "typed": report.typed,
        "coached": report.coached,
        "house": sorted(report.house),
        "record": record,
        **({"history": report.history} if report.history else {}),
        # The rest is for lights and dashboards. A board works it out from the record.
        "game": state.game.id,
        "players": state.players,
        "scores": state.scores,
        "turn": None if state.over else state.player,
        "winners": [state.players[seat] for seat in state.winners],
        "last_throw": state.last_throw.move.values if state.last_throw else [],
        "outcome": state.last.text if state.last else "",
        "tone": state.last.tone.name.lower() if state.last else "plain",
    }


def from_message(message: object) -> GameReport:
    """Believes nothing: the record is replayed by the rules."""
    check_version(message)
    try:
        record = read_record(text_field(message, "record", LONGEST_RECORD).encode())
    except ValueError as error:
        raise Malformed(f"record: {error}") from error
    house, time = field(message, "house", list), field(message, "time", object)
    if not all(type(seat) is int and 0 <= seat < len(record.start.players) for seat in house):
        raise Malformed("house must list seats")
    if not isinstance(time, int | float) or not 0 <= time < LAST_TIME:
        raise Malformed("time must be a Unix time")
    return GameReport(
        id_field(message, "id"),
        number_field(message, "revision"),
        text_field(message, "table", LONGEST_TABLE_NAME),
        time,
        record,
        quit=field(message, "status", str) == Status.QUIT,
        typed=field(message, "typed", bool),
        coached=field(message, "coached", bool),
        house=frozenset(house),
        history=optional_id(message, "history"),
    )


def check_version(message: object) -> None:
    if (version := number_field(message, "version")) != VERSION:
        raise Malformed(f"it is version {version}, and this dicetray reads {VERSION}")


def field(message: object, name: str, kind: type[T]) -> T:
    if not isinstance(message, dict) or name not in message or not isinstance(message[name], kind):
        raise Malformed(f"{name} is missing or of the wrong type")
    return message[name]


def number_field(message: object, name: str) -> int:
    number = field(message, name, int)
    if isinstance(number, bool) or not 0 <= number < LARGEST_NUMBER:
        raise Malformed(f"{name} is out of range")
    return number


def text_field(message: object, name: str, longest: int) -> str:
    text = field(message, name, str)
    if len(text) > longest or re.search("[\0\ud800-\udfff]", text):
        raise Malformed(f"{name} is not text of at most {longest:,} characters")
    return text


def id_field(message: object, name: str) -> str:
    text = field(message, name, str)
    if not re.fullmatch(r"[\w-]{1,64}", text, re.ASCII):
        raise Malformed(f"{name} is not an id")
    return text


def optional_id(message: object, name: str) -> str | None:
    """For a field that older trays do not send."""
    return id_field(message, name) if isinstance(message, dict) and name in message else None


def ids_field(message: object, name: str, most: int) -> tuple[str, ...]:
    return tuple(id_field({name: each}, name) for each in field(message, name, list)[-most:])
