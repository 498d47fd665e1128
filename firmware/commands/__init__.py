"""One module a command, each with `add_arguments(parser)` and `run(args) -> int`.

A module's docstring is its --help. `args.data` is always set, to a folder that may not exist yet.
The list is kept here so that starting one command imports no other.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    summary: str
    stores: bool = False  # whether its --help offers --data


DEFAULT = "kiosk"

COMMANDS = {
    "play": Command("go straight into a game", stores=True),
    "games": Command("list stored games and export them as records", stores=True),
    "replay": Command("check game records and print their score sheets"),
    "read": Command("read the dice in photos"),
    "watch": Command("list the throws in videos"),
    "odds": Command("work out a game's exact odds", stores=True),
    "fairness": Command("test whether the dice are fair", stores=True),
    "records": Command("show or export the house records", stores=True),
    "players": Command("list, add, rename, merge and remove players", stores=True),
    "venue": Command("show every table in the house on one page", stores=True),
    "backup": Command("save the games, settings and calibration in one file", stores=True),
    "restore": Command("put a backup in their place", stores=True),
    "report": Command("bundle what a bug report needs, without names or passwords", stores=True),
    "doctor": Command("test each part of a new tray", stores=True),
    "calibrate": Command("find felt and rail, and lock focus and exposure", stores=True),
}
