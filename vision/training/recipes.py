"""What is trained for the reader and for the tracker, and in what order."""

import itertools
import math
import random
import shutil
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import cv2
import torch
from tqdm import tqdm

from vision.training import augment, networks
from vision.training.arrival_examples import questions_of
from vision.training.arrival_fit import fit_arrival
from vision.training.batches import classifier_examples, detector_examples
from vision.training.confidence_fit import examples_of, fit_confidence, looks_at
from vision.training.fit import Run, Task, fit
from vision.training.motion_examples import motion_examples
from vision.training.samples import Sample
from vision.training.shards import Shards
from vision.training.videos import Video

_ARRIVAL_HELD_OUT = 0.1  # of the videos
_PICTURES_A_TRAY = 4  # for the confidence model


def train_reader(pictures: Shards[Sample], trays: Shards[Sample], args: Namespace) -> None:
    """The classifiers learn what is no die from the mistakes of the detector that is learning beside them."""
    log, memory = args.work / "reader.log", 1e9 * args.memory
    detector = Task(
        {"detector": networks.detector_network()},
        detector_examples,
        augment.detector_batch,
        networks.detector_loss,
        args.batch,
        0.3 * memory,
    )
    classifiers = Task(
        {"classifier": networks.classifier_network(), "fast_classifier": networks.fast_classifier_network()},
        partial(classifier_examples, args.work),
        augment.classifier_batch,
        networks.classifier_loss,
        2 * args.batch,
        0.7 * memory,
    )
    count = args.pictures // pictures.size
    _train([detector, classifiers], pictures, count, args.reader_steps, log, args)
    unseen = range(count, count + args.confidence_pictures // pictures.size)
    looks = looks_at(pictures, unseen, args.out, args.cores)
    looks += looks_at(trays, range(len(unseen) // _PICTURES_A_TRAY), args.out, args.cores)
    seed_all(args.seed)
    fit_confidence(*examples_of(looks), args.out / "confidence.npz", partial(_note, log))
    shutil.copy(log, args.out)


def train_tracker(videos: Shards[Video], args: Namespace) -> None:
    """The arrival model learns from the motion network's own maps, mistakes and all."""
    log, count = args.work / "tracker.log", args.videos // videos.size
    motion = Task(
        {"motion": networks.MotionNetwork()},
        motion_examples,
        augment.motion_batch,
        networks.motion_loss,
        args.batch,
        1e9 * args.memory,
    )
    _train([motion], videos, count, args.motion_steps, log, args)
    questions = questions_of(videos, count, args.out / "motion.onnx", args.cores)
    first = math.ceil(_ARRIVAL_HELD_OUT * count)
    held_out, examples = (list(itertools.chain(*part)) for part in (questions[:first], questions[first:]))
    seed_all(args.seed)
    fit_arrival(examples, held_out, args.arrival_steps, args.out / "arrival.npz", partial(_note, log))
    shutil.copy(log, args.out)


def seed_all(seed: int) -> None:
    random.seed(seed)
    torch.manual_seed(seed)


def _train(
    tasks: Sequence[Task],
    shards: Shards[Sample] | Shards[Video],
    count: int,
    steps: int,
    log: Path,
    args: Namespace,
) -> None:
    cv2.setNumThreads(1)
    fit(tasks, Run(shards, count, steps, max(args.cores - 1, 1), args.work, partial(_note, log)))
    args.out.mkdir(parents=True, exist_ok=True)
    for task in tasks:
        for name in task.networks:
            shutil.copy(args.work / f"{name}.onnx", args.out)


def _note(log: Path, line: str) -> None:
    tqdm.write(line)
    with log.open("a") as file:
        print(line, file=file)
