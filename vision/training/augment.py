"""From stored examples to a batch: other colours, another camera, mirrored. Runs where the networks do."""

import random
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.classifier import OFFSET, QUIET, TILT
from vision.network import LOG_LEVELS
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
    pictures = _developed(pixels, mixes, softest)
    return pictures.permute(0, 3, 1, 2)


@torch.compile(dynamic=False, disable=not torch.cuda.is_available())
def _developed(pixels: Tensor, mixes: Tensor, softest: float) -> Tensor:
    colours = pixels.float().unflatten(3, (-1, 1, 3))
    pictures = (colours * mixes[:, None, None, None]).sum(5).flatten(3).clamp(0, 255)
    # Phones sharpen, and cheap lenses blur. Unless both are common, crispness marks what is real.
    amount = _now_and_then(0.35, (1 + softest) * torch.rand_like(_normal(pictures, 1)) - softest)
    soft = functional.avg_pool2d(pictures.permute(0, 3, 1, 2), 3, 1, 1, count_include_pad=False)
    pictures = (pictures + amount * (pictures - soft.permute(0, 2, 3, 1))).clamp(0, 255)
    pictures = 255 * (pictures / 255) ** _now_and_then(0.4, 0.2 * _normal(pictures, 1)).exp()
    grain = _now_and_then(0.25, 1.5 * _normal(pictures, 1)) * torch.randn_like(pictures)
    return (pictures + grain).clamp(0, 255).round()


def _normal(like: Tensor, channels: int) -> Tensor:
    return torch.randn((len(like), channels, 1, 1), device=like.device)


def _now_and_then(chance: float, amounts: Tensor) -> Tensor:
    return amounts * (torch.rand_like(amounts[:, :1]) < chance)


def _log_levels(pictures: Tensor) -> Tensor:
    return _levels(pictures.device)[pictures.int()]


@cache
def _levels(device: torch.device) -> Tensor:
    return torch.from_numpy(LOG_LEVELS).to(device)


@cache
def _colour_mixes(device: torch.device) -> Tensor:
    rng = np.random.default_rng(0)
    return torch.from_numpy(np.array([colour_mix(rng) for _ in range(10_000)], np.float32)).to(device)
