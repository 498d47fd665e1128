"""Odds for the games of ranked hands. A turn is played for the chance of coming through the round."""

from functools import cache
from math import comb
from pathlib import Path
from typing import cast

import numpy as np

from games.engine.dice import Dice, counted
from games.engine.game import State
from games.engine.hand_game import MOST_THROWS, End, HandGame, Round
from games.engine.moves import Option
from games.odds.base import Hint, Odds, Report, percent
from games.odds.graph import throws_of

TIE = 1e-12


class HandOdds(Odds):
    """A position is a hand with the keeps that it allows. Arrays by rank have the worst hand first."""

    def __init__(self, start: State[Round], folder: Path | None = None) -> None:
        super().__init__(start)
        self._game = game = cast(HandGame, start.game)
        self._hands = sorted(set(game.hands.values()))
        self._rows = {hand.rank: row for row, hand in enumerate(self._hands)}
        positions: dict[tuple[Dice, tuple[Dice, ...]], int] = {}
        keeps: list[Dice] = [()]
        throws = []
        for row, kept in enumerate(keeps):  # the list grows as it is walked
            for fresh, chance in throws_of(game.dice - len(kept)):
                dice = tuple(sorted(kept + fresh))
                allowed = tuple(keep.held for keep in game.keeps(dice, fresh, start.rules))
                if (dice, allowed) not in positions:
                    keeps += [each for each in allowed if each not in keeps]
                throws.append((row, positions.setdefault((dice, allowed), len(positions)), chance))
        self._keeps = {kept: row for row, kept in enumerate(keeps)}
        self._chances = np.zeros((len(keeps), len(positions)))  # of each position, after each keep
        for row, column, chance in throws:
            self._chances[row, column] += chance
        self._ranks = np.array([self._rows[game.hands[dice].rank] for dice, _ in positions])
        widest = max(len(allowed) for _, allowed in positions)
        self._allowed = np.array(
            [[self._keeps[kept] for kept in (allowed * widest)[:widest]] for _, allowed in positions]
        )
        self.endings = cache(self._endings)

    def _keep_worths(self, payoffs: np.ndarray) -> list[np.ndarray]:
        """The worth of each keep before each throw, if a hand made in `n` is worth `payoffs[n - 1][rank]`."""
        worths = [self._chances @ payoffs[-1][self._ranks]]
        for payoff in payoffs[-2::-1]:
            best = np.maximum(payoff[self._ranks], worths[0][self._allowed].max(axis=1))
            worths.insert(0, self._chances @ best)
        return worths

    def _endings(self, throws: int) -> np.ndarray:
        """By throws made and rank, the chance that a turn played for the highest mean rank ends so."""
        ranks = np.arange(len(self._hands), dtype=float)
        worths = self._keep_worths(np.tile(ranks, (throws, 1)))
        endings, reached = np.zeros((throws, len(ranks))), self._chances[0]
        for made, worth in enumerate(worths[1:]):
            best = self._allowed[np.arange(len(self._allowed)), worth[self._allowed].argmax(axis=1)]
            stops = self._ranks >= worth[best] - TIE
            endings[made] = np.bincount(self._ranks, reached * stops, len(ranks))
            reached = np.bincount(best, reached * ~stops, len(worth)) @ self._chances
        endings[-1] = np.bincount(self._ranks, reached, len(ranks))
        return endings

    def _coming_through(self, state: State[Round], made: int) -> np.ndarray:
        """By rank, the chance of coming through the round with a hand that is made in so many throws."""
        game, rivals, ranks = self._game, state.turn.rivals, np.arange(len(self._hands))
        later = len(state.turn.seats) - len(rivals) - 1
        endings = self.endings(game.throws_allowed(state) if rivals else made)
        wants_best = game.aim(state) is End.BEST
        # The end of the ranking is this hand's if each other hand is past it, or level and loses the tie.
        level = endings.sum(axis=0)
        past = level.cumsum() - level if wants_best else 1 - level.cumsum()
        earlier = np.array([self._rows[shown.hand.rank] for shown in rivals], int)[:, None]
        is_level, is_past = earlier == ranks, earlier < ranks if wants_best else earlier > ranks
        if game.has_throw_offs:
            tied = 1 + is_level.sum(axis=0)
            shares = [comb(later, n) * level**n * past ** (later - n) / (tied + n) for n in range(later + 1)]
            at_end = (is_past | is_level).all(axis=0) * np.sum(shares, axis=0)
        else:
            slower = np.array([shown.throws > made for shown in rivals], bool)[:, None]
            past = past + (endings[made - 1 :] if wants_best else endings[: made - 1]).sum(axis=0)
            at_end = (is_past | is_level & (slower == wants_best)).all(axis=0) * past**later
        return np.clip(at_end if wants_best else 1 - at_end, 0, 1)

    def hints(self, state: State[Round]) -> dict[Option, Hint]:
        turn, allowed = state.turn, self._game.throws_allowed(state)
        payoffs = np.array([self._coming_through(state, made) for made in range(turn.throws, allowed + 1)])
        stopping = payoffs[0][self._rows[self._game.hands[turn.dice].rank]]
        keeping = self._keep_worths(payoffs[1:])[0]
        hints = {}
        for option in state.options:
            chance = float(stopping if option.ends_turn else keeping[self._keeps[option.held]])
            hints[option] = Hint(chance, max(0.0, 1 - chance), f"safe {percent(chance)}")
        return hints

    def report(self) -> Report:
        columns = [self.endings(throws).sum(axis=0).tolist() for throws in range(1, MOST_THROWS + 1)]
        rows = list(zip(self._hands, *columns, strict=True))[::-1]
        lines = [
            "The chance of each hand, best first, in a turn that is played for the highest mean rank.",
            "",
            f"{'Hand':<12}" + "".join(f"{counted(n + 1, 'throw'):>10}" for n in range(MOST_THROWS)),
            *(f"{hand.name:<12}" + "".join(f"{each:>10.6f}" for each in chances) for hand, *chances in rows),
        ]
        return Report({"hands": [{"hand": hand.name, "chances": chances} for hand, *chances in rows]}, lines)
