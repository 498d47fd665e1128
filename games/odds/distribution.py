"""The chance of each score."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

NEGLIGIBLE = 1e-15
MOST_ROUNDS = 100  # in longer games only the mean and the deviation of the total are worked out


class Distribution(NamedTuple):
    lowest: int
    chances: np.ndarray  # of `lowest`, and of each score above it

    @classmethod
    def certain(cls, score: int) -> Distribution:
        return cls(score, np.ones(1))

    @property
    def scores(self) -> np.ndarray:
        return self.lowest + np.arange(len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.scores @ self.chances)

    @property
    def deviation(self) -> float:
        return float(np.sqrt((self.scores - self.mean) ** 2 @ self.chances))

    def plus(self, other: Distribution) -> Distribution:
        """The distribution of the sum of two independent scores."""
        chances = np.convolve(self.chances, other.chances)
        kept = np.flatnonzero(chances > NEGLIGIBLE)
        return Distribution(self.lowest + other.lowest + int(kept[0]), chances[kept[0] : kept[-1] + 1])

    def times(self, number: int) -> Distribution:
        if number <= 1:
            return self if number else Distribution.certain(0)
        return self.times(number // 2).plus(self.times(number - number // 2))

    def below(self, scores: np.ndarray | int) -> np.ndarray:
        """The chance of less than each of these scores."""
        running = np.concatenate([[0], np.cumsum(self.chances)])
        return running[np.clip(scores - self.lowest, 0, len(self.chances))]

    def percentile(self, percent: int) -> int:
        return self.lowest + int(np.searchsorted(np.cumsum(self.chances), percent / 100))

    def as_json(self) -> dict[str, object]:
        pairs = zip(self.scores.tolist(), self.chances.tolist(), strict=True)
        return {
            "mean": self.mean,
            "deviation": self.deviation,
            "percentiles": {str(percent): self.percentile(percent) for percent in (5, 25, 50, 75, 95)},
            "chances": {str(score): chance for score, chance in pairs if chance >= 5e-7},
        }

    def summary(self) -> str:
        return (
            f"mean {self.mean:.6f}, deviation {self.deviation:.6f}; "
            f"nine in ten score {self.percentile(5)} to {self.percentile(95)}"
        )

    def chart(self) -> list[str]:
        """A row for each score, or for each band of scores where there are many."""
        possible = self.scores[self.chances > NEGLIGIBLE].tolist()
        if len(possible) <= 32:
            bands = [(score, score) for score in possible]
        else:
            width = max(1, round((self.percentile(99) - self.lowest) / 16))
            bands = [(low, low + width - 1) for low in range(self.lowest, self.percentile(99) + 1, width)]
            bands[-1] = (bands[-1][0], possible[-1])
        chances = [float(self.below(high + 1) - self.below(low)) for low, high in bands]
        names = [str(low) if low == high else f"{low}-{high}" for low, high in bands]
        if len(possible) > 32:
            names[-1] = f"{bands[-1][0]}+"
        return [
            f"  {name:>7}  {chance:.6f}  {'#' * round(40 * chance / max(chances))}".rstrip()
            for name, chance in zip(names, chances, strict=True)
        ]
