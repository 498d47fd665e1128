"""Shrinking a camera's picture, and turning it into a JPEG and back."""

import cv2
import numpy as np

from hardware.camera.base import Picture


def shrunk(picture: Picture, longest: int, interpolation: int = cv2.INTER_AREA) -> Picture:
    if (scale := longest / max(picture.shape[:2])) >= 1:
        return picture
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=interpolation)


def to_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def from_jpeg(jpeg: bytes) -> Picture:
    """OpenCV gives None for one that is spoilt."""
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
