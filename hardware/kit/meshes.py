"""Compares STL files as solids, since OpenSCAD writes the same one differently from run to run."""

from pathlib import Path

import trimesh
from scipy.spatial import KDTree

TOLERANCE = 0.01  # millimetres


def is_same_solid(one: Path, other: Path) -> bool:
    if not (one.exists() and other.exists()):
        return False
    first, second = trimesh.load_mesh(one), trimesh.load_mesh(other)
    if first.is_empty or second.is_empty:
        return False
    pairs = (first, second), (second, first)
    apart = max(KDTree(ours.vertices).query(theirs.vertices)[0].max() for ours, theirs in pairs)
    return bool(apart < TOLERANCE and abs(first.volume - second.volume) < TOLERANCE * first.area / 10)
