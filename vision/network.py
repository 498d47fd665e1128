"""Running one of the shipped networks with OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array

MODEL_FOLDER = Path(__file__).with_name("model")


class Network:
    """Not for two threads at once."""

    def __init__(self, path: Path) -> None:
        # From memory, because OpenCV cannot open every path that Python can.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        self.runs = 0

    def __call__(self, pictures: Array) -> Array:
        """Takes float32 pictures as (count, height, width, 3)."""
        self.runs += 1
        self._net.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return self._net.forward()
