"""The shipped networks on one thread in OpenCV and in ONNX Runtime, with 32-bit and 8-bit weights.

Needs `pip install onnx onnxruntime`.
"""

import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from onnxruntime import quantization

from benchmarks.vision_speed import thrown
from vision.arrays import Array
from vision.faces import PATCH_EDGE, PATCH_SIDE, face_input
from vision.finder import WORKING_EDGE, finder_input
from vision.network import MODEL_FOLDER, Network
from vision.pyramid import Pyramid, patch_axes


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, feed: dict[str, Array]) -> None:
        self._feeds = iter([feed])

    def get_next(self) -> dict[str, Array] | None:
        return next(self._feeds, None)


def in_onnx_runtime(path: Path, feed: dict[str, Array]) -> Callable[[], object]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return partial(onnxruntime.InferenceSession(path, options).run, None, feed)


def compare(job: str, path: Path, pictures: Array) -> None:
    feed = {"pictures": np.ascontiguousarray(pictures.transpose(0, 3, 1, 2))}
    with tempfile.TemporaryDirectory() as folder:
        small = Path(folder) / path.name
        quantization.quantize_static(
            path, small, _Calibration(feed), per_channel=True, activation_type=quantization.QuantType.QUInt8
        )
        runs = [partial(Network(path), pictures), in_onnx_runtime(path, feed), in_onnx_runtime(small, feed)]
    rounds = [[timeit.timeit(run, timer=time.process_time, number=1) for run in runs] for _ in range(60)]
    ours, full, eight = map(statistics.median, zip(*rounds, strict=True))
    shares = f"{full / ours:.2f} of that, and {eight / ours:.2f} in 8 bits"
    print(f"{job:16}OpenCV {1000 * ours:5.2f} ms; ONNX Runtime {shares}")


def main() -> None:
    cv2.setNumThreads(1)
    tray, picture = thrown(25)
    pyramid, size = Pyramid(picture), tray.dice[0].size
    compare(
        "finder, a tray",
        MODEL_FOLDER / "finder.onnx",
        finder_input(pyramid.shrunk(size / WORKING_EDGE))[None],
    )
    patches = [pyramid.patch(die.x, die.y, patch_axes(size / PATCH_EDGE), PATCH_SIDE) for die in tray.dice]
    for count in (5, 25):
        compare(
            f"{count} faces", MODEL_FOLDER / "faces.onnx", np.array(list(map(face_input, patches[:count])))
        )


if __name__ == "__main__":
    main()
