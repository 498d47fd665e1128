"""Running one of the shipped networks with ONNX Runtime, which takes half the time of OpenCV."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.arrays import Array

# Without this it stores an identifier and reports to its makers, from the moment that it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

MODEL_FOLDER = Path(__file__).with_name("model")


def log_levels(levels: Any, log: Callable[[Any], Any]) -> Any:
    """On this scale a change of light is an offset, which a convolution can ignore. Takes tensors too."""
    return (log(levels + 12.0) - 4.4) * 1.6


LOG_LEVELS: Array = log_levels(np.arange(256), np.log).astype(np.float32)


class Network:
    """It uses as many threads as OpenCV is set to when it is made."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cv2.getNumThreads()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the display needs a core
        options.enable_mem_pattern = False  # it would keep a plan for each size of picture
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options)
        self.runs = 0

    def __call__(self, pictures: Array) -> Array:
        """Takes float32 pictures as (count, height, width, 3)."""
        return self.planar(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))

    def planar(self, pictures: Array) -> Array:
        """Takes them as (count, channels, height, width)."""
        self.runs += 1
        return self._session.run(None, {"pictures": pictures})[0]
