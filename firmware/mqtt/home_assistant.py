"""The retained messages by which Home Assistant finds a tray, and makes a device of it."""

from collections.abc import Iterator
from importlib import metadata
from typing import Any

from firmware.mqtt import protocol

# Each sensor's name and icon, and what it takes from the game. Home Assistant reads "None" as unknown.
_OF_THE_GAME = {
    "game": ("Game", "dice-multiple", "game.game"),
    "status": ("Status", "play-pause", "game.status"),
    "turn": ("Turn", "account", "game.turn"),
    "last_throw": ("Last throw", "dice-5", "game.last_throw | join(' ')"),
    "tone": ("Tone", "lightbulb", "game.tone"),
    "winners": ("Winners", "trophy", "game.winners | join(', ')"),
}
_LONGEST_STATE = 255


def announcements(prefix: str, root: str, tray: str, table: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each topic with its message. They go by the tray's id, so a renamed table stays the same device."""
    sensors = {
        key: {
            "name": name,
            "icon": f"mdi:{icon}",
            "state_topic": f"{root}/{protocol.STATE}",
            "value_template": _of_the_game(f"((game and {value}) or 'None')[:{_LONGEST_STATE}]"),
        }
        for key, (name, icon, value) in _OF_THE_GAME.items()
    }
    sensors["game"] |= {
        "json_attributes_topic": f"{root}/{protocol.STATE}",
        "json_attributes_template": _of_the_game(
            "({'players': game.players, 'scores': game.scores} if game else {}) | tojson"
        ),
    }
    sensors["free_throw"] = {
        "name": "Throw outside a game",
        "icon": "mdi:dice-6",
        "state_topic": f"{root}/{protocol.THROW}",
        "value_template": "{{ value_json.total }}",
        "json_attributes_topic": f"{root}/{protocol.THROW}",
    }
    node = f"dicetray_{tray}"
    common = {
        "availability_topic": f"{root}/{protocol.STATUS}",
        "device": {"identifiers": [node], "name": table, "model": "Dice tray", "sw_version": _version()},
        "origin": {"name": "dicetray"},
    }
    for key, sensor in sensors.items():
        yield f"{prefix}/sensor/{node}/{key}/config", {"unique_id": f"{node}_{key}", **sensor, **common}


def _of_the_game(expression: str) -> str:
    return "{% set game = value_json.game %}{{ " + expression + " }}"


def _version() -> str:
    try:
        return metadata.version("dicetray")
    except metadata.PackageNotFoundError:
        return "unknown"
