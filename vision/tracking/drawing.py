"""A frame with all that the tracker made of it drawn on."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.marking import mark
from vision.tracker import Tracker
from vision.tracking.pipeline import Pipeline
from vision.tracking.status import TrackingPhase

# For the maps in their order: resting, tumbling and held dice, hands, and cups.
_TINTS = np.array([(0, 220, 255), (40, 40, 255), (255, 255, 255), (200, 60, 200), (200, 200, 0)]) / 255
_UNEXPLAINED = (255, 120, 0)
_BANNERS = {TrackingPhase.BLIND: (40, 40, 170), TrackingPhase.TELLING: (40, 130, 30)}
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw(picture: Array, tracker: Tracker) -> Array:
    """For the picture that the tracker saw last."""
    if tracker.pipeline and tracker.status.phase is not TrackingPhase.BLIND:
        picture = _with_tracks(_with_maps(picture, tracker.pipeline), tracker.pipeline)
    return _with_banner(picture.copy(), *tracker.status)


def _with_maps(picture: Array, pipeline: Pipeline) -> Array:
    maps = pipeline.history.now.maps[..., : len(_TINTS)]
    tints = cv2.resize((maps @ _TINTS).clip(0, 255).astype(np.uint8), picture.shape[1::-1])
    share = cv2.resize(maps.max(2) / np.float32(500), picture.shape[1::-1])
    return cv2.blendLinear(tints, picture, share, 1 - share)


def _with_tracks(picture: Array, pipeline: Pipeline) -> Array:
    """As they were last reported."""
    picture, size = (
        mark(picture, [track.die for track in pipeline.tracks if track.die]),
        pipeline.grid.die_size,
    )
    weight = max(1, round(size / 24))
    for track in pipeline.tracks:
        left, top = (pipeline.grid.to_pixels(track.place) - 0.8 * size).astype(int).tolist()
        if track.die:
            below = left, top + round(2.1 * size)
            cv2.putText(picture, track.die.arrival, below, _FONT, size / 70, (255,) * 3, weight, cv2.LINE_AA)
        else:
            cv2.rectangle(picture, (left, top, round(1.6 * size), round(1.6 * size)), _UNEXPLAINED, weight)
    return picture


def _with_banner(picture: Array, phase: TrackingPhase, reason: str) -> Array:
    text, width = f"{phase}: {reason}", picture.shape[1]
    scale = min(max(picture.shape) / 1100, 0.9 * width / cv2.getTextSize(text, _FONT, 1, 3)[0][0])
    height = round(max(picture.shape) / 26) + 2
    picture[:height] = _BANNERS.get(phase, (30, 30, 30))
    corner = round(0.02 * width), round(0.7 * height)
    cv2.putText(picture, text, corner, _FONT, scale, (255, 255, 255), max(1, round(1.5 * scale)), cv2.LINE_AA)
    return picture
