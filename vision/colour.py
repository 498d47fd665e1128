"""Whether two colours can be those of one set of dice."""

import numpy as np

from vision.arrays import Array


def alike_in_colour(first: Array, second: Array) -> bool:
    """Whether they can be one plastic, in the light and in the shade."""
    ratios = np.log((first + 20.0) / (second + 20.0)).tolist()
    return max(ratios) - min(ratios) < 0.45 and abs(sum(ratios) / len(ratios)) < 0.7
