import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware import cli, commands
from firmware.commands import COMMANDS, DEFAULT
from firmware.errors import UserError


@pytest.fixture
def command(monkeypatch):
    """Puts a function in the place of `dicetray games`."""

    def install(run):
        module = SimpleNamespace(__doc__="Help.", add_arguments=lambda parser: None, run=run)
        monkeypatch.setitem(sys.modules, "firmware.commands.games", module)

    return install


def raising(error):
    def run(args):
        raise error

    return run


@pytest.mark.parametrize(
    "words", [["--data", "x y", "games"], ["--data=x y", "games"], ["games", "--data", "x y"]]
)
def test_data_may_stand_before_or_after_the_command(command, words):
    command(lambda args: 7 if args.data == Path("x y") else 1)
    assert cli.main(words) == 7


def test_the_environment_names_the_default_data_folder(command, monkeypatch):
    monkeypatch.setenv("DICETRAY_DATA", "/srv/tray")
    command(lambda args: 7 if args.data == Path("/srv/tray") else 1)
    assert cli.main(["games"]) == 7


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (UserError("No dice.\nBuy some."), 1, "dicetray: No dice. Buy some.\n"),
        (PermissionError(13, "Permission denied", "a.dice"), 1, "dicetray: a.dice: Permission denied\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_failure_is_one_line_at_most(command, capsys, error, status, said):
    command(raising(error))
    assert cli.main(["games"]) == status
    assert capsys.readouterr().err == said


@pytest.mark.parametrize(
    ("words", "advice"),
    [(["reed"], "Did you mean 'read'?"), (["xyzzy"], "play, games"), (["games", "-z"], "--help")],
)
def test_a_mistyped_command_line_gets_one_line_with_advice(command, capsys, words, advice):
    command(lambda args: 0)
    with pytest.raises(SystemExit, match="2"):
        cli.main(words)
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line


def test_every_module_is_a_listed_command():
    paths = Path(commands.__file__).parent.glob("*.py")
    modules = {path.stem for path in paths if "def add_arguments(" in path.read_text(encoding="utf-8")}
    assert modules == {*COMMANDS, DEFAULT}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: dicetray {name}")


def test_the_main_help_lists_every_command(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--help"])
    said = capsys.readouterr().out
    assert all(f"\n  {name} " in said for name in COMMANDS)


@pytest.mark.slow
def test_a_closed_pipe_gives_no_traceback():
    with subprocess.Popen(
        [sys.executable, "-m", "firmware", "odds", "--help"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() in (0, cli.BROKEN_PIPE)


@pytest.mark.slow
def test_numpy_is_held_to_one_thread_before_it_is_loaded(tmp_path):
    """More make the solver ten times slower on a busy processor."""
    program = (
        "import os, sys, firmware.cli; early = 'numpy' in sys.modules; firmware.cli.main()\n"
        "print(early, os.environ['OPENBLAS_NUM_THREADS'])"
    )
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    words = [sys.executable, "-c", program, "odds", "cargo", "--data", tmp_path]
    assert subprocess.check_output(words, env=environment, text=True).splitlines()[-1] == "False 1"
