"""Turns a photo into the small, upright JPEG that the screens show."""

import contextlib
import io
import warnings

from PIL import Image, ImageCms, ImageOps

LONGER_SIDE = 800
MOST_MEGAPIXELS = 80


class Unusable(Exception):
    """Its message completes a sentence that begins with the file's name."""


def scale(original: bytes) -> bytes:
    too_large = Unusable(f"has more than {MOST_MEGAPIXELS} megapixels: save a smaller copy")
    try:
        # Pillow warns of odd metadata, which is dropped anyway, and of sizes that are refused here.
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(original), formats=("JPEG", "PNG", "WEBP"))
            if photo.width * photo.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            photo.draft(None, (LONGER_SIDE, LONGER_SIDE))
            photo.load()
            small = _small_and_upright(photo)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Unusable("is damaged, or isn't a JPEG, PNG or WebP picture: save it again as a JPEG") from None
    # A new image has none of the old one's metadata.
    card = Image.new("RGB", small.size, "white")
    card.paste(small, mask=small)
    file = io.BytesIO()
    card.save(file, "JPEG", quality=85)
    return file.getvalue()


def _small_and_upright(photo: Image.Image) -> Image.Image:
    # Pillow turns the pixels first and then rewrites the EXIF, which fails on some cameras' tags.
    with contextlib.suppress(Exception):
        ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode == "I;16":  # converting would clip its greys to white
        photo = photo.point(lambda grey: grey / 256)
    small = photo.convert("RGBA")
    small.thumbnail((LONGER_SIDE, LONGER_SIDE))
    # Phones use a wider range of colours than sRGB, and would look dull once their profile is dropped.
    if profile := photo.info.get("icc_profile"):
        with contextlib.suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                small, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    return small
