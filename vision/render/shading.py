"""Ray-casting and lighting one block. Arrays of points hold x, y and z as rows, which numpy runs fastest."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.render.block import FACE_AXES, FACE_NORMALS, Block, Pose, Print
from vision.render.camera import Pinhole, unit
from vision.render.reflections import reflection
from vision.render.sprite import Sprite, silhouette, soften

_REFRACTION = 1 / 1.5


@dataclass(frozen=True)
class Lamp:
    position: Array
    power: float
    softness: float  # blur of its shadows, in die edges


@dataclass(frozen=True)
class Lighting:
    lamps: tuple[Lamp, ...]
    ambient: float
    bounce: Array  # the ground's BGR reflectance, which tints the sides of dice
    ceiling: Array | None = None  # what a polished face mirrors


def draw_block(block: Block, pose: Pose, camera: Pinhole, lighting: Lighting) -> Sprite:
    outline = silhouette(camera.project(pose.place(block.surface)))
    ys, xs = np.nonzero(outline.alpha)
    rays = _single(pose.turn.T) @ camera.rays(xs + outline.left, ys + outline.top)
    eye = _column((camera.position - pose.centre) @ pose.turn / pose.edge)
    points, normals = _hit(block, eye, rays)
    pixel = 1 / (camera.scale_at(pose.centre) * pose.edge)

    paint = _body_paint(block, points, normals, rays, pixel)
    for mark in block.prints:
        paint = paint + _print_cover(block, mark, points, pixel) * (_column(mark.colour) - paint)
    gloss, mirrored = np.full(len(xs), block.gloss, np.float32), np.zeros(len(xs), np.float32)
    if block.sink and lighting.ceiling is not None:
        mirrored = reflection(block, pose.turn, points, normals, rays, lighting.ceiling)
    if len(block.pips):
        cover, nearest, offsets = _pip_cover(block, points, pixel)
        painted = cover if block.pip_paint == 1 else _pip_cover(block, points, pixel, block.pip_paint)[0]
        paint = paint + painted * (_single(block.pip_colours.T).take(nearest, 1) - paint)
        if block.pip_depth:
            paint = paint * (1 - cover * _rim_shadow(block, pose, lighting, normals, offsets))
        mirrored *= 1 - cover
        gloss += cover * np.float32(block.pip_gloss - block.gloss)
        normals = _normalised(normals - np.float32(block.dimple) * cover * offsets)
    diffuse, shine = _light(block, pose, lighting, normals, rays)
    colour = np.zeros((*outline.alpha.shape, 3), np.float32)
    colour[ys, xs] = 255 * np.sqrt(np.maximum(paint * diffuse + gloss * shine + mirrored, 0)).T
    return Sprite(outline.left, outline.top, outline.alpha, colour)


def block_shadows(
    block: Block, pose: Pose, camera: Pinhole, lighting: Lighting, floor: float = 0
) -> list[Sprite]:
    """One shadow for each lamp, and the dark seam where the block meets the floor."""
    points = pose.place(block.surface)
    heights = points[:, 2:] - floor
    edge = camera.scale_at(pose.centre) * pose.edge
    total = lighting.ambient + sum(lamp.power for lamp in lighting.lamps)
    casts = [(unit(lamp.position - pose.centre), lamp.softness, lamp.power) for lamp in lighting.lamps]
    if heights.min() < 0.3 * pose.edge:
        casts.append((np.array([0, 0, 1.0]), 0.12, 0.6 * lighting.ambient + 0.2 * total))
    return [
        silhouette(camera.project(points - heights * towards / towards[2])).shadow(
            np.zeros(2), softness * edge, 1 - np.sqrt(1 - power / total)
        )
        for towards, softness, power in casts
        if camera.shows(pose.centre - heights.mean() * towards / towards[2], 4 * pose.edge)
    ]


def _single(values: Array) -> Array:
    return np.asarray(values, np.float32)


def _column(vector: Array) -> Array:
    return _single(vector)[:, None]


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->j", a, b)


def _normalised(vectors: Array) -> Array:
    return vectors / np.sqrt(_dot(vectors, vectors) + np.float32(1e-12))


def _hit(block: Block, eye: Array, rays: Array) -> tuple[Array, Array]:
    """Start where a ray has entered both box and ball, then step on to the bevel."""
    half, core = _column(block.half), _column(block.half - block.bevel)
    slopes = np.copysign(np.maximum(np.abs(rays), 1e-6), rays)
    into_box = ((-np.copysign(half, slopes) - eye) / slopes).max(0)
    closest = -(eye * rays).sum(0)
    chord = closest * closest - np.float32((eye * eye).sum() - block.ball**2)
    into_ball = closest - np.sqrt(np.maximum(chord, 0))
    points = eye + rays * np.maximum(into_box, into_ball)
    for _ in range(3):
        outward = points - np.clip(points, -core, core)
        distance = np.sqrt(_dot(outward, outward)) + np.float32(1e-6)
        normals = outward / distance
        gap = distance - np.float32(block.bevel)
        points = points + rays * (np.maximum(gap, 0) / np.maximum(-_dot(normals, rays), 0.5))
    radius = np.sqrt(_dot(points, points))
    on_ball = np.clip((radius - np.float32(block.ball) - gap) * 30 + 0.5, 0, 1)
    return points, _normalised(normals + on_ball * (points / radius - normals))


def _pip_cover(block: Block, points: Array, blur: float, share: float = 1) -> tuple[Array, Array, Array]:
    """How much pip each point shows, which pip, and the way from its middle in radii."""
    pips = _single(block.pips)
    nearest = (points.T @ pips.T - (pips * pips).sum(1) / 2).argmax(1)
    radii = _single(block.pip_radii)[nearest]
    offsets = points - pips.T.take(nearest, 1)
    distance = np.sqrt(_dot(offsets, offsets))
    cover = np.clip((radii * np.float32(share) - distance) / np.float32(blur) + 0.5, 0, 1)
    if block.pip_eye:
        cover *= np.clip((distance - radii * np.float32(block.pip_eye)) / np.float32(blur) + 0.5, 0, 1)
    return cover, nearest, offsets / radii


def _rim_shadow(block: Block, pose: Pose, lighting: Lighting, normals: Array, offsets: Array) -> Array:
    """The share of the light that a dimple's rim keeps from each point in it."""
    lamp = max(lighting.lamps, key=lambda lamp: lamp.power)
    towards = _single(unit(lamp.position - pose.centre) @ pose.turn)
    rise = np.maximum(towards @ normals, 0.2)
    depth = np.float32(block.pip_depth) * np.sqrt(np.maximum(1 - _dot(offsets, offsets), 0))
    way_out = offsets + (towards[:, None] - rise * normals) * depth / rise
    blocked = np.clip(4 * np.sqrt(_dot(way_out, way_out)) - 3.5, 0, 1)
    return blocked * np.float32(0.8 * lamp.power / (lamp.power + lighting.ambient))


def _print_cover(block: Block, mark: Print, points: Array, blur: float) -> Array:
    normal, axes, side = FACE_NORMALS[mark.face], FACE_AXES[mark.face], len(mark.mask)
    on_face = _single(normal) @ points > np.abs(normal) @ block.half - 0.02
    if not on_face.any():
        return np.zeros(1, np.float32)
    across = _single(axes / (2 * np.abs(axes) @ block.half)[:, None]) @ points
    columns, rows = ((across + 0.5) * side).astype(int).clip(0, side - 1)
    return soften(mark.mask, 0.4 * blur * side)[rows, columns] * on_face * np.float32(1 / 255)


def _body_paint(block: Block, points: Array, normals: Array, rays: Array, pixel: float) -> Array:
    paint = _column(block.colour)
    if block.vein_strength:
        waves = _single(block.vein_waves) @ points
        veins = np.sin(waves[0] + 2 * np.sin(waves[1] + 1.5 * np.sin(waves[2]))) / 2 + 0.5
        veins = np.clip((veins * veins - 0.4) * np.float32(block.vein_contrast) + 0.4, 0, 1)
        paint = paint + np.float32(block.vein_strength) * veins * (_column(block.vein_colour) - paint)
    if not block.translucency:
        return paint
    # Follow the bent ray to the far side: its faces differ in brightness, and its pips show through.
    facing = -_dot(normals, rays)
    inside = np.sqrt(1 - _REFRACTION**2 * (1 - facing * facing))
    bent = _REFRACTION * rays + (_REFRACTION * facing - inside) * normals
    bent = np.copysign(np.maximum(np.abs(bent), 1e-6), bent)
    exits = (np.copysign(_column(block.half), bent) - points) / bent
    far = points + bent * exits.min(0)
    waves = _single(block.vein_waves[0]) / 3
    glow = (0.75 + 0.7 * np.sin(waves * 5))[exits.argmin(0)] * (1 + 0.8 * np.sin(waves @ far)) * facing
    seen = paint * glow
    if len(block.pips):
        ghost = _pip_cover(block, far, 2 * pixel)[0]
        seen = seen + ghost * (0.8 * paint * _column(block.pip_colours[0]) + 0.06 - 0.4 * seen)
    # Light that the edges trap runs along them.
    seen = seen + paint * np.minimum(6 * (1 - np.abs(normals).max(0)), 1) * np.sin(
        2 * waves[::-1] @ points + 1
    )
    return paint + np.float32(block.translucency) * (np.maximum(seen, 0) - paint)


def _light(block: Block, pose: Pose, lighting: Lighting, normals: Array, rays: Array) -> tuple[Array, Array]:
    """The light that falls on each point, and that which a mirror there would send to the camera."""
    upward = _single(pose.turn[2]) @ normals
    diffuse = np.float32(lighting.ambient) * (0.68 + 0.32 * upward)
    shine = np.zeros_like(upward)
    mirrored = rays - 2 * _dot(rays, normals) * normals
    for lamp in lighting.lamps:
        towards = _single(unit(lamp.position - pose.centre) @ pose.turn)
        diffuse = diffuse + np.float32(lamp.power) * np.maximum(towards @ normals + 0.1, 0) / 1.1
        miss = np.maximum(np.float32(block.shininess) * (towards @ mirrored - 1), -20)
        shine += np.float32(lamp.power) * np.exp(miss)
    # The room, mirrored in the curved parts: bright streaks along edges and round the rims of pips.
    room = np.maximum(np.sin(_single(block.vein_waves[1]) @ mirrored * np.float32(0.8)) - 0.6, 0)
    shine += room * (1 - np.abs(normals).max(0)) * np.float32(2.5)
    bounced = _column(lighting.bounce) * (0.35 * (1 - upward))
    return diffuse + bounced, shine
