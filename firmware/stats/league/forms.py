"""Reads what the owner typed. Each refusal is a `FormError` that names its field."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from firmware.errors import FormError
from firmware.stats.league.model import Plan, Season
from firmware.stats.places import places_by
from firmware.table.seat_names import DIRECTION_CONTROLS, is_guest, typed_name
from games import GAMES, Game, GameError

Form = Mapping[str, Any]

MOST_ROUNDS = 12
MOST_PAPER = 64
MOST_POINTS, LONGEST_SCALE = 1000, 8
LONGEST_SEASON_NAME, MOST_COUNTED = 40, 366


def read_game(form: Form) -> tuple[Game, dict[str, str]]:
    """The game, and those of its house rules that are changed. A rule's field is `rule.NAME`."""
    if (game := GAMES.get(_text(form, "game"))) is None:
        raise FormError("Choose one of the games.", "game")
    rules: dict[str, str] = {}
    for field in (field for field in form if field.startswith("rule.")):
        try:
            rules |= game.read_rules({field.removeprefix("rule."): _text(form, field)}).changed
        except GameError as error:
            raise FormError.of(error, field) from None
    return game, rules


def read_plan(form: Form) -> Plan:
    game, rules = read_game(form)
    fewest, most = max(2, game.min_players), game.max_players
    if most < fewest:
        raise FormError(f"{game.name} is for one player.", "game")
    finalists = _number(form, "finalists", 0, most)
    if 0 < finalists < fewest:
        raise FormError(f"A final needs at least {fewest} players. Give 0 for no final.", "finalists")
    return Plan(
        _date(form, "date"),
        game.id,
        rules,
        _number(form, "rounds", 1, MOST_ROUNDS),
        _number(form, "seats", fewest, most),
        finalists,
        _number(form, "paper", 0, MOST_PAPER),
        read_scale(_text(form, "scale")),
    )


def read_scale(text: str) -> tuple[float, ...]:
    words = re.findall(r"[^\s,;]+", text)
    if not all(
        re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?", word) and float(word) <= MOST_POINTS for word in words
    ):
        raise FormError(f"Give points from 0 to {MOST_POINTS:,}, with commas between: 5, 3, 2, 1.", "scale")
    scale = tuple(map(float, words))
    if not 2 <= len(scale) <= LONGEST_SCALE:
        raise FormError(f"Give the points for 2 to {LONGEST_SCALE} places, the winner's first.", "scale")
    if list(scale) != sorted(scale, reverse=True) or scale[0] == scale[-1]:
        raise FormError("The points must fall from the first place to the last.", "scale")
    return scale


def read_season(form: Form) -> Season:
    name = " ".join(_text(form, "name").split())
    if not 0 < len(name) <= LONGEST_SEASON_NAME or not name.isprintable() or DIRECTION_CONTROLS & {*name}:
        raise FormError(
            f"Give the season a name of up to {LONGEST_SEASON_NAME} printable characters.", "name"
        )
    first, last = _date(form, "first"), _date(form, "last")
    if last < first:
        raise FormError("The season cannot end before it starts.", "last")
    return Season(name, first, last, _number(form, "best", 1, MOST_COUNTED) if _text(form, "best") else 0)


def read_names(form: Form) -> list[str]:
    """With commas between them, which no name can hold."""
    try:
        names = [name for part in _text(form, "names").split(",") if (name := typed_name(part))]
    except GameError as error:
        raise FormError.of(error, "names") from None
    if not names:
        raise FormError("Type a name.", "names")
    if guest := next(filter(is_guest, names), None):
        raise FormError(f"{guest} is a seat's own name, not a player's.", "names")
    return names


def read_places(form: Form, players: Sequence[str]) -> tuple[int, ...]:
    """A tie for first may be followed by 2 or by 3."""
    fields = [f"place.{seat}" for seat in range(len(players))]
    if blank := next((field for field in fields if not _text(form, field)), None):
        raise FormError("Give this player a place.", blank)
    return places_by([_number(form, field, 1, len(players)) for field in fields])


def _text(form: Form, field: str) -> str:
    if type(value := form.get(field, "")) not in (str, int):
        raise FormError("This must be text.", field)
    return str(value).strip()


def _number(form: Form, field: str, least: int, most: int) -> int:
    text = _text(form, field)
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise FormError(f"Give a whole number from {least} to {most}.", field)
    return int(text)


def _date(form: Form, field: str) -> date:
    with contextlib.suppress(ValueError):
        if (day := date.fromisoformat(_text(form, field))).year >= 2000:
            return day
    raise FormError("Give a date, such as 2027-03-25.", field)
