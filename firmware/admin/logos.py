"""The logos that the tray has been taught, for the owner's page to show and to forget."""

import base64
import io
from hashlib import sha256
from pathlib import Path

from PIL import Image

from firmware.store.logos import load_logos, save_logos
from vision.logos import Logos, picture_of

SIDE = 144  # pixels


def taught(data: Path) -> list[dict[str, object]]:
    """Each with its picture, as a PNG in base 64."""
    return [
        {"id": _id_of(descriptor), "value": value, "picture": _png_of(descriptor)}
        for descriptor, value in load_logos(data).distinct
    ]


def forget(data: Path, logo_id: str) -> None:
    """One that has gone already is no mistake."""
    logos = load_logos(data)
    for descriptor, _ in logos.distinct:
        if _id_of(descriptor) == logo_id:
            save_logos(data, logos.without(descriptor))


def forget_all(data: Path) -> None:
    """This also replaces a file that cannot be read."""
    save_logos(data, Logos())


def _id_of(descriptor: bytes) -> str:
    return sha256(descriptor).hexdigest()[:16]


def _png_of(descriptor: bytes) -> str:
    file = io.BytesIO()
    Image.fromarray(picture_of(descriptor, SIDE)).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
