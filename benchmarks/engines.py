"""The shipped networks on one thread, in ONNX Runtime and in OpenCV's own engine."""

from functools import partial

import cv2
import numpy as np

from benchmarks.vision_speed import compare
from vision.arrays import Array
from vision.network import MODEL_FOLDER, Network

# As in a tray with five dice.
_INPUTS = {
    "motion": (1, 9, 128, 224),
    "detector": (1, 3, 160, 288),
    "fast_classifier": (5, 3, 48, 48),
    "classifier": (6, 3, 48, 48),
}


def _in_opencv(network: cv2.dnn.Net, pictures: Array) -> Array:
    network.setInput(pictures)
    return network.forward()


def main() -> None:
    cv2.setNumThreads(1)
    for name, shape in _INPUTS.items():
        path, pictures = MODEL_FOLDER / f"{name}.onnx", np.random.default_rng(0).random(shape, np.float32)
        peer = partial(_in_opencv, cv2.dnn.readNetFromONNX(str(path)), pictures)
        compare(name, partial(Network(path).planar, pictures), peer, "0.67")


if __name__ == "__main__":
    main()
