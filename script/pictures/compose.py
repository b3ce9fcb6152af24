"""Makes one drawing of the layers of a recipe. The head of cards.txt explains a recipe."""

import io
import json
import tomllib
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import resvg_py
from PIL import Image

SVG = "http://www.w3.org/2000/svg"
PEN = 'fill="none" stroke="#000" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
FAR = 500  # beyond the edge of any drawing
STRING = "string"  # the one layer that is no thing
LINE_SHARE = 1 / 36  # of a card's longer side

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def longer_side(self) -> float:
        return max(self.width, self.height)


@dataclass
class Layer:
    part: str
    size: float | None = None
    flip: bool = False
    options: dict[str, list[float]] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Layer":
        words = text.split()
        layer = cls(words.pop(0))
        if words and words[0][0].isdigit():
            layer.size = float(words.pop(0))
        while words:
            word = words.pop(0)
            if word == "flip":
                layer.flip = True
            elif word in {"at", "on", "under", "pin", "turn", "cut", "keep", "above", "below", "through"}:
                layer.options[word] = [float(number) for number in words.pop(0).split(",")]
            else:
                raise ValueError(f"'{word}' means nothing in '{text}'")
        return layer


def render(svg: str, **size: int) -> Image.Image:
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, **size))))


@cache
def bounds(drawing: str) -> Box:
    """Measured in pixels, since cuts and the width of lines count too."""
    start, side, zoom = -80, 240, 2
    svg = f'<svg xmlns="{SVG}" viewBox="{start} {start} {side} {side}">{drawing}</svg>'
    left, top, right, bottom = render(svg, width=side * zoom).getchannel("A").getbbox()
    return Box(start + left / zoom, start + top / zoom, (right - left) / zoom, (bottom - top) / zoom)


def outline(numbers: list[float]) -> str:
    if len(numbers) == 4:
        left, top, right, bottom = numbers
        numbers = [left, top, right, top, right, bottom, left, bottom]
    return "M" + " ".join(f"{number:g}" for number in numbers) + "z"


def keep(drawing: str, path: str, name: str) -> str:
    clip = f'<clipPath id="{name}"><path clip-rule="evenodd" d="{path}"/></clipPath>'
    return f'{clip}<g clip-path="url(#{name})">{drawing}</g>'


def cut(drawing: str, numbers: list[float], name: str) -> str:
    return keep(drawing, outline([-FAR, -FAR, FAR, FAR]) + outline(numbers), name)


class Composer:
    def __init__(self, openmoji: Path, parts: Path) -> None:
        self._parts = tomllib.loads(parts.read_text(encoding="utf-8"))
        index = json.loads((openmoji / "data/openmoji.json").read_text(encoding="utf-8"))
        # Some names come twice, and the first is Unicode's own.
        self._files = {e["annotation"]: openmoji / f"color/svg/{e['hexcode']}.svg" for e in reversed(index)}

    def card(self, layers: list[Layer]) -> str:
        # The lines' width follows from the card's size, so that every card is shown in the same pen.
        line = bounds(self._layers(layers, 2)).longer_side * LINE_SHARE
        drawing = self._layers(layers, line)
        box = bounds(drawing)
        left, top = box.left - line, box.top - line
        width, height = box.width + 2 * line, box.height + 2 * line
        return (
            f'<svg xmlns="{SVG}" viewBox="{left:.1f} {top:.1f} {width:.1f} {height:.1f}">'
            "<desc>Made from OpenMoji (openmoji.org). CC BY-SA 4.0.</desc>"
            f'<path fill="#fff" d="{outline([-FAR, -FAR, FAR, FAR])}"/>{drawing}</svg>\n'
        )

    def _layers(self, layers: list[Layer], line: float) -> str:
        return "".join(self._layer(layer, line, f"c{number}") for number, layer in enumerate(layers))

    def _layer(self, layer: Layer, line: float, name: str) -> str:
        options = layer.options
        if layer.part == STRING:
            pen = PEN.replace('"2"', f'"{line * 0.8:.2f}"')
            return f'<path {pen} d="M{" ".join(f"{number:g}" for number in options["through"])}"/>'
        box = bounds(self._part(layer.part, 1, "part"))
        scale = layer.size / box.longer_side if layer.size else 1
        # A small part in the card's full pen would be all ink.
        drawing = self._part(layer.part, min(line / 2 / scale, 1.3), f"{name}p")
        if "cut" in options:
            drawing = cut(drawing, options["cut"], f"{name}c")
        if "keep" in options:
            drawing = keep(drawing, outline(options["keep"]), f"{name}k")
        (from_x, from_y), (to_x, to_y) = _placing(options, box)
        [turn] = options.get("turn", [0])
        across = -scale if layer.flip else scale
        drawing = (
            f'<g transform="translate({to_x:g} {to_y:g}) rotate({turn:g}) scale({across:.3f} {scale:.3f}) '
            f'translate({-from_x:g} {-from_y:g})">{drawing}</g>'
        )
        if "above" in options or "below" in options:
            [top], [bottom] = options.get("below", [-FAR]), options.get("above", [FAR])
            drawing = keep(drawing, outline([-FAR, top, FAR, bottom]), name)
        return drawing

    def _part(self, part: str, boldness: float, name: str) -> str:
        spec = self._parts[part]
        group = ET.Element("g")
        if "art" in spec:
            group.extend(ET.parse(self._files[spec["art"]]).getroot())
        eyes = "".join(f'<circle cx="{x}" cy="{y}" r="1.5"/>' for x, y in spec.get("eyes", []))
        group.extend(ET.fromstring(f"<g><g {PEN}>{spec.get('draw', '')}</g>{eyes}</g>"))
        for element in group.iter():
            element.tag = element.tag.removeprefix(f"{{{SVG}}}")
            element.text = element.tail = None
            element.attrib.pop("id", None)
            if width := element.get("stroke-width"):
                element.set("stroke-width", f"{float(width) * boldness:.2f}")
            for paint in ("fill", "stroke"):
                if colour := spec.get("paint", {}).get(element.get(paint, "").lower()):
                    element.set(paint, colour)
        drawing = ET.tostring(group, encoding="unicode")
        return cut(drawing, spec["cut"], name) if "cut" in spec else drawing


def _placing(options: dict[str, list[float]], box: Box) -> tuple[Point, Point]:
    """A point of the part, and the point of the card where it goes."""
    middle = box.left + box.width / 2
    for word, share in (("under", 0), ("at", 0.5), ("on", 1)):
        if word in options:
            return tuple(options.get("pin", (middle, box.top + share * box.height))), tuple(options[word])
    return (36, 36), (36, 36)
