"""What trays and boards say to each other: the topics, and the messages on them."""

import hashlib
import json
import re
import unicodedata
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from firmware.stats.game_report import GameReport
from firmware.store.model import Source, Status
from firmware.table.events import GameOffer
from games import GAMES, GameError
from games.records import write_record
from games.records.reader import parse_record
from hardware.settings import TableSettings
from hardware.settings.schema import LONGEST_TABLE_NAME

LARGEST_MESSAGE = 1_000_000  # bytes
VERSION = 1

STATUS, STATE, GAME, WANTED, BACKLOG = "status", "state", "game", "wanted", "backlog"
THROW, OFFER = "throw", "offer"
ONLINE, OFFLINE = b"online", b"offline"
LONGEST_RECORD = 200_000  # characters; an ordinary game has under 10,000
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**53)]  # what SQLite and JavaScript both hold exactly
_TEXT = "^[^\0\ud800-\udfff]*\\Z"
TableName = Annotated[str, Meta(max_length=LONGEST_TABLE_NAME, pattern=_TEXT)]
T = TypeVar("T")


class Malformed(ValueError):
    """A message that no tray would send."""


# What is read of each message. Any other field is ignored, and those with defaults older trays do not send.


class Versioned(Struct):
    version: int


class GameMessage(Struct):
    id: Id
    revision: Count
    table: TableName
    time: Annotated[float, Meta(ge=0, lt=2**35)]
    status: str
    typed: bool
    coached: bool
    house: frozenset[Count]
    record: Annotated[str, Meta(max_length=LONGEST_RECORD, pattern=_TEXT)]
    history: Id | None = None
    corrections: tuple[Literal["typed", "fixed"], ...] = ()
    fixture: Id | None = None


class Offered(Struct):
    fixture: Id
    title: TableName
    game: Id
    players: Annotated[tuple[str, ...], Meta(max_length=64)]
    rules: Annotated[dict[str, str], Meta(max_length=64)]


class OfferMessage(Struct):
    offer: Offered | None


class Claim(Struct, order=True):
    """Of two trays on one topic, the greater keeps it."""

    games: Count
    run: Id


class StateMessage(Struct):
    table: TableName
    log: Id | None
    latest: Count
    game: Any
    tray: Id | None = None
    claim: Claim | None = None
    history: Id | None = None  # the id of its games since its last restore
    replaced: tuple[Id, ...] = ()  # the histories that its restores replaced
    takes_offers: bool = False


class Wanted(Struct):
    log: Id
    after: Count


class Backlog(Wanted):
    upto: Count
    games: list[Any]
    history: Id | None = None


def checked(message: object, kind: type[T]) -> T:
    """Raises `Malformed`."""
    try:
        if (version := msgspec.convert(message, Versioned).version) != VERSION:
            raise Malformed(f"it is version {version}, and this dicetray reads {VERSION}")
        return msgspec.convert(message, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(str(error)) from error


def from_message(message: object) -> GameReport:
    """Believes nothing: the record is replayed by the rules."""
    game = checked(message, GameMessage)
    try:
        record = parse_record(game.record)
    except ValueError as error:
        raise Malformed(f"record: {error}") from error
    if max(game.house, default=0) >= len(record.start.players):
        raise Malformed("house must list seats")
    corrections = tuple(map(Source, dict.fromkeys(game.corrections or ["typed"] * game.typed)))
    marks = game.status == Status.QUIT, corrections, game.coached, game.house
    return GameReport(
        game.id, game.revision, game.table, game.time, record, *marks, game.history, game.fixture
    )


def offer_from(message: object) -> GameOffer | None:
    """Only a game that this tray's rules would start. Raises `Malformed`."""
    if (offer := checked(message, OfferMessage).offer) is None:
        return None
    try:
        start = GAMES[offer.game].start(offer.players, offer.rules)
    except (KeyError, GameError) as error:
        raise Malformed(f"this tray cannot start that game: {error}") from error
    return GameOffer(offer.title, offer.game, start.players, start.rules.changed, offer.fixture)


def offer_message(offer: GameOffer | None) -> dict[str, Any]:
    return {"version": VERSION, "offer": offer and asdict(offer)}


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
        "typed": bool(report.corrections),
        "coached": report.coached,
        "house": sorted(report.house),
        "record": record,
        **({"history": report.history} if report.history else {}),
        **({"corrections": report.corrections} if report.corrections else {}),
        **({"fixture": report.fixture} if report.fixture else {}),
        # The rest is for lights and dashboards. A board works it out from the record.
        "game": state.game.id,
        "players": state.players,
        "scores": state.scores,
        "turn": None if state.over else state.player,
        "winners": state.winner_names,
        "last_throw": state.last_throw.move.values if state.last_throw else [],
        "outcome": state.last.text if state.last else "",
        "tone": state.last.tone.name.lower() if state.last else "plain",
    }


def table_level(setting: str, stored_tag: str = "") -> str:
    """The table's level in a topic. No name can make it a wildcard or add a level."""
    level = re.sub(
        r"[\W_]+", "-", unicodedata.normalize("NFKC", TableSettings(setting).title).casefold()
    ).strip("-")
    if setting.strip() and level:
        return level
    # Every new Pi has the same host name, and a name of symbols alone leaves nothing.
    tag = hashlib.sha256(setting.strip().encode()).hexdigest()[:4] if setting.strip() else stored_tag
    return f"{level or 'table'}-{tag}"


def encode(message: object) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()


def decode(payload: bytes) -> Any:
    if len(payload) > LARGEST_MESSAGE:
        raise Malformed(f"it is larger than {LARGEST_MESSAGE:,} bytes")
    try:
        return json.loads(payload)
    except (ValueError, RecursionError) as error:
        raise Malformed("it is not JSON") from error
