"""Finds the printed words in a photo, whichever way up, with RapidOCR's models."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from rapidocr import RapidOCR
from rapidocr.ch_ppocr_rec import TextRecInput

from voicecodenames.scanning.lattice import Pixels, Points

Line = tuple[Points, Points, Points]
"""Its centre, its direction, and its length and height."""

_FIRST_LOOK, _SECOND_LOOK = 0.25e6, 0.75e6  # pixels, with which the search's time and memory grow
_ENOUGH_LINES = 15
_LINE_HEIGHT = 48
_MOST_LINES = 110
_CROOKED = np.cos(np.radians(40))
_CLEAR = 0.93
_SETTINGS = {
    "Global.log_level": "critical",
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # the game needs the other cores
    "Det.limit_side_len": 32,
    "Det.box_thresh": 0.4,
    "Rec.rec_img_shape": [3, _LINE_HEIGHT, 96],
}


@dataclass(frozen=True)
class Printed:
    text: str
    score: float
    centre: Points
    along: Points
    """The way that it reads, of length 1."""
    length: float
    height: float
    ink: float
    """How much darker than its paper, from 0 to 1."""
    is_cut: bool
    """It runs into the photo's edge."""


class PrintReader:
    def __init__(self, photo: Pixels) -> None:
        self._photo = photo
        engine: Any = RapidOCR(params=_SETTINGS)
        # Its own pipeline takes all text to be one way up, so its three models are run apart.
        self._find, self._which_way_up = engine._load_det_model(), engine._load_cls_model()
        self._recognize = engine._load_rec_model()

    def words(self) -> list[Printed]:
        lines = self._lines()
        crops = [_in_full_contrast(self._crop(*line)) for line in lines]
        if not crops:
            return []
        turned = [label == "180" for label, _ in self._which_way_up(crops).cls_res]
        lines = [
            (centre, -along if flip else along, size)
            for (centre, along, size), flip in zip(lines, turned, strict=True)
        ]
        found = [self.read(*line) for line in lines]
        # The model that tells up from down is easily fooled by capitals.
        return [
            word
            if word.score >= _CLEAR
            else max(word, self.read(centre, -along, size), key=lambda it: it.score)
            for word, (centre, along, size) in zip(found, lines, strict=True)
        ]

    def read(self, centre: Points, along: Points, size: Points) -> Printed:
        crop = self._crop(centre, along, size)
        result = self._recognize(TextRecInput(img=[_in_full_contrast(crop)]))
        dark, light = np.percentile(crop.mean(axis=2), (4, 85))
        ends = centre + np.outer((-0.5, 0.5), along * size[0])
        is_cut = bool(
            (ends < size[1] / 8).any() or (ends > np.array(self._photo.shape[1::-1]) - size[1] / 8).any()
        )
        ink = float(1 - dark / max(light, 1))
        return Printed(result.txts[0], float(result.scores[0]), centre, along, size[0], size[1], ink, is_cut)

    def _lines(self) -> list[Line]:
        """A first look shows where the print is and how it lies, so the second has it level and large."""
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * self._photo.shape[1::-1]
        level = np.array([1.0, 0.0])
        lines = self._look(level, corners, _FIRST_LOOK)
        if len(lines) >= _ENOUGH_LINES:
            level = np.median([along for _, along, _ in lines], axis=0)
            level /= np.linalg.norm(level)
            centres, frame = np.array([centre for centre, *_ in lines]), frame_of(level)
            low, high = np.percentile(centres @ frame.T, (2, 98), axis=0)
            margin, whole = 0.3 * (high - low), corners @ frame.T
            corners = np.clip([low - margin, high + margin], whole.min(axis=0), whole.max(axis=0)) @ frame
            return self._look(level, corners, _SECOND_LOOK)
        return self._look(level, corners, 1.6 * _SECOND_LOOK)

    def _look(self, level: Points, corners: Points, pixels: float) -> list[Line]:
        """At the part that holds the corners. The lines that it gives all lie much the same way."""
        frame = frame_of(level)
        low, high = (corners @ frame.T).min(axis=0), (corners @ frame.T).max(axis=0)
        step = max(0.7, (np.prod(high - low) / pixels) ** 0.5)
        smooth = cv2.GaussianBlur(self._photo, (0, 0), 0.35 * step)
        found = self._find(
            _in_full_contrast(_part(smooth, low @ frame, level, step, (high - low) / step))
        ).boxes
        if found is None:
            return []
        boxes = (np.asarray(found, float) * step + low) @ frame
        sides = np.stack([boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 0]], axis=1)
        lengths = np.linalg.norm(sides, axis=2)
        ways = sides / lengths[..., None]
        longer = ways[np.arange(len(ways)), lengths.argmax(axis=1)]
        usual = longer[(np.abs(longer @ longer.T) ** 8).sum(axis=1).argmax()]
        lines = []
        for box, its_ways, size in zip(boxes, ways, lengths, strict=True):
            side = int(np.abs(its_ways @ usual).argmax())
            if abs(fit := its_ways[side] @ usual) > _CROOKED and size[side] > 0.8 * size[1 - side]:
                lines.append((box.mean(axis=0), its_ways[side] * np.sign(fit), size[[side, 1 - side]]))
        return _joined(sorted(lines, key=lambda line: -line[2][1])[:_MOST_LINES], usual)

    def _crop(self, centre: Points, along: Points, size: Points) -> Pixels:
        step = size[1] / _LINE_HEIGHT
        shape = np.array([size[0] / step + 8, _LINE_HEIGHT])
        return _part(self._photo, centre - shape @ frame_of(along) * step / 2, along, step, shape)


def frame_of(along: Points) -> Points:
    """The directions along a line, and down from it."""
    return np.array([along, (-along[1], along[0])])


def _part(photo: Pixels, corner: Points, along: Points, step: float, shape: Points) -> Pixels:
    to_photo = np.column_stack([*frame_of(along) * step, corner])
    width, height = np.maximum(shape.round(), 32).astype(int).tolist()
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(photo, to_photo, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _in_full_contrast(part: Pixels) -> Pixels:
    """For dim rooms, glare and pale print."""
    dark, light = np.percentile(part[::2, ::2].mean(axis=2), (1, 99))
    return cv2.convertScaleAbs(
        np.maximum(part, dark), alpha=(gain := 230 / max(light - dark, 20)), beta=10 - dark * gain
    )


def _joined(lines: list[Line], usual: Points) -> list[Line]:
    """A name of two words may be found as two lines."""
    joined: list[Line] = []
    for centre, along, size in sorted(lines, key=lambda line: line[0] @ usual):
        for at, (its_centre, its_along, its_size) in enumerate(joined):
            ahead, aside = (
                (centre - its_centre) @ its_along,
                (centre - its_centre) @ (-its_along[1], its_along[0]),
            )
            gap, height = ahead - (size[0] + its_size[0]) / 2, max(size[1], its_size[1])
            if abs(aside) < 0.3 * height and -height < gap < 0.25 * height:
                start, end = its_centre - its_along * its_size[0] / 2, centre + along * size[0] / 2
                length = float(np.linalg.norm(end - start))
                joined[at] = (start + end) / 2, (end - start) / length, np.array([length, height])
                break
        else:
            joined.append((centre, along, size))
    return joined
