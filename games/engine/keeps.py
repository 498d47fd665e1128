"""For games in which dice that score are set aside, and the rest may be thrown again."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import combinations

from games.engine.dice import Dice, spelled, without
from games.engine.moves import IllegalMove, Kind, Move, Option


def scoring_keeps(thrown: Dice, points_for: Callable[[Dice], int], full_set: int) -> tuple[Option, ...]:
    """Every keep that `points_for` does not refuse. After keeping all, the full set is thrown."""
    keeps = []
    for kept in {kept for size in range(len(thrown)) for kept in combinations(thrown, size + 1)}:
        with suppress(IllegalMove):
            keep = Option(Move("keep", kept), Kind.KEEP, f"Keep {spelled(kept)}", aside=kept)
            keeps.append(keep._replace(throws=len(thrown) - len(kept) or full_set, points=points_for(kept)))
    return best_first(keeps)


def best_first(keeps: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.aside), keep.aside)))


def best_of_each_size(keeps: Sequence[Option]) -> list[Option]:
    """Where only their points and their number matter, nobody wants the lower of two such keeps."""
    best = {len(keep.aside): keep for keep in reversed(best_first(keeps))}
    return [keep for keep in keeps if keep in best.values()]


def check_kept(thrown: Dice, kept: Dice) -> None:
    if not kept:
        raise IllegalMove("keep at least one scoring die")
    if without(thrown, kept) is None:
        raise IllegalMove(f"the throw was {spelled(thrown)}: it has no {spelled(kept)} to keep")
