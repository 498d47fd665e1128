"""Changes of colour that a network should take no notice of."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array


def colour_mix(rng: Generator) -> Array:
    """A matrix for `cv2.transform`: another white balance, other colours altogether, or grey."""
    mix, kind = np.diag(np.exp(rng.normal(0, 0.07, 3) + rng.normal(0, 0.12))), rng.random()
    if kind < 0.25:
        return mix[rng.permutation(3)]
    if kind < 0.32:
        return np.tile([0.114, 0.587, 0.299], (3, 1))
    vivid = rng.uniform(1, 1.7) if kind < 0.55 else 1  # as a phone makes them
    return mix @ (vivid * np.eye(3) + (1 - vivid) / 3)
