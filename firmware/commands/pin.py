"""Sets the PIN that guards the owner's menu and the owner's page.

Whoever has the terminal is the owner, so the old PIN is not asked for. Type
4 to 8 digits, or nothing to have one made up and printed. The tray may be
running. Away from a terminal, the PIN is read from the input.

example:
  dicetray pin
"""

import argparse
import getpass
import secrets
import sys

from firmware.admin.pin import Pin, check_form
from firmware.errors import FormError

MADE_UP_DIGITS = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--if-unset", action="store_true", help="keep the PIN if there is one")


def run(args: argparse.Namespace) -> int:
    args.data.mkdir(parents=True, exist_ok=True)
    pin = Pin(args.data)
    if args.if_unset and pin.digits:
        print("The PIN is as it was.")
    elif not sys.stdin.isatty():
        _set(pin, sys.stdin.readline().strip())
    else:
        while not _set_from_terminal(pin):
            pass
    return 0


def _set_from_terminal(pin: Pin) -> bool:
    try:
        typed = getpass.getpass("The owner's PIN, 4 to 8 digits (or Enter to have one made up): ").strip()
        if typed:
            check_form(typed)
            if getpass.getpass("The same again: ").strip() != typed:
                raise FormError("The two PINs differ.")
    except EOFError:
        typed = ""
    except FormError as refusal:
        print(refusal, file=sys.stderr)
        return False
    _set(pin, typed)
    return True


def _set(pin: Pin, typed: str) -> None:
    chosen = typed or f"{secrets.randbelow(10**MADE_UP_DIGITS):0{MADE_UP_DIGITS}}"
    pin.set(chosen)
    print("The PIN is set." if typed else f"The owner's PIN is {chosen}. Write it down.")
