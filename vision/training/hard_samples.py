"""The harder half of the pictures: polished and worn dice, close-ups, blocks of dice and game boards."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.render.block import Block, Pose
from vision.render.camera import UP, rotation
from vision.render.dice_sets import BRIGHTNESS, any_colour, hsv, random_die
from vision.render.grounds import log_uniform
from vision.render.lens import photograph_well
from vision.render.reflections import light_box, random_ceiling
from vision.training.boards import game_board
from vision.training.materials import Materials
from vision.training.pieces import Piece, add_dice
from vision.training.rare_dice import any_die, repainted
from vision.training.samples import (
    SIDE,
    Sample,
    Setting,
    encoded,
    photographed,
    random_camera,
    random_setting,
    render_sample,
)
from vision.training.tables import bare_table, plain_table, random_table

_REAL_SHARE, _BOARD_SHARE = 0.09, 0.05  # of pictures that are a real photo or print, and nothing else
_GLOSSY_SHARE = 0.3


def render_any_sample(materials: Materials, rng: Generator) -> Sample:
    return (render_sample if rng.random() < 0.5 else _render_hard_sample)(materials, rng)


def _render_hard_sample(materials: Materials, rng: Generator) -> Sample:
    kind = rng.random()
    if kind < _REAL_SHARE:
        return encoded(rng, materials.picture(rng, SIDE, textures=0.35))
    if kind < _REAL_SHARE + _BOARD_SHARE:
        return encoded(rng, photograph_well(rng, game_board(rng, materials, SIDE)))
    if rng.random() < _GLOSSY_SHARE:
        return photographed(rng, materials, _glossy(rng, materials))
    make = (random_setting, _close_up, _packed)[rng.choice(3, p=[0.78, 0.12, 0.1])]
    edge, camera, pieces, table, *_ = make(rng, materials)
    ground = rng.random()
    if ground < 0.04:  # velvet, or a background that has been cut away
        table[:] = rng.choice([0, 8, 255])
    elif ground < 0.1:
        table = game_board(rng, materials, SIDE)
    ceiling = random_ceiling(rng, camera.axes[2]) if rng.random() < 0.6 else None
    return photographed(rng, materials, Setting(edge, camera, _refinished(rng, pieces), table, ceiling))


def _close_up(rng: Generator, materials: Materials) -> Setting:
    """One die, which may fill the picture."""
    edge = log_uniform(rng, 70, 225)
    camera = random_camera(rng, edge, from_above=edge > 150 or rng.random() < 0.6)
    x, y, _ = camera.table_point(rng.normal(SIDE / 2, (SIDE - edge) / 8, 2), 1)
    yaw = rng.normal(0, 0.05) if rng.random() < 0.3 else rng.uniform(0, 7)
    die = Piece(any_die(rng, materials), Pose.lying(int(rng.integers(1, 7)), x, y, yaw))
    return Setting(edge, camera, [die], random_table(rng, materials, SIDE, edge, None))


def _glossy(rng: Generator, materials: Materials) -> Setting:
    """Odd dice under a lamp, drawn large so that thin reflections are smooth. Dark ones show them most."""
    edge = rng.uniform(38, 58)
    camera = random_camera(rng, edge, from_above=True)
    pieces = add_dice(rng, materials, camera, [], int(rng.integers(7, 13)), _glossy_die)
    table = bare_table(rng, materials, SIDE) if rng.random() < 0.4 else plain_table(rng, SIDE)
    ceiling = (light_box if rng.random() < 0.75 else random_ceiling)(rng, camera.axes[2])
    return Setting(edge, camera, pieces, table, ceiling, least_ambient=0.35)


def _glossy_die(rng: Generator, materials: Materials) -> Block:
    die, kind = any_die(rng, materials) if rng.random() < 0.35 else random_die(rng), rng.random()
    if kind < 0.55 and not die.prints:
        die = _deep(rng, die)
    die = _recast(rng, die)
    if not die.prints and rng.random() < 0.5:
        die = replace(die, bevel=rng.uniform(0.1, 0.2), gloss=rng.uniform(0, 0.5))
    return _sunken(rng, die) if rng.random() < 0.85 else die


def _deep(rng: Generator, die: Block) -> Block:
    """Smoked, or of a deep colour, with pips that may be hardly lighter."""
    body = hsv(rng.random(), rng.choice([0.2, 1]) * rng.uniform(0.5, 1), rng.uniform(0.15, 0.6))
    pips = hsv(rng.choice([0, 0, 0.13, rng.random()]), rng.uniform(0.6, 1), rng.uniform(0.5, 0.9))
    if rng.random() < 0.5 or np.ptp(pips - body) < 0.3:
        pips = np.full(3, rng.uniform(0.75, 1))
    elif rng.random() < 0.2:  # old metal
        body, pips = hsv(0.11, rng.uniform(0, 0.7), rng.uniform(0.35, 0.6)), np.full(3, 0.08)
    return replace(repainted(die, body, pips), translucency=rng.choice([0, 0.6]) * rng.random())


def _packed(rng: Generator, materials: Materials) -> Setting:
    """Dice pushed into a row or a block, as when they are kept or counted. Sharp ones show hardly a seam."""
    edge, block = rng.uniform(24, 38), any_die(rng, materials)
    if rng.random() < 0.6:
        block = replace(block, bevel=rng.uniform(0.02, 0.07), ball=0.9)
    columns, pitch, yaw = int(rng.integers(2, 7)), 1 + rng.exponential(0.025), rng.uniform(0, 7)
    count, loose = int(rng.integers(3, 26 if rng.random() < 0.6 else 7)), rng.choice([0.003, 0.02])
    pieces = []
    for at, value in enumerate(rng.choice(rng.integers(1, 7, rng.choice([1, 2, 12])), count).tolist()):
        cell = np.array([at % columns - (columns - 1) / 2, at // columns - count // columns / 2, 0])
        x, y, _ = rotation(UP, yaw) @ (pitch * cell + rng.normal(0, loose, 3))
        pieces.append(
            Piece(block, Pose.lying(value, x, y, yaw + rng.normal(rng.integers(4) * np.pi / 2, loose)))
        )
    camera = random_camera(rng, edge, from_above=rng.random() < 0.85)
    return Setting(edge, camera, pieces, bare_table(rng, materials, SIDE))


def _refinished(rng: Generator, pieces: list[Piece]) -> list[Piece]:
    """Dice that were alike stay alike. Dominoes are polished too, or a reflection would mark a die."""
    blocks = {id(piece.block): piece for piece in pieces}
    finished = {
        key: _polished(rng, _recast(rng, piece.block) if piece.is_die else piece.block)
        for key, piece in blocks.items()
    }
    return [replace(piece, block=finished[id(piece.block)]) for piece in pieces]


def _polished(rng: Generator, block: Block) -> Block:
    return _sunken(rng, block) if rng.random() < 0.5 else block


def _sunken(rng: Generator, block: Block) -> Block:
    sink, reach = log_uniform(rng, 0.06, 0.5), rng.uniform(0.9, 1.9)
    return replace(block, sink=sink, sink_reach=reach, bowl=rng.uniform(-0.8, 1.6))


def _recast(rng: Generator, die: Block) -> Block:
    if len(die.pips) < 21:
        return die
    if not die.prints and rng.random() < 0.2:
        die = _hue_only(rng, die) if rng.random() < 0.5 else _swirled(rng, die)
    return _worn(rng, die) if rng.random() < 0.1 else die


def _worn(rng: Generator, die: Block) -> Block:
    """Some pips have lost most of their paint, and show as little more than dimples."""
    lost = rng.uniform(0.45, 0.85, (21, 1)) * (rng.random((21, 1)) < 0.2)
    paints = np.sqrt(die.pip_colours) + lost * (0.85 * np.sqrt(die.colour) - np.sqrt(die.pip_colours))
    return replace(die, pip_colours=paints**2, dimple=max(die.dimple, 0.6))


def _hue_only(rng: Generator, die: Block) -> Block:
    """Pips that are no lighter or darker than the body: red on grey, on blue or on green."""
    hue = rng.choice([0, 0, 0.6, rng.random()]) + rng.normal(0, 0.02)
    pips = hsv(hue, rng.uniform(0.6, 1), rng.uniform(0.45, 0.9))
    body = hsv(hue + rng.uniform(0.3, 0.7), rng.choice([0.15, 1]) * rng.random(), 1)
    body = (body * (pips @ BRIGHTNESS) / (body @ BRIGHTNESS) * rng.uniform(0.7, 1.4)).clip(0, 1)
    return replace(repainted(die, body, pips), translucency=rng.choice([0, 0.5]) * rng.random())


def _swirled(rng: Generator, die: Block) -> Block:
    """Two plastics in one mould, often pearly."""
    other = any_colour(rng) if rng.random() < 0.5 else np.sqrt(die.colour) * rng.uniform(0.1, 0.6)
    if np.abs(other - np.sqrt(die.pip_colours[-1])).max() < 0.35:
        return die
    waves, contrast = rng.normal(0, 1, (3, 3)) * rng.uniform(1, 5), rng.uniform(1, 6)
    return replace(die, vein_colour=other**2, vein_waves=waves, vein_strength=1, vein_contrast=contrast)
