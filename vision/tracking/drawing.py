"""A frame with all that the tracker made of it drawn on."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.marking import mark
from vision.tracker import Tracker
from vision.tracking.lookout import Lookout
from vision.tracking.phases import TrackingPhase
from vision.verdict import as_die, doubt_about

_HAND, _MOVING, _CHANGED, _UNEXPLAINED = (200, 60, 200), (40, 40, 255), (0, 220, 255), (255, 200, 0)
_TINT = 0.35
_BANNERS = {TrackingPhase.BLIND: (40, 40, 170), TrackingPhase.TELLING: (40, 130, 30)}
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw(picture: Array, tracker: Tracker) -> Array:
    """For the picture that the tracker saw last."""
    if tracker.lookout and tracker.status.phase is not TrackingPhase.BLIND:
        picture = _with_spots(_with_masks(picture, tracker.lookout), tracker.lookout)
    return _with_banner(picture.copy(), *tracker.status)


def _with_masks(picture: Array, lookout: Lookout) -> Array:
    now = lookout.history.now
    colours = np.zeros_like(now.frame.picture)
    for mask, colour in ((now.things, _CHANGED), (now.hand, _HAND), (now.loose, _MOVING)):
        colours[mask > 0] = colour
    colours = cv2.resize(colours, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    tinted = cv2.addWeighted(picture, 1 - _TINT, colours, _TINT, 0)
    return cv2.copyTo(tinted, cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), picture.copy())


def _with_spots(picture: Array, lookout: Lookout) -> Array:
    frame, spots = lookout.history.now.frame, lookout.census.in_view
    faces = [spot.face_at(frame) for spot in spots if spot.is_die]
    picture = mark(picture, [as_die(face, doubt_about(face, None)) for face in faces])
    for spot in spots:
        at = frame.in_pixels(spot.place)
        weight, corner = (
            max(1, round(at.size / 24)),
            (round(at.x - 0.8 * at.size), round(at.y - 0.8 * at.size)),
        )
        if not spot.is_die:
            cv2.rectangle(
                picture, (*corner, round(1.6 * at.size), round(1.6 * at.size)), _UNEXPLAINED, weight
            )
        if not spot.told:
            below = corner[0], round(at.y + 1.3 * at.size)
            cv2.putText(
                picture, spot.arrival.value, below, _FONT, at.size / 70, (255, 255, 255), weight, cv2.LINE_AA
            )
    return picture


def _with_banner(picture: Array, phase: TrackingPhase, reason: str) -> Array:
    text, width = f"{phase}: {reason}", picture.shape[1]
    scale = min(max(picture.shape) / 1100, 0.9 * width / cv2.getTextSize(text, _FONT, 1, 3)[0][0])
    height = round(max(picture.shape) / 26) + 2
    picture[:height] = _BANNERS.get(phase, (30, 30, 30))
    corner = round(0.02 * width), round(0.7 * height)
    cv2.putText(picture, text, corner, _FONT, scale, (255, 255, 255), max(1, round(1.5 * scale)), cv2.LINE_AA)
    return picture
