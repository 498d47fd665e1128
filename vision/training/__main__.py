"""Render the training pictures, train the networks and write them into the package."""

import argparse
import os
import shutil
from functools import partial
from pathlib import Path

import cv2
from tqdm import tqdm

from vision.faces import PATCH_SIDE
from vision.finder import Finder
from vision.network import MODEL_FOLDER
from vision.training.batches import FINDER_SIDE, face_examples, finder_examples
from vision.training.lessons import Lessons
from vision.training.materials import Materials, fetch
from vision.training.shards import load_samples, render_shards


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    add = parser.add_argument
    add("--work", type=Path, default=Path("build/training"), help="for pictures and checkpoints")
    add("--out", type=Path, default=MODEL_FOLDER, help="for the networks and their log")
    add("--start", type=Path, help="a folder of networks to go on from, in place of random weights")
    add("--seed", type=int, default=0)
    add("--cores", type=int, default=os.cpu_count())
    add("--shards", type=int, default=36, help="thousands of pictures")
    add("--finder-steps", type=int, default=24_000, help="0 keeps the finder that is in --out")
    add("--face-steps", type=int, default=36_000, help="0 keeps the two face networks")
    return parser.parse_args()


def main() -> None:
    args = options()
    fetch(args.work / "materials")
    render_shards(
        args.work / "pictures", Materials(args.work / "materials"), args.seed, args.shards, args.cores
    )

    # Imported here so that the rendering processes do without it.
    import torch

    from vision.training import networks
    from vision.training.fit import Course, fit
    from vision.training.weights import export

    cv2.setNumThreads(1)
    torch.set_num_threads(args.cores)
    samples = list(load_samples(args.work / "pictures"))

    def log(line: str) -> None:
        tqdm.write(line)
        with (args.work / "training.log").open("a") as file:
            print(line, file=file)

    def train(course: Course, steps: int, side: int) -> None:
        fit(course, steps, args.work, log, args.start)
        for name, network in course.networks.items():
            export(network, side, args.out / f"{name}.onnx")
        shutil.copy(args.work / "training.log", args.out)

    log(f"seed {args.seed}, {len(samples)} pictures, from {'earlier' if args.start else 'random'} weights")
    if steps := args.finder_steps:
        torch.manual_seed(args.seed)
        pupils = {"finder": networks.finder_network()}
        lessons = Lessons(finder_examples, samples, 32, args.seed)
        train(Course(pupils, networks.finder_loss, lessons), steps, FINDER_SIDE)
    if steps := args.face_steps:
        torch.manual_seed(args.seed)
        pupils = {"faces": networks.face_network(), "glance": networks.glance_network()}
        lessons = Lessons(partial(face_examples, Finder(args.out)), samples, 128, args.seed)
        train(Course(pupils, networks.face_loss, lessons), steps, PATCH_SIDE)


if __name__ == "__main__":
    main()
