"""The shipped networks on one thread in OpenCV and in ONNX Runtime, with 32-bit and 8-bit weights.

Times the networks alone, and then whole readings of labelled photos. Needs `pip install onnx onnxruntime`.
"""

import argparse
import itertools
import statistics
import tempfile
import time
import timeit
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from onnxruntime import quantization

from benchmarks.labelled import add_sources, labelled
from benchmarks.rendered_throws import rendered_throws
from benchmarks.vision_speed import thrown
from vision.arrays import Array
from vision.classifier import PATCH_EDGE, PATCH_SIDE, classifier_input
from vision.detector import WORKING_EDGE, detector_input
from vision.network import MODEL_FOLDER, Network
from vision.pictures import load_reduced
from vision.pyramid import Pyramid, patch_axes
from vision.reader import ENOUGH_PIXELS, Reader

_ENGINES = "OpenCV", "ONNX Runtime", "ONNX Runtime in 8 bits"


def _feed(pictures: Array) -> dict[str, Array]:
    return {"pictures": np.ascontiguousarray(pictures.transpose(0, 3, 1, 2))}


class _Peer(Network):
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(path, options)

    def __call__(self, pictures: Array) -> Array:
        return self._session.run(None, _feed(pictures))[0]


class _Recorder(Network, quantization.CalibrationDataReader):
    """Keeps what it is shown, from which the ranges of the 8-bit numbers are set."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._shown: list[Array] = []

    def __call__(self, pictures: Array) -> Array:
        self._shown.append(pictures)
        return super().__call__(pictures)

    def get_next(self) -> dict[str, Array] | None:
        return _feed(self._shown.pop()) if self._shown else None


def reader_on(engine: type[Network], folder: Path) -> Reader:
    reader = Reader()
    for name in (path.stem for path in folder.glob("*.onnx")):
        getattr(reader, name).network = engine(folder / f"{name}.onnx")
    return reader


def in_eight_bits() -> Reader:
    recording = reader_on(_Recorder, MODEL_FOLDER)
    for picture, size, _ in itertools.islice(rendered_throws(seed=0), 25):
        recording.read(picture, size)
    with tempfile.TemporaryDirectory() as folder:
        for path in MODEL_FOLDER.glob("*.onnx"):
            quantization.quantize_static(
                path,
                Path(folder) / path.name,
                getattr(recording, path.stem).network,
                per_channel=True,
                reduce_range=True,  # or sums overflow on processors without dot-product instructions
                activation_type=quantization.QuantType.QUInt8,
            )
        return reader_on(_Peer, Path(folder))


def compare(job: str, runs: Sequence[partial[object]]) -> None:
    rounds = [[timeit.timeit(run, timer=time.process_time, number=1) for run in runs] for _ in range(60)]
    ours, full, eight = map(statistics.median, zip(*rounds, strict=True))
    shares = f"{full / ours:.2f} of that, and {eight / ours:.2f} in 8 bits"
    print(f"{job:24}OpenCV {1000 * ours:5.2f} ms; ONNX Runtime {shares}")


def compare_in_tray(readers: Sequence[Reader], count: int) -> None:
    tray, picture = thrown(count)
    pyramid, size, box = Pyramid(picture), tray.dice[0].size, tray.layout.bounds(picture.shape[1])
    whole = detector_input(pyramid.shrunk(size / WORKING_EDGE))[None]
    axes = patch_axes(size / PATCH_EDGE)
    patches = np.array([classifier_input(pyramid.patch(die.x, die.y, axes, PATCH_SIDE)) for die in tray.dice])
    compare("the detector alone", [partial(reader.cascade.detector.network, whole) for reader in readers])
    compare(
        f"{count} faces alone", [partial(reader.cascade.classifier.network, patches) for reader in readers]
    )
    compare(f"reading {count} dice", [partial(reader.read, picture, size, box) for reader in readers])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    sources = parser.parse_args().sources
    cv2.setNumThreads(1)
    readers = [Reader(), reader_on(_Peer, MODEL_FOLDER), in_eight_bits()]
    for count in (5, 25):
        compare_in_tray(readers, count)
    tallies = [Counter[str]() for _ in readers]
    for path, label in labelled(sources):
        photo, shrunk = load_reduced(path, ENOUGH_PIXELS)
        for reader, tally in zip(readers, tallies, strict=True):
            start, reading = time.process_time(), reader.read(photo, shrunk=shrunk)
            tally["ms"] += round(1000 * (time.process_time() - start))
            exact = sorted(die.value for die in reading.dice) == sorted(label["dice"])
            tally.update(photos=1, exact=+exact, sure=+reading.sure, sure_but_wrong=+(reading.sure > exact))
    for engine, tally in zip(_ENGINES, tallies, strict=True):
        print(f"{engine:24}{dict(tally)}")


if __name__ == "__main__":
    main()
