"""Saves the games, settings and calibration in one file, and checks it.

The tray may be running. The file holds the players' names and any password
in the settings, so keep it to yourself. `dicetray restore` puts it back.

example:
  dicetray backup snug.zip
"""

import argparse
import os
from pathlib import Path

from firmware.errors import UserError
from firmware.store.backup import write_backup
from firmware.store.backup_file import Backup
from games import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")


def run(args: argparse.Namespace) -> int:
    if not os.path.lexists(args.data):
        raise UserError(f"There is nothing to back up in {args.data}. Name the tray's folder with --data.")
    print(f"Saved {contents(write_backup(args.data, args.file))} in {args.file}")
    return 0


def contents(backup: Backup) -> str:
    entries = dict.fromkeys(name.split("/")[0].split(".")[0] for name in backup.files)
    return ", ".join([counted(backup.games, "game"), *entries])
