"""Pairs a phone as the camera or a tablet as the console, or unpairs it.

It prints a QR code to scan. Whoever has the terminal is the owner, so no PIN is
asked for. The tray may be running, and a device stays paired when it restarts.
A new phone takes the place of the old one, and a fifth tablet that of the first.

examples:
  dicetray pair tablet
  dicetray pair tablet --forget
"""

import argparse
import sys

from firmware.devices.invitations import check_wanted, invite
from firmware.store.pairings import ROLES, Pairings
from firmware.store.settings_file import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("device", choices=ROLES, help="a phone is the camera, and a tablet the console")
    parser.add_argument("--forget", action="store_true", help="unpair every device of that kind")


def run(args: argparse.Namespace) -> int:
    role, pairings = ROLES[args.device], Pairings(args.data)
    if args.forget:
        paired = pairings.count(role)
        pairings.unpair(role)
        print(
            f"Unpaired {paired} {role.device}{'s' * (paired > 1)}."
            if paired
            else f"No {role.device} was paired."
        )
    else:
        settings = load_settings(args.data)
        check_wanted(settings, role)
        invite(args.data, settings, role).write_to(sys.stdout)
    return 0
