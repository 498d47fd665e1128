import struct
import zlib

import cv2
import numpy as np
import pillow_avif  # noqa: F401
import pillow_heif
import pytest
from PIL import Image

from vision.pictures import PictureError, load_picture, load_reduced

PICTURE = cv2.resize(np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8), (96, 64))
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


def write(path, picture):
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    return path


def difference(first, second):
    return np.abs(first.astype(int) - second).mean()


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "dés à jouer 2.PNG"])
def test_each_format_gives_the_picture(tmp_path, name):
    assert difference(load_picture(write(tmp_path / name, PICTURE)), PICTURE) < 4


@pytest.mark.parametrize(
    ("saved", "wanted"),
    [
        (GREY, GREY[..., None]),
        (GREY.astype(np.uint16) * 257, GREY[..., None]),
        (GREY.astype(np.uint16) * 16, GREY[..., None]),
        (PICTURE.astype(np.uint16) * 257, PICTURE),
        (cv2.cvtColor(PICTURE, cv2.COLOR_BGR2BGRA), PICTURE),
        (np.zeros((64, 96, 4), np.uint8), 128),
    ],
    ids=["grey", "16-bit grey", "12 bits in 16", "16-bit colour", "alpha", "wholly clear"],
)
def test_any_depth_becomes_three_bytes_a_pixel(tmp_path, saved, wanted):
    picture = load_picture(write(tmp_path / "a.png", saved))
    assert (picture.shape, picture.dtype) == (PICTURE.shape, np.uint8)
    assert difference(picture, wanted) < 1


# How a camera stores an upright picture under each EXIF orientation.
STORED = {
    1: lambda upright: upright,
    2: np.fliplr,
    3: lambda upright: np.rot90(upright, 2),
    4: np.flipud,
    5: lambda upright: upright.swapaxes(0, 1),
    6: np.rot90,
    7: lambda upright: np.rot90(upright, 2).swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, -1),
}


def save(path, picture, kind, orientation=1, **options):
    exif = Image.Exif()
    exif[0x0112] = orientation
    pillow_heif.register_heif_opener()
    Image.fromarray(STORED[orientation](picture)[..., ::-1]).save(path, kind, exif=exif.tobytes(), **options)
    return path


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_exif_turns_the_picture_upright_whatever_the_file_is_called(tmp_path, kind, orientation):
    assert difference(load_picture(save(tmp_path / "a.jpg", PICTURE, kind, orientation)), PICTURE) < 6


@pytest.mark.parametrize("orientation", STORED)
def test_a_compressed_tiff_is_turned_once(tmp_path, orientation):
    path = save(tmp_path / "a.tif", PICTURE, "TIFF", orientation, compression="tiff_lzw")
    assert np.array_equal(load_picture(path), PICTURE)


@pytest.mark.parametrize(("kind", "enough", "shrunk"), [("JPEG", 40, 2), ("JPEG", 49, 1), ("PNG", 40, 1)])
def test_a_big_jpeg_is_decoded_small(tmp_path, kind, enough, shrunk):
    picture, times = load_reduced(save(tmp_path / "a", PICTURE, kind, 6), enough)
    assert times == shrunk
    assert difference(picture, cv2.resize(PICTURE, None, fx=1 / shrunk, fy=1 / shrunk)) < 6


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("share", [0.1, 0.9])
def test_a_truncated_file_says_so(tmp_path, kind, share):
    path = save(tmp_path / "a", cv2.resize(PICTURE, (900, 600)), kind)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(PictureError, match="truncated"):
        load_picture(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"roll 1 2 3", "is not a picture"),
        (b"\0\0\0\x18ftypmp42" + bytes(99), "is not a picture"),
    ],
)
def test_other_files_say_what_they_are(tmp_path, content, cause):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(PictureError, match=cause):
        load_picture(tmp_path / "a.jpg")


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    data = bytearray(write(tmp_path / "a.png", PICTURE).read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(PictureError, match="limit of 100 megapixels"):
        load_picture(tmp_path / "a.png")
