"""Turn an uploaded file into a small, upright WebP picture that holds nothing but its pixels."""

import struct
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from threading import Lock
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from campaign.ui.errors import Refused
from rules.errors import InputError

try:
    import pi_heif
except ImportError:  # It is installed only where it has wheels.
    HEIC: tuple[str, ...] = ()
else:
    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    HEIC = ("HEIF",)

MEGABYTE = 2**20
MAX_UPLOAD_BYTES = 25 * MEGABYTE
MAX_MEGAPIXELS = 50
"""In whole millions. The cameras that are sold as 50 megapixels take up to 50.3."""
MAX_STORED_BYTES = 4 * MEGABYTE
MAX_STORED_SIDE = 4096
QUALITY = 82
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
FORMAT_NAMES = f"JPEG, PNG, WebP, {'HEIC, ' if HEIC else ''}GIF, AVIF or BMP"
DAMAGED = "The image is damaged or cut short. Save it again."
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1")
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
"""What Pillow's readers raise for a broken file."""
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By Exif orientation. `ImageOps.exif_transpose` would copy the image at its full size."""

# A large image takes hundreds of megabytes while it is decoded.
_one_at_a_time = Lock()


class Shape(NamedTuple):
    max_side: int
    is_square: bool = False


PORTRAIT = Shape(384, is_square=True)
LARGE = Shape(MAX_STORED_SIDE)


class Picture(NamedTuple):
    content: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()


def encode(file: IO[bytes], shape: Shape) -> Picture:
    """It can take seconds, so call it before locking the campaign. Raises `Refused`."""
    if file.seek(0, 2) > MAX_UPLOAD_BYTES:
        raise Refused(f"The image is larger than {MAX_UPLOAD_BYTES // MEGABYTE} MB.")
    file.seek(0)
    too_many_pixels = f"The image has more than {MAX_MEGAPIXELS} megapixels. Scale it down."
    try:
        source = Image.open(file, formats=FORMATS + HEIC)
        if source.width * source.height // 1_000_000 > MAX_MEGAPIXELS:
            raise Refused(too_many_pixels)
        with _one_at_a_time:
            return _as_webp(_prepared(source, shape))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(too_many_pixels) from None
    except UnidentifiedImageError:
        raise Refused(_why_unreadable(file)) from None
    except DAMAGE:
        raise Refused(DAMAGED) from None


def read_stored(content: bytes, shape: Shape = LARGE) -> Picture:
    """Check a picture from an exported file, which must be as `encode` would have made it."""
    if len(content) > MAX_STORED_BYTES:
        raise InputError("image", f"must be at most {MAX_STORED_BYTES // MEGABYTE} MB")
    try:
        image = Image.open(BytesIO(content), formats=["WEBP"])
    except (*DAMAGE, Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError("image", "must be a whole WebP picture") from None
    if max(image.size) > shape.max_side:
        raise InputError("image", f"must be at most {shape.max_side} pixels across")
    has_extras = image.info.keys() & {"exif", "xmp", "icc_profile"}
    has_a_tail = int.from_bytes(content[4:8], "little") + 8 != len(content)
    if has_extras or has_a_tail or getattr(image, "is_animated", False):
        raise InputError("image", "must be one still picture, with no metadata")
    return Picture(content, *image.size)


def _why_unreadable(file: IO[bytes]) -> str:
    file.seek(4)
    if file.read(8) not in HEIC_BRANDS:
        return f"This is not an image that Throwdown reads. Use {FORMAT_NAMES}."
    if HEIC:
        return DAMAGED
    return (
        "This is a HEIC photograph, which Throwdown cannot read on this computer. Save it as "
        "JPEG, or pick it from the photo library on an iPhone, which converts it."
    )


def _prepared(source: Image.Image, shape: Shape) -> Image.Image:
    factor = min(1, shape.max_side / (min if shape.is_square else max)(source.size))
    source.draft(None, _scaled(source.size, factor))  # A JPEG can be decoded at a smaller size.
    source.load()
    turn, profile = _turn_of(source), source.info.get("icc_profile")
    image = _with_plain_channels(source)
    box = (0.0, 0.0, float(image.width), float(image.height))
    if shape.is_square:
        image, turn = image if turn is None else image.transpose(turn), None
        box = _square_of(image)
    size = (round(box[2] - box[0]), round(box[3] - box[1]))
    size = _scaled(size, min(1, shape.max_side / max(size)))
    image = _in_srgb(image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2), profile)
    return image if turn is None else image.transpose(turn)


def _square_of(image: Image.Image) -> tuple[float, float, float, float]:
    """Of a tall picture it is the upper part, where the face usually is."""
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 4
    return left, top, left + side, top + side


def _scaled(size: tuple[int, int], factor: float) -> tuple[int, int]:
    return max(1, round(size[0] * factor)), max(1, round(size[1] * factor))


def _turn_of(source: Image.Image) -> Image.Transpose | None:
    try:
        return UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    except (*DAMAGE, TypeError):
        return None  # Broken metadata does not spoil the pixels.


def _with_plain_channels(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting 16-bit grey directly would turn all but the darkest pixels white.
        return image.point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones use a wider range of colours, which would look dull once their profile is gone."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image.convert(mode)


def _as_webp(image: Image.Image) -> Picture:
    while True:
        image.info = {}
        image.save(out := BytesIO(), "WEBP", quality=QUALITY, method=2)
        if out.tell() <= MAX_STORED_BYTES:
            return Picture(out.getvalue(), *image.size)
        factor = 0.95 * (MAX_STORED_BYTES / out.tell()) ** 0.5
        image = image.resize(_scaled(image.size, factor), Image.Resampling.LANCZOS)
