"""Puts a backup in the place of the games, settings and calibration.

The backup is checked first, and what it replaces is kept as another backup.
The tray may be running: it keeps the game that is on the table, and stays on
any venue board or broker.

example:
  dicetray restore snug.zip
"""

import argparse
from datetime import datetime
from pathlib import Path

from firmware.commands.backup import contents
from firmware.store.restore import restore_backup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that `dicetray backup` wrote")


def run(args: argparse.Namespace) -> int:
    restored = restore_backup(args.data, args.file)
    made = datetime.fromtimestamp(restored.backup.made)
    print(f"Restored {contents(restored.backup)}, as of {made:%Y-%m-%d %H:%M}.")
    print(f"To undo this, restore {restored.replaced}")
    if restored.kept_board:
        print("The tray stays on its board: its [venue] and [mqtt] settings are kept, not the backup's.")
    if restored.backup.files:
        print("A running tray takes up the settings and the calibration when it next starts.")
    return 0
