import errno
import io
import random
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from voicecodenames import pictures
from voicecodenames.errors import UserError
from voicecodenames.pictures import photos, scaling

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF"]
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def numbered(number, kind="PNG"):
    return saved(Image.new("RGB", (30 + number, 20), RED), kind)


def shown(original):
    picture = pictures.picture(photos.add(original))
    assert picture.media_type == "image/jpeg"
    return Image.open(io.BytesIO(picture.data), formats=["JPEG"])


def near(colour):
    return pytest.approx(colour, abs=8)


def claiming_size(width, height):
    png = numbered(0)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.fixture
def folder(tmp_path):
    for number in range(20):
        kind = FORMATS[number % 3]
        (tmp_path / f"Été {number:02}.{kind}").write_bytes(numbered(number, kind))
    return tmp_path


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("orientation", "size", "red_corner"),
    [
        (1, (80, 40), (5, 5)),
        (2, (80, 40), (75, 5)),
        (3, (80, 40), (75, 35)),
        (6, (40, 80), (35, 5)),
        (8, (40, 80), (5, 75)),
    ],
)
def test_a_photo_is_upright(kind, orientation, size, red_corner):
    image = Image.new("RGB", (80, 40), BLUE)
    image.paste(RED, (0, 0, 20, 20))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    card = shown(saved(image, kind, exif=exif))
    assert card.size == size
    assert card.getpixel(red_corner) == near(RED)


def test_a_heic_is_turned_once():
    """The sample is 128 by 64, blue with a red top left corner, and asks for a quarter turn clockwise."""
    card = shown((Path(__file__).parent / "samples" / "on-its-side.heic").read_bytes())
    assert card.size == (64, 128)
    assert (card.getpixel((56, 8)), card.getpixel((8, 8))) == (near(RED), near(BLUE))


def test_a_large_photo_is_shrunk_whole_to_any_side():
    image = Image.new("RGB", (1501, 2003), BLUE)
    image.paste(RED, (0, 1900, 1501, 2003))
    small = scaling.upright(saved(image), 200)
    assert (small.mode, small.size) == ("RGB", (150, 200))
    assert {small.getpixel((149, row)) for row in range(185)} == {BLUE}
    assert small.getpixel((149, 199)) == RED


def test_a_webp_of_48_megapixels_fits_in_a_pi(tmp_path):
    Image.new("RGB", (8000, 6000), RED).save(tmp_path / "large.webp", method=0)
    program = """
import pathlib
from voicecodenames.pictures import scaling
print(*scaling.upright(pathlib.Path("large.webp").read_bytes(), 800).size)
print(pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    *size, kilobytes = map(int, printed.split())
    assert size == [800, 600]
    assert kilobytes < 400_000


@pytest.mark.parametrize("kind", FORMATS)
def test_a_photo_is_scaled_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "secret"}
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", "secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    metadata = {"exif": exif, "xmp": b"secret", "comment": "secret", "pnginfo": text, "icc_profile": profile}
    original = saved(Image.new("RGB", (1200, 900), RED), kind, **metadata)
    assert b"secret" in original
    card = shown(original)
    assert card.size == (800, 600)
    assert [segment for segment, _ in card.applist] == ["APP0"]
    assert b"secret" not in card.fp.getvalue()
    assert card.getpixel((5, 5)) == near(RED)


def test_colours_follow_the_profile_that_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert shown(saved(Image.new("RGB", (9, 9), RED), icc_profile=swapped)).getpixel((4, 4)) == near(BLUE)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, WHITE),
        ("RGBA", (0, 0, 0, 0), "WEBP", {}, WHITE),
        ("RGB", RED, "WEBP", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}, RED),
        ("P", 0, "PNG", {"transparency": 0}, WHITE),
        ("I;16", 0x8000, "PNG", {}, (128, 128, 128)),
        ("L", 128, "JPEG", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, RED),
        ("RGB", RED, "MPO", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}, RED),
        ("RGB", RED, "JPEG", {"icc_profile": b"nonsense"}, RED),
        ("RGB", RED, "JPEG", {"exif": b"Exif\0\0nonsense"}, RED),
    ],
)
def test_files_as_cameras_and_editors_save_them(mode, colour, kind, options, expected):
    assert shown(saved(Image.new(mode, (9, 9), colour), kind, **options)).getpixel((4, 4)) == near(expected)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_file_is_shown_or_refused(kind):
    rng = random.Random(1)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    whole = saved(Image.frombytes("RGB", (12, 12), rng.randbytes(432)), kind, exif=exif)
    refusals = []
    for _ in range(100):
        damaged = bytearray(whole[: rng.choice([len(whole), rng.randrange(1, len(whole))])])
        damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            shown(bytes(damaged))
        except UserError as error:
            refusals.append(str(error))
    assert refusals
    assert all(refusal.startswith("is damaged") for refusal in refusals)


def test_a_folder_is_left_as_it_was_and_its_games_outlive_it(folder):
    before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}
    steps = []
    found = photos.from_folder(folder, lambda *step: steps.append(step))
    assert {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()} == before
    assert steps == [(done, 20) for done in range(1, 21)]
    assert found.skipped == photos.added() == ()
    for file in before:
        file.unlink()
    deal = pictures.pick(found.cards, random.Random(1), pictures.things)
    assert len({pictures.picture(card) for card in deal} - {None}) == 20
    assert pictures.things(deal[0]) == ()


def test_a_photo_is_scaled_once_until_it_changes_or_its_copy_is_lost(folder, home, monkeypatch):
    first = photos.from_folder(folder).cards
    scaled, scale = [], photos.scale
    monkeypatch.setattr(photos, "scale", lambda original: scaled.append(original) or scale(original))
    (folder / "Été 19.PNG").rename(folder / "Été 99.png")
    assert photos.from_folder(folder).cards == first
    assert scaled == []
    (folder / "Été 99.png").write_bytes(numbered(99))
    (home / "photos" / f"{first[1]}.jpg").unlink()
    assert pictures.picture(first[1]) is None
    assert set(first) - set(photos.from_folder(folder).cards) == {first[19]}
    assert scaled == [numbered(1), numbered(99)]


def test_files_that_cannot_be_used_are_named_and_skipped(folder):
    (folder / "cut.jpg").write_bytes(numbered(50, "JPEG")[:-20])
    (folder / "empty.png").touch()
    (folder / "moving.gif").write_bytes(numbered(51, "GIF"))
    with (folder / "video.mov").open("wb") as video:
        video.truncate(scaling.MOST_BYTES + 1)
    for unmentioned in (".DS_Store", "._cut.jpg", "Thumbs.db"):
        (folder / unmentioned).touch()
    (folder / "more").mkdir()
    found = photos.from_folder(folder)
    assert len(found.cards) == 20
    unreadable = "is damaged, or isn't a JPEG, PNG, WebP, HEIC or AVIF picture: save it again as a JPEG."
    assert found.skipped == (
        *(f"'{name}' {unreadable}" for name in ("cut.jpg", "empty.png", "moving.gif")),
        "'video.mov' is larger than 40 MB: save a smaller copy.",
    )


def test_too_few_are_refused_with_what_was_skipped_and_a_copy_counts_once(folder):
    (folder / "Été 00.JPEG").write_bytes(numbered(1))
    (folder / "phone.heic").write_bytes(b"ftypheic")
    with pytest.raises(UserError, match=r"'phone.heic' is .*\nPictures needs 20 .* has 19: put 1 more"):
        photos.from_folder(folder)


@pytest.mark.parametrize("name", ["missing", "Été 01.PNG"])
def test_what_is_no_folder_is_refused(folder, name):
    with pytest.raises(UserError, match=f"{name} .*: name a folder of photos"):
        photos.from_folder(folder / name)


def test_too_many_are_refused(folder, monkeypatch):
    monkeypatch.setattr(photos, "MOST_PHOTOS", 2)
    with pytest.raises(UserError, match="has 20 files and the limit is 2: copy"):
        photos.from_folder(folder)
    for number in (0, 1, 1):
        photos.add(numbered(number))
    with pytest.raises(UserError, match="is past the limit of 2 photos: remove"):
        photos.add(numbered(2))


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
def test_too_many_pixels_are_refused_before_they_are_read(side, recwarn):
    with pytest.raises(UserError, match="has more than 80 megapixels: save a smaller copy"):
        photos.add(claiming_size(side, side))
    assert not recwarn


def test_too_many_bytes_are_refused():
    with pytest.raises(UserError, match="is larger than 40 MB"):
        photos.add(bytes(scaling.MOST_BYTES + 1))


def test_added_photos_are_kept_until_removed_and_then_still_show_in_a_saved_game():
    with ThreadPoolExecutor(4) as uploads:
        first, again, _, second = uploads.map(lambda n: photos.add(numbered(n)), [0, 0, 0, 1])
    assert first == again
    assert sorted(photos.added()) == sorted([first, second])
    photos.remove(first)
    photos.remove(f"../{first}.jpg")
    assert photos.added() == (second,)
    assert pictures.picture(first)


def test_only_copies_that_nothing_needs_are_deleted(folder):
    of_the_folder = photos.from_folder(folder).cards
    kept, on_the_table, unused = (photos.add(numbered(number)) for number in (50, 51, 52))
    for card in (on_the_table, unused):
        photos.remove(card)
    photos.delete_unused({on_the_table})
    assert all(map(pictures.picture, (kept, on_the_table, *of_the_folder)))
    assert pictures.picture(unused) is None


@pytest.mark.parametrize("left", [0, 300])
def test_an_empty_or_cut_copy_is_never_dealt_and_adding_it_again_mends_it(home, left):
    card = photos.add(numbered(0))
    copy = home / "photos" / f"{card}.jpg"
    copy.write_bytes(copy.read_bytes()[:left])
    assert (photos.added(), pictures.picture(card)) == ((), None)
    assert shown(numbered(0)).size == (30, 20)


def test_removing_from_a_read_only_folder_is_a_sentence(monkeypatch):
    card = photos.add(numbered(0))

    def refuse(*_, **__):  # no permission stops root
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as disk, pytest.raises(UserError, match=r"can't be removed \(Read-only"):
        disk.setattr(Path, "unlink", refuse)
        photos.remove(card)


def test_a_home_that_cannot_be_written_to_is_named(home):
    (home / "photos").touch()
    with pytest.raises(UserError, match="Can't keep photos in"):
        photos.add(numbered(0))
