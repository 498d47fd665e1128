import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from vision.pictures import PictureError, load_picture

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


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif"])
def test_exif_turns_the_picture_upright(tmp_path, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(PICTURE).save(tmp_path / name, exif=exif)
    with Image.open(tmp_path / name) as image:
        wanted = np.asarray(ImageOps.exif_transpose(image))[..., ::-1]
    assert np.array_equal(load_picture(tmp_path / name), wanted)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_truncated_file_says_so(tmp_path, name):
    path = write(tmp_path / name, PICTURE)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(PictureError, match="truncated"):
        load_picture(path)


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"roll 1 2 3", "is not a picture")])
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
