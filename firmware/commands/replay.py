"""Check game records and print their score sheets.

A record is a text file with one move a line:

    game cargo
    players Ann, Bob
    roll 6 5 4 3 3
    stop

A record that breaks a rule is refused at its line, with the reason. The others are still
replayed, and the exit status is 1.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import combining, east_asian_width

from tqdm import tqdm

from firmware.commands.common import result_as_json
from games import State, listed
from games.records import Record, RecordError, read_record_file
from hardware.camera_source import shown_source

if TYPE_CHECKING:
    from games.review import Review


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a .dice file")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each record")
    parser.add_argument(
        "--review",
        action="store_true",
        help="split each result into luck and choices, and name each player's costliest choice",
    )


def run(args: argparse.Namespace) -> int:
    status = 0
    for file in tqdm(args.records, unit="record", delay=2, leave=False, disable=None):
        try:
            record = read_record_file(Path(file))
        except (RecordError, OSError) as error:
            status = 1
            _print_failure(shown_source(file), error, args.json)
            continue
        review = _review(record, args.data) if args.review else None
        if args.json:
            answer = {"file": file} | _result(record.end) | ({"review": review.as_json()} if review else {})
            tqdm.write(json.dumps(answer))
        else:
            lines = [*_score_sheet(file, record.end), *(_review_lines(review) if review else ())]
            tqdm.write("\n".join(lines) + "\n" * (len(args.records) > 1))
    return status


def _print_failure(file: str, error: RecordError | OSError, as_json: bool) -> None:
    line = error.line if isinstance(error, RecordError) else None
    reason = error.reason if isinstance(error, RecordError) else _why_unread(error)
    if as_json:
        tqdm.write(json.dumps({"file": file} | ({"refused_line": line} if line else {}) | {"error": reason}))
    else:
        tqdm.write(f"{file}, line {line}: {reason}" if line else f"{file}: {reason}", file=sys.stderr)


def _why_unread(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file: check the name"
    if isinstance(error, IsADirectoryError):
        return "this is a folder: name the .dice files in it"
    return f"the file cannot be read: {error.strerror}"


def _review(record: Record, data: Path) -> "Review":
    # numpy takes longer to import than most records take to replay.
    from games.odds import load_odds
    from games.review import review

    return review(load_odds(record.start, data / "odds"), record)


def _result(end: State) -> dict[str, object]:
    left = {"left": [end.players[seat] for seat in sorted(end.gone)]} if end.gone else {}
    return {"over": end.over, **result_as_json(end), **left}


def _score_sheet(file: str, end: State) -> Iterator[str]:
    rules = "".join(f", {name} {value}" for name, value in end.rules.changed.items())
    yield f"{file}: {end.game.name}{rules}"
    cells: dict[int, list[list[str]]] = defaultdict(lambda: [[] for _ in end.players])
    for entry in end.sheet:
        cells[entry.round][entry.seat].append(f"{entry.points:,}")
    yield from _table(
        [
            [end.game.round_name, *end.players],
            *([str(number), *map(" + ".join, row)] for number, row in cells.items()),
            ["Score", *(f"{score:,}" for score in end.scores)],
        ]
    )
    for seat in sorted(end.gone):
        yield f"{end.players[seat]} left the game."
    yield _ending(end)


def _ending(end: State) -> str:
    winners = end.winner_names
    if not end.over:
        return f"Not finished. {end.player} is next: {end.prompt}."
    if end.loser is not None:
        return f"{end.players[end.loser]} loses."
    if end.rating:
        return f"{winners[0]} is rated {end.rating}."
    if len(winners) > 1:
        return f"{listed(winners)} share the win."
    return f"{winners[0]} wins." if winners else "Nobody wins."


def _review_lines(review: "Review") -> Iterator[str]:
    yield ""
    if review.players:
        rows = [
            [name, f"{score:,}", f"{par:,.1f}", f"{luck:+,.1f}", f"{choices:,.1f}"]
            for name, score, par, luck, choices, _ in review.players
        ]
        yield from _table([["", "Score", "Par", "Luck", "Choices"], *rows])
    yield review.note
    for player in review.players:
        if player.costliest:
            yield f"{player.name}'s costliest choice. {player.costliest.text}"


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = (" " * (width - _width(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True))
        yield "  ".join([first + " " * (widths[0] - _width(first)), *cells]).rstrip()


def _width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)
