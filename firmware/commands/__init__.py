"""One module a command, each with `add_arguments(parser)` and `run(args) -> int`.

A module's docstring is its --help. `args.data` is always set, to a folder that may not exist yet.
The list is kept here so that starting one command imports no other.
"""

from dataclasses import dataclass

DEFAULT = "kiosk"

COMMANDS = {
    "play": "go straight into a game",
    "games": "list stored games and export them as records",
    "replay": "check game records and print their score sheets",
    "read": "read the dice in photos",
    "watch": "list the throws in videos, or live from a camera",
    "odds": "work out a game's exact odds",
    "fairness": "test whether the dice are fair",
    "records": "show or export the house records",
    "league": "show or export a dice night and its season",
    "players": "list, add, rename, merge and remove players",
    "venue": "show every table in the house on one page",
    "backup": "save the games, settings and calibration in one file",
    "restore": "put a backup in their place",
    "report": "bundle what a bug report needs, without names or passwords",
    "pin": "set the owner's PIN",
    "pair": "pair a phone as the camera or a tablet as the console, or unpair it",
    "sample": "record a minute of your own throws, to send to the makers",
    "doctor": "test each part of a new tray",
    "calibrate": "find felt and rail, and lock focus and exposure",
}

WITHOUT_DATA = ("replay", "read", "watch")  # their --help does not offer --data
