"""Render the training pictures, train both networks and write them into the package."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from vision.faces import PATCH_SIDE
from vision.finder import Finder
from vision.network import MODEL_FOLDER
from vision.training.batches import batched, face_examples, finder_examples
from vision.training.shards import load_samples, render_shards


def main() -> None:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="for pictures and checkpoints"
    )
    parser.add_argument("--out", type=Path, default=MODEL_FOLDER, help="for the networks")
    parser.add_argument("--shards", type=int, default=40, help="thousands of pictures")
    parser.add_argument(
        "--finder-steps", type=int, default=30_000, help="0 keeps the finder that is in --out"
    )
    parser.add_argument("--face-steps", type=int, default=30_000, help="0 keeps the face network")
    args = parser.parse_args()
    render_shards(args.work / "pictures", args.shards)

    # Imported here so that the rendering processes do without it.
    import torch

    from vision.training import networks
    from vision.training.fit import export, fit

    cv2.setNumThreads(1)
    torch.manual_seed(0)
    samples = list(load_samples(args.work / "pictures"))
    rng = np.random.default_rng([args.finder_steps, args.face_steps])
    if args.finder_steps:
        network, batches = networks.finder_network(), batched(finder_examples(samples, rng), 32, rng)
        fit(network, networks.finder_loss, batches, args.finder_steps, args.work / "finder.pt")
        export(network, 80, args.out / "finder.onnx")
    if args.face_steps:
        network, batches = (
            networks.face_network(),
            batched(face_examples(samples, Finder(args.out), rng), 128, rng),
        )
        fit(network, networks.face_loss, batches, args.face_steps, args.work / "faces.pt")
        export(network, PATCH_SIDE, args.out / "faces.onnx")


if __name__ == "__main__":
    main()
