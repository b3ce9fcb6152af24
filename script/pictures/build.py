"""Draws the deck of cards.txt into the package, and contact sheets of it into the given folder."""

import sys
from pathlib import Path

from compose import STRING, Composer, Layer, render
from PIL import Image, ImageDraw, ImageOps

HERE = Path(__file__).parent
CARDS = HERE.parents[1] / "voicecodenames/pictures/data/cards"


def recipes() -> dict[str, list[Layer]]:
    found = {}
    for line in (HERE / "cards.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        name, _, recipe = line.partition(": ")
        layers = [Layer.parse(text) for text in recipe.split(";")]
        if name in found or sorted(name.split("-")) != sorted({layer.part for layer in layers} - {STRING}):
            sys.exit(f"{name}: a card needs a name of its own that lists just the things it draws.")
        found[name] = layers
    return found


def write_sheets(cards: dict[str, str], stem: Path, cell: tuple[int, int], columns: int, rows: int) -> None:
    width, height = cell
    caption = 12 if width > 100 else 0
    step_x, step_y = width + 4, height + caption + 4
    names = list(cards)
    for page, start in enumerate(range(0, len(names), columns * rows), 1):
        sheet = Image.new("RGB", (columns * step_x, rows * step_y), "#ccc")
        for place, name in enumerate(names[start : start + columns * rows]):
            x, y = place % columns * step_x + 2, place // columns * step_y + 2
            picture = render(cards[name], width=2 * width).convert("RGB")
            sheet.paste(ImageOps.pad(picture, cell, color="white"), (x, y))
            if caption:
                ImageDraw.Draw(sheet).text((x, y + height), name, "black")
        sheet.save(f"{stem}-{page}.png")


def main(folder: Path) -> None:
    composer = Composer(folder / "package", HERE / "parts.toml")
    cards = {name: composer.card(layers) for name, layers in recipes().items()}
    CARDS.mkdir(exist_ok=True)
    for old in CARDS.glob("*.svg"):
        old.unlink()
    for name, svg in cards.items():
        (CARDS / f"{name}.svg").write_text(svg, encoding="utf-8")
    write_sheets(cards, folder / "large", (172, 150), 7, 6)
    write_sheets(cards, folder / "small", (84, 56), 12, 10)
    print(f"{len(cards)} cards. Look at the contact sheets in {folder}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
