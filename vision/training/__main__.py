"""Render the training data, train the networks and write them into the package."""

import argparse
import os
from functools import partial
from pathlib import Path

from vision.network import MODEL_FOLDER
from vision.training.hard_samples import render_any_sample
from vision.training.materials import Materials, fetch
from vision.training.shards import Shards
from vision.training.trays import render_tray
from vision.training.videos import render_video


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    add = parser.add_argument
    add("--only", choices=["reader", "tracker"], help="train one of them, and keep the other as it is")
    add("--work", type=Path, default=Path("build/training"), help="for renders and checkpoints")
    add("--out", type=Path, default=MODEL_FOLDER, help="for the networks and their logs")
    add("--seed", type=int, default=0)
    add("--cores", type=int, default=os.cpu_count())
    add("--memory", type=float, default=64, help="gigabytes of examples that are kept to be shown again")
    add("--batch", type=int, default=1024, help="examples in a step; the classifiers get twice as many")
    add("--pictures", type=int, default=220_000, help="for the reader")
    add("--reader-steps", type=int, default=13, help="for each 100 pictures")
    add("--confidence-pictures", type=int, default=8000)
    add("--videos", type=int, default=20_000, help="for the tracker")
    add("--motion-steps", type=int, default=64, help="for each 50 videos")
    add("--arrival-steps", type=int, default=10_000)
    return parser.parse_args()


def main() -> None:
    args = options()
    fetch(args.work / "materials")
    materials = Materials(args.work / "materials")
    # Imported here so that the processes that fit nothing do without PyTorch.
    from vision.training import recipes

    if args.only != "reader":
        recipes.seed_all(args.seed)
        recipes.train_tracker(
            Shards(args.work / "videos", partial(render_video, materials), args.seed, 50), args
        )
    if args.only != "tracker":
        recipes.seed_all(args.seed)
        pictures = Shards(args.work / "pictures", partial(render_any_sample, materials), args.seed)
        trays = Shards(args.work / "trays", partial(render_tray, materials), args.seed)
        recipes.train_reader(pictures, trays, args)


if __name__ == "__main__":
    main()
