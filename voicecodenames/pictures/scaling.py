"""Opens a photo as a small, upright image, and makes of it the JPEG that the screens show."""

import contextlib
import io
import math
import warnings

from PIL import ExifTags, Image, ImageCms, ImageOps

from voicecodenames.messages import Message

LONGER_SIDE = 800
MOST_MEGAPIXELS = 80
MOST_MEGABYTES = 40
MOST_BYTES = MOST_MEGABYTES * 1_000_000
KINDS = "JPEG, PNG, WebP, HEIC or AVIF"

_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")
_ROWS_AT_ONCE = 64
_LONGEST_REAL_SIDE = 65_535  # the most that a JPEG can hold


class Unusable(Exception):
    """Its message completes a sentence that begins with the file's name."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unusable(Message("photos.large", n=MOST_MEGABYTES))


def upright(original: bytes, longer_side: int) -> Image.Image:
    """In sRGB, on white, with no metadata, and never enlarged. Raises Unusable."""
    import pi_heif  # here, since most evenings open no photo

    pi_heif.register_heif_opener()
    check_size(len(original))
    Image.MAX_IMAGE_PIXELS = None  # its own limit is higher than the one here, and hides the size
    too_large, damaged = Message("photos.pixels", n=MOST_MEGAPIXELS), Message("photos.damaged")
    try:
        # Pillow warns of odd metadata, which is dropped anyway.
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(original), formats=_FORMATS)
            if photo.width * photo.height > MOST_MEGAPIXELS * 1_000_000:
                raise Unusable(damaged if max(photo.size) > _LONGEST_REAL_SIDE else too_large)
            photo.draft(None, (longer_side, longer_side))
            small = _shrunk(_pixels(photo, original), longer_side)
            _follow_metadata(photo, small)
    except (OSError, SyntaxError, ValueError, RuntimeError, EOFError):
        raise Unusable(damaged) from None
    # A new image has none of the old one's metadata.
    plain = Image.new("RGB", small.size, "white")
    plain.paste(small, mask=small)
    return plain


def scale(original: bytes) -> bytes:
    file = io.BytesIO()
    upright(original, LONGER_SIDE).save(file, "JPEG", quality=85)
    return file.getvalue()


def _pixels(photo: Image.Image, original: bytes) -> Image.Image:
    if photo.format == "WEBP" and not getattr(photo, "is_animated", False):
        import webp

        # Pillow reads every WebP as an animation, and holds four copies of it.
        with contextlib.suppress(webp.WebPError):  # an animation of one frame is left to Pillow too
            return Image.fromarray(webp.WebPData.from_buffer(original).decode())
    photo.load()
    return photo


def _shrunk(photo: Image.Image, longer_side: int) -> Image.Image:
    """Strip by strip, since converting or resizing the whole would each copy it at full size."""
    factor = max(1, max(photo.size) // (2 * longer_side))
    small = Image.new("RGBA", (math.ceil(photo.width / factor), math.ceil(photo.height / factor)))
    for top in range(0, photo.height, factor * _ROWS_AT_ONCE):
        strip = photo.crop((0, top, photo.width, min(photo.height, top + factor * _ROWS_AT_ONCE)))
        if strip.mode == "I;16":  # converting would clip its greys to white
            strip = strip.point(lambda grey: grey / 256)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    small.thumbnail((longer_side, longer_side))
    return small


def _follow_metadata(photo: Image.Image, small: Image.Image) -> None:
    with contextlib.suppress(Exception):  # some cameras' tags can't be parsed
        small.getexif()[ExifTags.Base.Orientation] = photo.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(small, in_place=True)
    # Phones use a wider range of colours than sRGB, and would look dull once their profile is dropped.
    if profile := photo.info.get("icc_profile"):
        with contextlib.suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                small, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
