"""Simulated sets of dice, put to the fairness test after every single die."""

import numpy as np

from games.fairness import is_suspect


def limits(most: int) -> tuple[np.ndarray, np.ndarray]:
    """For each number of dice from 1, the fewest and the most of one face that pass the test."""
    low, high, lows, highs = 0, 0, [], []
    for dice in range(1, most + 1):
        while is_suspect(low, dice):
            low += 1
        while high < dice and not is_suspect(high + 1, dice):
            high += 1
        lows.append(low)
        highs.append(high)
    return np.array(lows), np.array(highs)


def accused(sets: int, dice: int, share_of_six: float, seed: int = 1) -> float:
    """The share of simulated sets that the test accuses at any time within so many dice."""
    rng = np.random.default_rng(seed)
    lows, highs = limits(dice)
    chances = [(1 - share_of_six) / 5] * 5 + [share_of_six]
    caught = 0
    for _ in range(sets):
        counts = (rng.choice(6, dice, p=chances) == np.arange(6)[:, None]).cumsum(axis=1)
        caught += bool(((counts < lows) | (counts > highs)).any())
    return caught / sets
