"""One module a command, each with `add_arguments(parser)` and `run(args) -> int`.

A module's docstring is its --help. `args.data` is always set, to a folder that may not exist yet.
The list is kept here so that starting one command imports no other.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Subcommand:
    summary: str
    stores: bool = False  # whether its --help offers --data


DEFAULT = "kiosk"

COMMANDS = {
    "play": Subcommand("go straight into a game", stores=True),
    "games": Subcommand("list stored games and export them as records", stores=True),
    "replay": Subcommand("check game records and print their score sheets"),
    "read": Subcommand("read the dice in photos"),
    "watch": Subcommand("list the throws in videos"),
    "odds": Subcommand("work out a game's exact odds", stores=True),
    "fairness": Subcommand("test whether the dice are fair", stores=True),
    "records": Subcommand("show or export the house records", stores=True),
    "players": Subcommand("list, add, rename, merge and remove players", stores=True),
    "venue": Subcommand("show every table in the house on one page", stores=True),
    "backup": Subcommand("save the games, settings and calibration in one file", stores=True),
    "restore": Subcommand("put a backup in their place", stores=True),
    "report": Subcommand("bundle what a bug report needs, without names or passwords", stores=True),
    "pin": Subcommand("set the owner's PIN", stores=True),
    "doctor": Subcommand("test each part of a new tray", stores=True),
    "calibrate": Subcommand("find felt and rail, and lock focus and exposure", stores=True),
}
