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
from vision.training.batches import classifier_examples, detector_examples
from vision.training.confidence_fit import examples_of, fit_confidence, looks_at
from vision.training.dataset import HELD_OUT, Dataset
from vision.training.fit import Task, average, fit
from vision.training.motion_examples import motion_examples
from vision.training.samples import Sample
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
        self._export(task)

    def fine_tune(self, task: Task, done: int, more: int) -> None:
        if more:
            fit(task, done + more, self._args.work, self.log)
            average(task, done, done + more, self._args.work)
            self._export(task)

    def _export(self, task: Task) -> None:
        example = torch.from_numpy(task.dataset.held_out[0][0][:1])
        for name, network in task.networks.items():
            export(network, example, self._args.out / f"{name}.onnx")

    def finish(self) -> None:
        shutil.copy(self._log, self._args.out)


def train_reader(
    plain: Sequence[Sample], hard: Sequence[Sample], unseen: Sequence[Sample], args: Namespace
) -> None:
    """The classifiers learn what is no die from the detector's mistakes, so it comes first."""
    run = _Run("reader", args)
    run.log(f"seed {args.seed}, {len(plain)} plain and {len(hard)} hard pictures")
    detector_steps, classifier_steps = args.detector_steps, args.classifier_steps
    run.train(_detector_task(plain, args), detector_steps[0])
    run.train(_classifier_task(plain, args), classifier_steps[0])
    run.fine_tune(_classifier_task(hard, args), *classifier_steps)
    run.train(_detector_task(hard, args), sum(detector_steps))
    torch.manual_seed(args.seed)
    examples = examples_of(looks_at(unseen, args.out, args.seed, args.cores))
    fit_confidence(*examples, args.out / "confidence.npz", run.log)
    run.finish()


def _detector_task(samples: Sequence[Sample], args: Namespace) -> Task:
    dataset = Dataset(detector_examples, samples, 32, args.seed)
    return Task({"detector": networks.detector_network()}, networks.detector_loss, dataset)


def _classifier_task(samples: Sequence[Sample], args: Namespace) -> Task:
    dataset = Dataset(partial(classifier_examples, Detector(args.out)), samples, 128, args.seed)
    pair = {
        "classifier": networks.classifier_network(),
        "fast_classifier": networks.fast_classifier_network(),
    }
    return Task(pair, networks.classifier_loss, dataset)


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
