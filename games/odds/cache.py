"""Graphs kept on disk: those of the default rules in the package, and the others in a cache folder."""

import contextlib
import hashlib
import os
import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np

from games.engine.state import State
from games.odds.graph import Graph, Scope, explore

SHIPPED = Path(__file__).with_name("tables")


def table_name(start: State) -> str:
    rules = start.rules.changed
    shaping = [rule.name for rule in start.game.house_rules if rule.name in rules and not rule.sets_length]
    return "_".join([start.game.id, str(len(start.players)), *(f"{name}-{rules[name]}" for name in shaping)])


def load_graph(start: State, scope: Scope, folder: Path | None) -> Graph:
    """A damaged or unwritable cache only costs the time to explore again."""
    name = table_name(start)
    if graph := _read(SHIPPED / f"{name}.npz", scope):
        return graph
    path = folder and folder / f"{name}.{_code_mark()}.npz"
    if path and (graph := _read(path, scope)):
        return graph
    arrays = explore(start, scope)
    if path:
        with contextlib.suppress(OSError):
            write_table(path, arrays)
            for stale in set(path.parent.glob(f"{name}.*.npz")) - {path}:
                stale.unlink()
    return Graph(arrays, scope)


def write_table(path: Path, arrays: dict[str, np.ndarray]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _read(path: Path, scope: Scope) -> Graph | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return Graph(arrays, scope)
    except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None


@cache
def _code_mark() -> str:
    """Changes with the rules' code, so that an upgrade never reads an old table."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
