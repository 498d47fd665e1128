"""The house records, or any rows, as CSV that a spreadsheet opens safely."""

import csv
import io
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from firmware.stats.summary import PERIODS, Summary

COLUMNS = ("period", "game", "record", "house_rules", "player", "value", "date")
FIGURES = {
    "played": "games played",
    "wins": "wins",
    "marked": "wins coached or with the house",
    "rating": "rating",
}
FORMULA_STARTS = tuple("=+-@")


def records_csv(summary: Summary) -> bytes:
    return spreadsheet(COLUMNS, _rows(summary))


def spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons does not start a cell inside a name.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def write_csv(file: str, content: bytes) -> None:
    """To the standard output, if `file` is a hyphen."""
    (sys.stdout.buffer.write if file == "-" else Path(file).write_bytes)(content)


def _rows(summary: Summary) -> Iterable[Sequence[object]]:
    for period, words in PERIODS.items():
        for game in summary[period]:
            for row in _game_rows(game):
                yield words, game["name"], *row


def _game_rows(game: Summary) -> Iterator[Sequence[object]]:
    for best in game["bests"]:
        for kind in ("game", "turn"):
            if holder := best[kind]:
                date = datetime.fromtimestamp(holder["time"]).strftime("%Y-%m-%d %H:%M")
                yield f"best {kind}", best["rules"], holder["name"], holder["score"], date
    for player in game["players"]:
        for key, title in FIGURES.items():
            if player[key] is not None:
                yield title, "", player["name"], player[key], ""


def _as_text(cell: str) -> str:
    """An apostrophe before anything that could be taken for a formula, in the cell or after a semicolon."""
    return ";".join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip(' "').startswith(FORMULA_STARTS) else part
        for part in cell.split(";")
    )
