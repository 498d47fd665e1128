"""The `dicetray` command: picks a module of `firmware.commands`, runs it, and words its failures."""

import argparse
import difflib
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import platformdirs

from firmware.commands import COMMANDS, DEFAULT, WITHOUT_DATA
from firmware.errors import UserError
from firmware.own_games import load_own_games
from games import GameError
from hardware.camera_source import without_addresses
from hardware.errors import HardwareError

PROGRAM = "dicetray"

# As a shell reports a process that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    # NumPy's matrices are small here, and on a busy processor more threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end the command.
        errors = "backslashreplace" if sys.stdout.errors == "strict" else None
        sys.stdout.reconfigure(errors=errors, line_buffering=True)  # a pipe too gets each throw as it lands
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except (UserError, GameError, HardwareError) as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str) -> int:
    print(f"{PROGRAM}: {' '.join(message.splitlines())}", file=sys.stderr)
    return 1


def _run(words: list[str]) -> int:
    name = _take_command(words)
    module = importlib.import_module(f"firmware.commands.{name}")
    parser = _parser(name, module.__doc__)
    module.add_arguments(parser)
    stores = name not in WITHOUT_DATA
    parser.add_argument(
        "--data",
        metavar="DIR",
        type=lambda text: Path(text).expanduser(),
        default=os.environ.get("DICETRAY_DATA") or platformdirs.user_data_dir(PROGRAM),
        help="where games and settings are kept (default: %(default)s)" if stores else argparse.SUPPRESS,
    )
    args = parser.parse_args(words)
    for path, reason in load_own_games(args.data).items():
        print(f"{PROGRAM}: the game in {path} is left out: {reason}", file=sys.stderr)
    if stores:
        from firmware.store.restore import settle_killed_restore  # the other commands start sooner without

        settle_killed_restore(args.data)
    return int(module.run(args))


def _take_command(words: list[str]) -> str:
    """Removes the command's name from `words`. Only --data may stand before it."""
    at = 0
    while at < len(words) and words[at].partition("=")[0] == "--data":
        at += 1 if "=" in words[at] else 2
    if at >= len(words) or words[at].startswith("-"):
        return DEFAULT
    name = words.pop(at)
    if name not in COMMANDS:
        nearest = difflib.get_close_matches(name.lower(), COMMANDS, n=1)
        advice = f"Did you mean '{nearest[0]}'?" if nearest else f"The commands are {', '.join(COMMANDS)}."
        _Parser(prog=PROGRAM).exit(
            2, f"{PROGRAM}: there is no command {without_addresses(repr(name))}. {advice}\n"
        )
    return name


def _parser(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog=PROGRAM if name == DEFAULT else f"{PROGRAM} {name}",
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name == DEFAULT:
        parser.usage = f"{PROGRAM} [options]\n       {PROGRAM} COMMAND [options]"
        listed = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
        parser.epilog = f"commands:\n{listed}\n\n'{PROGRAM} COMMAND --help' tells more of each."
        parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the version and exit")
    return parser


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {without_addresses(message)}. See '{self.prog} --help'.\n")


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import, and seldom wanted

        print(PROGRAM, version(PROGRAM))
        parser.exit()
