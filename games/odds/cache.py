"""Solutions kept on disk: those of the default rules in the package, and the others in a cache folder."""

import contextlib
import hashlib
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from games.engine.game import State
from games.odds.graph import Graph, Scope, explore

PRECOMPUTED = Path(__file__).with_name("precomputed")

Arrays = Mapping[str, np.ndarray]
T = TypeVar("T")


def graph_name(start: State) -> str:
    rules = start.rules.changed
    shaping = [rule.name for rule in start.game.house_rules if rule.name in rules and not rule.sets_length]
    return "_".join([start.game.id, str(len(start.players)), *(f"{name}-{rules[name]}" for name in shaping)])


def load_graph(start: State, scope: Scope, folder: Path | None) -> Graph:
    # A pub's own game may be edited at any time, which `_code_hash` would not notice.
    folder = folder if type(start.game).__module__.startswith("games.") else None
    return load_cached(
        graph_name(start), folder, lambda: explore(start, scope), lambda arrays: Graph(arrays, scope)
    )


def load_cached(
    name: str, folder: Path | None, make: Callable[[], dict[str, np.ndarray]], read: Callable[[Arrays], T]
) -> T:
    """A damaged or unwritable cache only costs the time to make it again."""
    if solution := _read(PRECOMPUTED / f"{name}.npz", read):
        return solution
    path = folder and folder / f"{name}.{_code_hash()}.npz"
    if path and (solution := _read(path, read)):
        return solution
    arrays = make()
    if path:
        with contextlib.suppress(OSError):
            save_arrays(path, arrays)
            for stale in set(path.parent.glob(f"{name}.*.npz")) - {path}:
                stale.unlink()
    return read(arrays)


def save_arrays(path: Path, arrays: dict[str, np.ndarray]) -> None:
    """Not atomically: a file that is cut short fails its CRC, and is made again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **arrays)  # type: ignore[arg-type]


def _read(path: Path, read: Callable[[Arrays], T]) -> T | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return read(arrays)
    except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None


@cache
def _code_hash() -> str:
    """Changes with the rules' code, so that an upgrade never reads an old solution."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
