"""Running one of the shipped networks with OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array

MODEL_FOLDER = Path(__file__).with_name("model")
# On a log scale a change of light is an offset, which a convolution can ignore.
LOG_LEVELS = ((np.log(np.arange(256) + 12.0) - 4.4) * 1.6).astype(np.float32)


class Network:
    """Not for two threads at once."""

    def __init__(self, path: Path) -> None:
        # From memory, because OpenCV cannot open every path that Python can.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        self.runs = 0

    def __call__(self, pictures: Array) -> Array:
        """Takes float32 pictures as (count, height, width, 3)."""
        return self.planar(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))

    def planar(self, pictures: Array) -> Array:
        """Takes them as (count, channels, height, width)."""
        self.runs += 1
        self._net.setInput(pictures)
        return self._net.forward()
