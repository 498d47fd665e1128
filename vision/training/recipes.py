"""What is trained for the reader and for the tracker, and in what order."""

import itertools
import shutil
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

import cv2
import torch
from tqdm import tqdm

from vision.detector import Detector
from vision.training import networks
from vision.training.arrival_examples import series_of
from vision.training.arrival_fit import fit_arrival
from vision.training.batches import Sample, classifier_examples, detector_examples
from vision.training.dataset import HELD_OUT, Dataset
from vision.training.fit import Task, fit
from vision.training.motion_examples import motion_examples
from vision.training.videos import Video
from vision.training.weights import export


class _Run:
    def __init__(self, name: str, args: Namespace) -> None:
        self._args, self._log = args, args.work / f"{name}.log"
        args.out.mkdir(parents=True, exist_ok=True)
        cv2.setNumThreads(1)
        torch.set_num_threads(max(args.cores - 1, 1))  # another process cuts the batches
        torch.manual_seed(args.seed)

    def log(self, line: str) -> None:
        tqdm.write(line)
        with self._log.open("a") as file:
            print(line, file=file)

    def train(self, task: Task, steps: int) -> None:
        if not steps:  # the networks that are there are kept
            return
        fit(task, steps, self._args.work, self.log)
        example = torch.from_numpy(task.dataset.held_out[0][0][:1])
        for name, network in task.networks.items():
            export(network, example, self._args.out / f"{name}.onnx")

    def finish(self) -> None:
        shutil.copy(self._log, self._args.out)


def train_reader(samples: Sequence[Sample], args: Namespace) -> None:
    """The classifiers learn what is no die from the detector's mistakes, so it comes first."""
    run = _Run("reader", args)
    run.log(f"seed {args.seed}, {len(samples)} pictures")
    dataset = Dataset(detector_examples, samples, 32, args.seed)
    run.train(
        Task({"detector": networks.detector_network()}, networks.detector_loss, dataset), args.detector_steps
    )
    dataset = Dataset(partial(classifier_examples, Detector(args.out)), samples, 128, args.seed)
    pair = {
        "classifier": networks.classifier_network(),
        "fast_classifier": networks.fast_classifier_network(),
    }
    run.train(Task(pair, networks.classifier_loss, dataset), args.classifier_steps)
    run.finish()


def train_tracker(videos: Sequence[Video], args: Namespace) -> None:
    """The arrival model learns from the motion network's own maps, mistakes and all."""
    run = _Run("tracker", args)
    run.log(f"seed {args.seed}, {len(videos)} videos")
    dataset = Dataset(motion_examples, videos, 32, args.seed)
    run.train(Task({"motion": networks.MotionNetwork()}, networks.motion_loss, dataset), args.motion_steps)
    series = series_of(videos, args.out / "motion.onnx", args.seed, args.cores)
    held_out, examples = (list(itertools.chain(*part)) for part in (series[:HELD_OUT], series[HELD_OUT:]))
    fit_arrival(examples, held_out, args.arrival_steps, args.seed, args.out / "arrival.npz", run.log)
    run.finish()
