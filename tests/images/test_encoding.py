import struct
import zlib
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from campaign.images import encoding
from campaign.images.encoding import LARGE, PORTRAIT, Shape, encode, read_stored
from campaign.ui.errors import Refused
from rules.errors import InputError
from tests.images.pictures import plain, saved

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
TURNED_HEIC = Path(__file__).with_name("turned.heic").read_bytes()
"""`quarters()`, saved by pillow-heif with Exif orientation 6."""
needs_heic = pytest.mark.skipif(not encoding.HEIC, reason="pi-heif has no wheel for this computer")


def encoded(content, shape=LARGE):
    return Image.open(BytesIO(encode(BytesIO(content), shape).content))


def quarters(size=(120, 80)):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize(size, Image.Resampling.NEAREST)


def corners(image):
    xs, ys = (2, image.width - 3), (2, image.height - 3)
    return [tuple(255 * (c > 127) for c in image.getpixel((x, y))[:3]) for y in ys for x in xs]


def claiming(width, height):
    """A PNG whose header gives a size, and whose pixels could not be decoded."""
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


@pytest.mark.parametrize("format", encoding.FORMATS)
def test_each_format_becomes_the_same_webp_picture(format):
    image = encoded(saved(quarters(), format))
    assert (image.format, image.size) == ("WEBP", (120, 80))
    assert corners(image) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("shape", [LARGE, PORTRAIT])
def test_a_photograph_is_turned_the_right_way_up(orientation, shape):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(quarters(), "JPEG", exif=exif)
    upright, image = ImageOps.exif_transpose(Image.open(BytesIO(content))), encoded(content, shape)
    assert corners(image) == corners(upright)
    assert image.size == ((80, 80) if shape.is_square else upright.size)


def test_a_phones_photograph_with_a_second_picture_inside_is_read():
    content = saved(quarters(), "MPO", save_all=True, append_images=[Image.new("RGB", (9, 9))])
    assert corners(encoded(content)) == [RED, GREEN, BLUE, WHITE]


def test_nothing_but_the_pixels_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Private"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "comment": b"Private", "xmp": b"Private", "icc_profile": profile}
    picture = encode(BytesIO(saved(quarters(), "JPEG", **extras) + b"Private"), LARGE)
    assert b"Private" not in picture.content
    assert b"ICCP" not in picture.content
    assert read_stored(picture.content) == picture


def test_broken_metadata_does_not_spoil_a_photograph():
    content = saved(quarters(), "JPEG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")
    assert corners(encoded(content)) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize(
    ("mode", "colour", "format", "expected"),
    [
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", WHITE),
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("LA", (200, 100), "PNG", (200, 200, 200, 100)),
    ],
)
def test_unusual_channels_keep_their_colour(mode, colour, format, expected):
    image = encoded(saved(Image.new(mode, (9, 9), colour), format))
    assert image.getpixel((4, 4)) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize(
    ("size", "shape", "expected"),
    [
        ((1000, 500), Shape(100), (100, 50)),
        ((9000, 1), LARGE, (4096, 1)),
        ((900, 1600), PORTRAIT, (384, 384)),
    ],
)
def test_a_large_picture_is_scaled_down(size, shape, expected):
    assert encoded(plain(size, format="JPEG"), shape).size == expected


def test_a_picture_that_compresses_badly_is_made_smaller_until_it_fits(monkeypatch):
    monkeypatch.setattr(encoding, "MAX_STORED_BYTES", 5000)
    noise = Image.frombytes("RGB", (200, 200), Random(1).randbytes(120_000))
    assert 2000 < len(encode(BytesIO(saved(noise)), LARGE).content) <= 5000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not an image"),
        (saved(quarters(), "JPEG")[:-60], "cut short"),
        (claiming(8200, 6300), "50 megapixels"),
        (claiming(10_000, 10_000), "50 megapixels"),
        (claiming(100_000, 100_000), "50 megapixels"),
        (claiming(8192, 6144), "damaged"),  # A phone's "50 megapixels" is within the limit.
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        encode(BytesIO(content), LARGE)


@needs_heic
def test_a_heic_photograph_is_turned_once_and_loses_its_metadata():
    image = encoded(TURNED_HEIC)
    assert (image.size, corners(image)) == ((80, 120), [BLUE, RED, WHITE, GREEN])
    assert not image.getexif()


@needs_heic
@pytest.mark.parametrize("length", [24, 300, -40])
def test_a_heic_photograph_that_is_cut_short_is_refused(length):
    with pytest.raises(Refused, match="cut short"):
        encoded(TURNED_HEIC[:length])


def test_where_heic_cannot_be_read_the_refusal_says_what_to_do(monkeypatch):
    monkeypatch.setattr(encoding, "HEIC", ())
    with pytest.raises(Refused, match=r"HEIC.*Save it as JPEG"):
        encoded(TURNED_HEIC)


def test_a_file_past_25_mb_is_refused():
    assert encoded(plain().ljust(25 * 2**20)).size == (40, 30)
    with pytest.raises(Refused, match="25 MB"):
        encoded(plain().ljust(25 * 2**20 + 1))


@pytest.mark.parametrize(
    "content",
    [
        plain(),
        plain(format="WEBP")[:-9],
        plain(format="WEBP") + b"<script>",
        plain((385, 9), format="WEBP"),
        saved(quarters(), "WEBP", xmp=b"Private"),
        saved(quarters(), "WEBP", save_all=True, append_images=[quarters().rotate(180)]),
    ],
    ids=["png", "cut", "tail", "wide", "metadata", "moving"],
)
def test_an_exported_picture_must_be_one_that_could_have_been_stored(content):
    with pytest.raises(InputError):
        read_stored(content, PORTRAIT)
