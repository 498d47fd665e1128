"""Opening pictures as people bring them."""

import math
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Array

MOST_MEGAPIXELS = 100
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF"]
_PHOTO_BRANDS = b"heic", b"heix", b"mif1", b"avif"  # videos share their container
_TOO_BIG = f"is over the limit of {MOST_MEGAPIXELS} megapixels: save a smaller copy"


class PictureError(Exception):
    """The message follows the file's name."""


def load_picture(path: Path) -> Array:
    """The picture upright, as 8-bit BGR."""
    return load_reduced(path, math.inf)[0]


def load_reduced(path: Path, enough: float) -> tuple[Array, int]:
    """The picture and how many times it was shrunk, to a longer side of no less than `enough` pixels.

    Only a JPEG is, as it can be decoded small in far less time and memory.
    """
    try:
        if path.is_file() and path.stat().st_size == 0:
            raise PictureError("is empty: copy the photo again")
        # Pillow warns of odd metadata and of sizes near its own limit, neither of which matters here.
        with warnings.catch_warnings(action="ignore"), _open(path) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise PictureError(_TOO_BIG)
            longer = max(image.size)
            if longer >= 2 * enough:
                wide, high = (max(1, int(side * enough / longer)) for side in image.size)
                image.draft(None, (wide, high))
            image.load()
            # Every Pillow turns a TIFF as it loads it, but only newer ones then drop the tag.
            upright = image if image.format == "TIFF" else ImageOps.exif_transpose(image)
            return _as_bgr(upright), round(longer / max(image.size))
    except FileNotFoundError:
        raise PictureError("does not exist: check the name") from None
    except IsADirectoryError:
        raise PictureError("is a folder: name the photos in it") from None
    except PermissionError:
        raise PictureError("may not be read: check its permissions") from None
    except Image.DecompressionBombError:
        raise PictureError(_TOO_BIG) from None
    except UnidentifiedImageError:
        raise PictureError("is not a picture: give a JPEG, PNG, WebP, HEIC or AVIF file") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise PictureError("is truncated or damaged: copy the photo again") from None


def _open(path: Path) -> Image.Image:
    with path.open("rb") as file:
        from_a_phone = file.read(8).endswith(b"ftyp")
    if not from_a_phone:
        return Image.open(path, formats=_FORMATS)
    # Imported here, as they are slow to load and the tray itself never needs them.
    import pillow_avif  # noqa: F401
    import pillow_heif

    pillow_heif.register_heif_opener()
    try:
        return Image.open(path, formats=["AVIF", "HEIF"])
    except UnidentifiedImageError:
        with path.open("rb") as file:
            if file.read(12)[8:] in _PHOTO_BRANDS:
                raise EOFError from None
        raise


def _as_bgr(image: Image.Image) -> Array:
    if image.mode.startswith("I"):
        levels = np.asarray(image, np.float32)
        bits = max(int(levels.max()).bit_length(), 8)  # 16-bit files often hold only 10 or 12
        grey = cv2.convertScaleAbs(levels, alpha=255 / (2**bits - 1))
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if "A" in image.mode or "transparency" in image.info:
        clear, image = image.convert("RGBA"), Image.new("RGB", image.size, "grey")
        image.paste(clear, mask=clear)
    elif image.mode != "RGB":
        image = image.convert("RGB")
    return np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
