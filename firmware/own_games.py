"""A pub's own games: Python files in a configuration folder, which no upgrade, restore or phone can write."""

import importlib.util
import inspect
import re
import stat
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from random import Random

import platformdirs

from games import FACES, GAMES, Game

SYSTEM_FOLDER = Path("/etc/dicetray/games")
TRIAL_MOVES = 100

loaded: list[Path] = []  # the program's other processes load the same
failures: dict[Path, str] = {}


def user_folder() -> Path:
    """Windows and macOS keep configuration in the data folder, so there it has a folder beside that."""
    config = platformdirs.user_config_path("dicetray")
    shared = config == platformdirs.user_data_path("dicetray")
    return config.with_name("dicetray-games") if shared else config / "games"


def load_own_games(data: Path) -> dict[Path, str]:
    """Adds them to `GAMES`. Returns why each file that was left out was."""
    failures.clear()
    for folder in (SYSTEM_FOLDER, user_folder()):
        for path in sorted(folder.glob("[!.]*.py")):
            if path.resolve().is_relative_to(data.resolve()):
                failures[path] = "a game may not be in the data folder"
            elif folder == SYSTEM_FOLDER and not all(map(_only_root_can_write, (folder, path))):
                failures[path] = "it and its folder must be writable by root alone"
            else:
                load_files([path])
    return failures


def load_files(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            if path not in loaded:
                GAMES.update(_games_in(path))
                loaded.append(path)
        except (Exception, SystemExit) as error:  # whatever is wrong with it, the other games go on
            lines = [
                frame.lineno
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename == str(path)
            ]
            failures[path] = f"{f'line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {error}"


def _only_root_can_write(path: Path) -> bool:
    try:
        status = path.stat()
    except OSError:
        return False
    return status.st_uid == 0 and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _games_in(path: Path) -> dict[str, Game]:
    # Under the same name in every process, so that its states can be pickled.
    name = "dicetray_own_" + re.sub(r"\W", "_", path.stem)
    if any(path.stem == other.stem for other in loaded):
        raise ValueError("a file of this name is loaded already")
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    kinds = (kind for _, kind in inspect.getmembers(module, inspect.isclass) if kind.__module__ == name)
    games = [kind() for kind in kinds if issubclass(kind, Game) and "id" in vars(kind)]
    if not games:
        raise ValueError("it has no subclass of Game with an id")
    for game in games:
        _try_out(game)
    return {game.id: game for game in games}


def _try_out(game: Game) -> None:
    """A slip is better found now than in the middle of a pub's evening."""
    if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", game.id):
        raise ValueError(f"the id {game.id!r} may have only a to z, digits and hyphens")
    if game.id in GAMES:
        raise ValueError(f"there is a game {game.id} already")
    if not all(isinstance(text, str) for text in (game.name, game.summary, *game.how_to_play)):
        raise ValueError("its name, summary and how_to_play must be text")
    state, rng = game.start(map(str, range(game.min_players))), Random(0)
    for _ in range(TRIAL_MOVES):
        if (option := state.usual) is not None:
            state = state.apply(
                option.with_dice(rng.choices(FACES, k=option.throws)) if option.needs_dice else option.move
            )
