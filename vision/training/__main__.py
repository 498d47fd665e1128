"""Render the training data, train the networks and write them into the package."""

import argparse
import os
from functools import partial
from pathlib import Path

from vision.network import MODEL_FOLDER
from vision.training.hard_samples import render_hard_sample
from vision.training.materials import Materials, fetch
from vision.training.samples import render_sample
from vision.training.shards import rendered
from vision.training.videos import render_video


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    add = parser.add_argument
    add("--only", choices=["reader", "tracker"], help="train one of them, and keep the other as it is")
    add("--work", type=Path, default=Path("build/training"), help="for renders and checkpoints")
    add("--out", type=Path, default=MODEL_FOLDER, help="for the networks and their logs")
    add("--seed", type=int, default=0)
    add("--cores", type=int, default=os.cpu_count())
    add("--pictures", type=int, default=36_000, help="for the reader")
    add("--hard-pictures", type=int, default=24_000, help="for fine-tuning it")
    add("--confidence-pictures", type=int, default=5000)
    for network, steps in ("detector", (24_000, 16_000)), ("classifier", (36_000, 22_000)):
        add(f"--{network}-steps", type=int, nargs=2, default=steps, metavar=("PLAIN", "HARD"))
    add("--videos", type=int, default=2400, help="for the tracker")
    add("--motion-steps", type=int, default=27_000)
    add("--arrival-steps", type=int, default=6000)
    return parser.parse_args()


def main() -> None:
    args = options()
    fetch(args.work / "materials")
    materials = Materials(args.work / "materials")
    # Imported here so that the rendering processes do without PyTorch.
    from vision.training import recipes

    if args.only != "reader":
        render = partial(render_video, materials)
        recipes.train_tracker(
            rendered(args.work / "videos", render, args.seed, args.videos, args.cores), args
        )
    if args.only != "tracker":
        draw, count = partial(render_sample, materials), args.pictures
        plain = rendered(args.work / "pictures", draw, args.seed, count, args.cores)
        draw, count = partial(render_hard_sample, materials), args.hard_pictures + args.confidence_pictures
        hard = rendered(args.work / "hard_pictures", draw, args.seed + 1, count, args.cores)
        recipes.train_reader(plain, hard[: args.hard_pictures], hard[args.hard_pictures :], args)


if __name__ == "__main__":
    main()
