"""The usual dice reader, as a yardstick for speed: find round blobs, and group them by distance."""

import cv2
import numpy as np

from vision.arrays import Array


def read_by_blobs(picture: Array, die_size: float) -> list[int]:
    settings = cv2.SimpleBlobDetector_Params()
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    settings.minArea, settings.maxArea = (0.1 * die_size) ** 2, (0.4 * die_size) ** 2
    grey = cv2.medianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 3)
    pips = np.array([blob.pt for blob in cv2.SimpleBlobDetector_create(settings).detect(grey)]).reshape(-1, 2)
    near = np.linalg.norm(pips[:, None] - pips, axis=2) < 0.75 * die_size
    groups = np.arange(len(pips))
    for _ in range(3):  # no two pips of a face are more steps apart
        groups = np.where(near, groups, len(pips)).min(1, initial=len(pips))
    return sorted(np.unique(groups, return_counts=True)[1].tolist())
