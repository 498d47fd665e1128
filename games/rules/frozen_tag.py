"""Frozen Tag: Frozen, in which a clear throw can free dice instead of scoring."""

from collections.abc import Hashable
from typing import ClassVar

from games.engine.dice import Dice, spelled, without
from games.engine.game import State
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes
from games.rules.frozen import Frozen, Ice

FREED_BY = {2: 1, 5: 6}


def freed(frozen: Dice, thrown: Dice) -> Dice:
    """The frozen dice that this throw would free."""
    dice: Dice = ()
    for face, freer in FREED_BY.items():
        dice += (face,) * min(frozen.count(face), thrown.count(freer))
    return dice


class FrozenTag(Frozen):
    id = "frozen-tag"
    name = "Frozen Tag"
    summary = "Frozen, where 6s and 1s can free your dice"
    how_to_play = (
        "Throw the dice. Any 2 or 5 freezes: put it on the rail. That throw scores nothing.",
        "A throw with no 2 or 5 scores its sum, or can unfreeze instead: "
        "each 6 frees a frozen 5, and each 1 a frozen 2.",
        "Throw on until all five are frozen. The highest total wins.",
    )
    has_choices = True
    verbs: ClassVar = {"roll": Takes.DICE, "score": Takes.NOTHING, "unfreeze": Takes.NOTHING}

    def options(self, state: State[Ice]) -> tuple[Option, ...]:
        frozen, _, thrown = state.turn
        if not thrown:
            return super().options(state)
        free, points = freed(frozen, thrown), sum(thrown)
        score = Option(Move("score"), Kind.PLAY, f"Score {points}", throws=len(thrown), points=points)
        label = f"Unfreeze {'the ' * (len(free) == 1)}{spelled(free)}"
        unfreeze = Option(Move("unfreeze"), Kind.PLAY, label, returned=free, throws=len(thrown + free))
        # A die back in play is worth about two points.
        return (unfreeze, score) if points <= 2 * len(free) else (score, unfreeze)

    def play(self, state: State[Ice], move: Move) -> State[Ice]:
        frozen, points, thrown = state.turn
        if move.verb == "roll":
            if thrown:
                raise self.not_now(state, move)
            return super().play(state, move)
        if not thrown:
            raise IllegalMove(
                f"no {move.verb} now: the choice comes only with a throw that has no 2 or 5 "
                "and could free a frozen die"
            )
        if move.verb == "score":
            return self.score(state, move, thrown)
        free = freed(frozen, thrown)
        return state.moved(move, Ice(without(frozen, free) or (), points), f"Unfroze {spelled(free)}")

    def clear_throw(self, state: State[Ice], move: Move) -> State[Ice]:
        frozen, points, _ = state.turn
        if free := freed(frozen, move.values):
            text = f"Worth {sum(move.values)}, or frees {spelled(free)}"
            return state.moved(move, Ice(frozen, points, move.values), text)
        return super().clear_throw(state, move)

    def key(self, state: State[Ice]) -> Hashable:
        frozen, _, thrown = state.turn
        return tuple(sorted(frozen)), sum(thrown), freed(frozen, thrown)

    def prompt(self, state: State[Ice]) -> str:
        if state.turn.undecided:
            return f"Score {sum(state.turn.undecided)} or unfreeze"
        return super().prompt(state)
