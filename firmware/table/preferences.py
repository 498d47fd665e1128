"""What is set at the table and outlasts a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games import GAMES, GameError

VERSION = 1
SWITCHES = ("sound", "coach", "throw_for_house", "calibration_offered")


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    coach: bool = False
    throw_for_house: bool = False  # a person throws real dice for the house's seats
    calibration_offered: bool = False
    rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # house rules, by game

    def as_json(self) -> dict[str, Any]:
        rules = {game: dict(values) for game, values in self.rules.items()}
        return {"version": VERSION, "rules": rules} | {name: getattr(self, name) for name in SWITCHES}


def read_preferences(stored: object) -> Preferences:
    """Whatever cannot be understood keeps its default."""
    if not isinstance(stored, Mapping):
        return Preferences()
    switches: dict[str, Any] = {name: stored[name] for name in SWITCHES if isinstance(stored.get(name), bool)}
    rules = stored.get("rules")
    by_game = rules.items() if isinstance(rules, Mapping) else ()
    valid = {game: _valid_rules(game, values) for game, values in by_game}
    return Preferences(**switches, rules={game: values for game, values in valid.items() if values})


def _valid_rules(game: str, values: object) -> dict[str, str]:
    if game not in GAMES or not isinstance(values, Mapping):
        return {}
    try:
        return GAMES[game].read_rules(values).changed
    except GameError:
        return {}
