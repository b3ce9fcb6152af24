"""Draws word cards and key cards, and photographs them badly: slanted, blurred, with glare and clutter."""

import io
import random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from voicecodenames.words import lists

FONTS = ("DejaVuSans-Bold.ttf", "DejaVuSans.ttf")
ODD_WORDS = ("café", "new york", "limón", "ice cream", "piñata", "scuba diver", "crème", "loch ness")
COLOURS = {
    "red": (205, 40, 50),
    "blue": (35, 125, 195),
    "bystander": (215, 205, 175),
    "assassin": (45, 42, 45),
}


def _text(word, font, size, width, colour):
    face = ImageFont.truetype(font, size)
    face = ImageFont.truetype(font, min(size, int(size * width / face.getlength(word.upper()))))
    image = Image.new("RGBA", (width + 8, 2 * size))
    ImageDraw.Draw(image).text((width / 2 + 4, size), word.upper(), colour, face, anchor="mm")
    return image


def word_card(word):
    card = Image.new("RGBA", (300, 196))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, 299, 195), 18, (232, 216, 192))
    draw.rounded_rectangle((16, 16, 283, 179), 10, outline=(190, 170, 140), width=2)
    draw.rectangle((225, 28, 272, 92), (212, 196, 172))
    draw.rounded_rectangle((26, 108, 273, 170), 8, (250, 248, 244))
    card.alpha_composite(_text(word, FONTS[0], 31, 232, (25, 22, 22)), (30, 108))
    card.alpha_composite(_text(word, FONTS[1], 23, 180, (135, 115, 90)).rotate(180), (30, 52))
    return card


def _table(rng, size):
    """Wood or a patterned cloth, with things lying about."""
    shade = np.array([rng.randint(70, 210), rng.randint(50, 170), rng.randint(30, 140)])
    grain = cv2.resize(
        np.random.default_rng(rng.getrandbits(32)).normal(1, 0.08, (size // 8, 6)), (size, size)
    )
    table = Image.fromarray((grain[..., None] * shade).clip(0, 255).astype(np.uint8)).convert("RGBA")
    draw = ImageDraw.Draw(table)
    for _ in range(rng.choice((10, 10, 400))):
        x, y, across, down = (
            rng.randrange(size),
            rng.randrange(size),
            rng.randint(20, 150),
            rng.randint(20, 150),
        )
        rng.choice((draw.ellipse, draw.rectangle))(
            (x, y, x + across, y + down), tuple(rng.choices(range(256), k=3))
        )
    return table


def _lay(table, thing, centre, degrees):
    thing = thing.rotate(degrees, Image.BICUBIC, expand=True)
    table.paste(thing, (round(centre[0] - thing.width / 2), round(centre[1] - thing.height / 2)), thing)


def _photograph(table, rng, shown, turns):
    """`shown` is the width and height of the middle of the table that must be in the picture."""
    width, height = 1600, 1200
    zoom = min(width / shown[0], height / shown[1]) * rng.uniform(0.72, 0.88)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * np.array(shown) / 2
    slant, angle = rng.uniform(0, 0.14), np.radians(rng.uniform(-7, 7))
    seen = square * zoom * np.column_stack([1 + slant * np.array([-1, -1, 1, 1]), np.full(4, 1 - slant)])
    seen = seen @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    warp = cv2.getPerspectiveTransform(
        np.float32(square + table.width / 2), np.float32(seen + np.array([width, height]) / 2)
    )
    flat = np.asarray(table.convert("RGB").filter(ImageFilter.GaussianBlur(0.4 / zoom)))
    photo = cv2.warpPerspective(flat, warp, (width, height), borderMode=cv2.BORDER_REPLICATE).astype(
        np.float32
    )
    y, x = np.mgrid[:height, :width].astype(np.float32)
    light = rng.uniform(0.45, 1.05) * (
        1 - rng.uniform(0, 0.4) * (x / width if rng.random() < 0.5 else y / height)
    )
    lamp = np.float32([1, rng.uniform(0.85, 1), rng.uniform(0.65, 1)])
    from_the_glare = np.hypot(x - rng.uniform(400, 1200), y - rng.uniform(300, 900)) / rng.uniform(100, 260)
    glare = rng.choice((0, 60, 110, 150)) * np.exp(-(from_the_glare**2))
    photo = cv2.GaussianBlur(
        (photo * light[..., None] + glare[..., None]) * lamp, (0, 0), rng.uniform(0.5, 1.8)
    )
    photo += 4 * np.random.default_rng(rng.getrandbits(32)).standard_normal(photo.shape, np.float32)
    file = io.BytesIO()
    Image.fromarray(np.rot90(photo.clip(0, 255).astype(np.uint8), turns)).save(file, "JPEG", quality=80)
    return file.getvalue()


def some_words(seed):
    rng = random.Random(seed)
    odd = rng.sample(ODD_WORDS, 2)
    return rng.sample(odd + rng.sample([it for it in lists.load("classic").words if it not in odd], 23), 25)


def board_photo(words, seed, turns=None):
    """A word that is "" leaves a gap."""
    rng = random.Random(seed)
    table = _table(rng, 2600)
    for _ in range(3):  # leaflets and packets
        x, y = rng.randint(300, 2300), rng.choice((rng.randint(300, 560), rng.randint(2040, 2300)))
        _lay(
            table,
            _text(rng.choice(("rules", "salted", "menu")), FONTS[0], 40, 300, (20, 20, 20)),
            (x, y),
            rng.uniform(-40, 40),
        )
    for at, word in enumerate(words):
        centre = 1300 + (at % 5 - 2) * 335 + rng.gauss(0, 12), 1300 + (at // 5 - 2) * 228 + rng.gauss(0, 9)
        if word:
            _lay(table, word_card(word), centre, rng.gauss(0, 4))
    return _photograph(table, rng, (1700, 1180), rng.randrange(4) if turns is None else turns)


def some_roles(seed):
    rng = random.Random(seed)
    return rng.sample(["red", "blue"] * 8 + [rng.choice(("red", "blue")), "assassin"] + ["bystander"] * 7, 25)


def key_photo(roles, seed):
    rng, card = random.Random(seed), Image.new("RGBA", (720, 720))
    draw, first = ImageDraw.Draw(card), max(("red", "blue"), key=roles.count)
    draw.rounded_rectangle((0, 0, 719, 719), 50, (150, 125, 120))
    draw.rounded_rectangle((85, 85, 634, 634), 25, (22, 20, 24))
    for x, y, across, down in ((360, 45, 40, 14), (360, 675, 40, 14), (45, 360, 14, 40), (675, 360, 14, 40)):
        draw.rectangle((x - across, y - down, x + across, y + down), COLOURS[first])
    for at, role in enumerate(roles):
        x, y = 160 + at % 5 * 100, 160 + at // 5 * 100
        draw.rounded_rectangle((x - 44, y - 44, x + 44, y + 44), 10, COLOURS[role])
        pale = tuple(min(255, part + 70) for part in COLOURS[role])
        if role == "assassin":
            draw.line(
                (x - 22, y - 22, x + 22, y + 22, x, y, x - 22, y + 22, x + 22, y - 22), (170, 170, 170), 7
            )
        elif role != "bystander":
            draw.regular_polygon((x, y, 24), 4 if role == "red" else 24, 45, outline=pale, width=4)
    table = _table(rng, 2600)
    _lay(table, card, (1300 + rng.uniform(-60, 60), 1300), rng.uniform(-12, 12))
    return _photograph(table, rng, (side := rng.uniform(800, 1700), side), 0)
