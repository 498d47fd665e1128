"""From stored examples to a batch: other colours, another camera, mirrored. Runs where the networks do."""

import random
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.classifier import OFFSET, QUIET, TILT
from vision.network import log_levels
from vision.training.colours import colour_mix

Batch = tuple[Tensor, Tensor, Tensor]  # input, target, weight
_TILES = 1, 1, 1, 2, 3  # across a motion example: in play the network often sees only a small window


def detector_batch(pixels: Tensor, target: Tensor, weight: Tensor) -> Batch:
    pictures = _refilmed(pixels, softest=0.6)
    if random.random() < 0.5:
        pictures, target, weight = (one.flip(3) for one in (pictures, target, weight))
        target[:, 1] *= -1
    return _log_levels(pictures), target.float(), weight.float()


def classifier_batch(pixels: Tensor, target: Tensor, weight: Tensor) -> Batch:
    pictures, target = _refilmed(pixels, softest=0.8), target.clone()
    if random.random() < 0.5:
        pictures = pictures.flip(3)
        for across in (OFFSET.start, TILT.start):
            target[:, across] *= -1
    spread, mean = torch.std_mean(pictures, (1, 2, 3), keepdim=True)
    return (pictures - mean) / (spread + QUIET), target.float(), weight.float()


def motion_batch(pixels: Tensor, target: Tensor, weight: Tensor) -> Batch:
    """The pixels are of three frames: now, earlier and the background."""
    now, earlier, background = _log_levels(_refilmed(pixels, softest=0.8)).split(3, 1)
    exposure = _now_and_then(0.2, 0.3 * _normal(now, 1) + 0.08 * _normal(now, 3))
    batch = [torch.cat([now, 2 * (now - earlier), now - background + exposure], 1), target, weight]
    axes, tiles = [axis for axis in (2, 3) if random.random() < 0.5], random.choice(_TILES)
    batch = [one.flip(axes) for one in batch]
    if random.random() < 0.5:
        batch = [one.transpose(2, 3) for one in batch]
    inputs, target, weight = (_tiled(one, tiles).float() for one in batch)
    return inputs, target, weight


def _tiled(pictures: Tensor, across: int) -> Tensor:
    count, channels, side, _ = pictures.shape
    tiles = pictures.reshape(count, channels, across, side // across, across, side // across)
    return tiles.permute(0, 2, 4, 3, 5, 1).flatten(0, 2).permute(0, 3, 1, 2)


def _refilmed(pixels: Tensor, softest: float) -> Tensor:
    """Grey levels, channels first. Frames of one example are treated alike, but for their noise."""
    mixes = _colour_mixes(pixels.device)
    mixes = mixes[torch.randint(len(mixes), (len(pixels),), device=pixels.device)]
    frames = torch.eye(pixels.shape[3] // 3, device=pixels.device)
    pictures = pixels.flatten(1, 2).float() @ torch.kron(frames, mixes.mT.contiguous())
    pictures = pictures.clamp_(0, 255).view(pixels.shape).permute(0, 3, 1, 2)
    # The examples come in a random order, so a slice of them is a fair sample, and spares work on the rest.
    # Phones sharpen, and cheap lenses blur. Unless both are common, crispness marks what is real.
    some = pictures[::3]
    soft = functional.avg_pool2d(some, 3, 1, 1, count_include_pad=False)
    some.lerp_(soft, softest - (1 + softest) * torch.rand_like(_normal(some, 1))).clamp_(0, 255)
    some = pictures[: len(pictures) * 2 // 5]
    some.add_(0.01).div_(255).log_().mul_((0.2 * _normal(some, 1)).exp()).exp_().mul_(255)
    some = pictures[::4]
    grain = torch.randn(pixels[::4].shape, device=pixels.device).permute(0, 3, 1, 2)
    some.addcmul_(grain, 1.5 * _normal(some, 1)).clamp_(0, 255)
    return pictures.round_()


def _normal(like: Tensor, channels: int) -> Tensor:
    return torch.randn((len(like), channels, 1, 1), device=like.device)


def _now_and_then(chance: float, amounts: Tensor) -> Tensor:
    return amounts * (torch.rand_like(amounts[:, :1]) < chance)


def _log_levels(pictures: Tensor) -> Tensor:
    return log_levels(pictures, torch.log)


@cache
def _colour_mixes(device: torch.device) -> Tensor:
    rng = np.random.default_rng(0)
    return torch.from_numpy(np.array([colour_mix(rng) for _ in range(10_000)], np.float32)).to(device)
