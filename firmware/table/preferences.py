"""What is set at the table and outlasts a game."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from firmware.table.immutable import Value
from games import GAMES, GameError

PREFERENCES = "preferences"  # the key of their note in the store
VERSION = 1
SWITCHES = ("sound", "coach", "throw_for_house", "calibration_offered")


class Preferences(Value):
    sound: bool = True
    coach: bool = False
    throw_for_house: bool = False  # a person throws real dice for the house's seats
    calibration_offered: bool = False
    rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # house rules, by game

    def as_json(self) -> dict[str, Any]:
        rules = {game: dict(values) for game, values in self.rules.items()}
        return {"version": VERSION, "rules": rules} | {name: getattr(self, name) for name in SWITCHES}

    def over(self, stored: "Preferences") -> "Preferences":
        """What was stored, with whatever has been changed from the defaults while it could not be read."""
        defaults, mine = Preferences().as_json(), self.as_json()
        changed = {name: mine[name] for name in SWITCHES if mine[name] != defaults[name]}
        return read_preferences(stored.as_json() | changed | {"rules": {**stored.rules, **self.rules}})


def read_preferences(stored: object) -> Preferences:
    """Whatever cannot be understood keeps its default."""
    if not isinstance(stored, Mapping):
        return Preferences()
    switches: dict[str, Any] = {name: stored[name] for name in SWITCHES if isinstance(stored.get(name), bool)}
    rules = stored.get("rules")
    by_game = rules.items() if isinstance(rules, Mapping) else ()
    valid = {game: _valid_rules(game, values) for game, values in by_game}
    return Preferences(
        **switches, rules={game: values for game, values in valid.items() if values is not None}
    )


def _valid_rules(game: str, values: object) -> dict[str, str] | None:
    if game not in GAMES or not isinstance(values, Mapping):
        return None
    try:
        return GAMES[game].read_rules(values).changed
    except GameError:
        return None
