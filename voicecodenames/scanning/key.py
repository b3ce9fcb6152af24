"""Reads a key card: five by five squares of colour, on black."""

import itertools
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from voicecodenames.errors import problem
from voicecodenames.game.deal import Role
from voicecodenames.scanning import SIDE, Scan
from voicecodenames.scanning.lattice import Pixels, Points, find_grid, is_whole

LONGER_SIDE = 1000

_FEWEST_SQUARES = 14
_CELL = 40  # pixels, once the card is laid flat
_ROLES = (Role.RED, Role.BLUE, Role.BYSTANDER)
_COUNTS = ((9, 8, 7), (8, 9, 7))
_LEAST_COLOUR = 0.2
"""The share of red light in red squares, less that in blue ones. Under this it is some other grid."""
_CLOSE = 0.55
"""A square is doubtful if its own colour is this far from it, as a share of the way to the next colour."""


def read(photo: Pixels) -> Scan:
    """Row by row, as it stands in the photo. Raises UserError."""
    squares, gaps = _colours(_laid_flat(photo))
    # Glare adds the same light to a square as to the black around it, and shade dims every colour alike.
    own = np.maximum(squares - gaps, 1)
    brightness = own.max(axis=1) / [np.median(own.max(axis=1)[_around(at)]) for at in range(len(own))]
    assassin, next_darkest = np.argsort(brightness)[:2]
    others = np.delete(np.arange(len(own)), assassin)
    kinds, doubts = _sorted_by_hue((own / own.sum(axis=1, keepdims=True))[others])
    roles = np.insert(np.array([_ROLES[kind].value for kind in kinds], object), assassin, Role.ASSASSIN.value)
    doubtful = set(others[doubts]) | set(np.flatnonzero(gaps.min(axis=1) > 200))
    if brightness[assassin] > 0.6 * brightness[next_darkest]:
        doubtful |= {assassin, next_darkest}
    red, blue = ((own[:, 2] / own.sum(axis=1))[roles == role].mean() for role in _ROLES[:2])
    if len(doubtful) > len(own) // 2 or red - blue < _LEAST_COLOUR:
        raise problem("scan.colours")
    return Scan(tuple(roles), tuple(sorted(int(at) + 1 for at in doubtful)))


def _around(place: int) -> list[int]:
    row, column = divmod(place, SIDE)
    return [at for at in range(SIDE**2) if abs(at // SIDE - row) <= 1 and abs(at % SIDE - column) <= 1]


def _laid_flat(photo: Pixels) -> Pixels:
    """With half a square to spare on each side."""
    squares, best = _squares(photo), dict[tuple[int, int], Points]()
    for size in {round(np.log(size) * 4) / 4 for size in squares[:, 2]}:
        points = squares[np.abs(np.log(squares[:, 2]) - size) < 0.3, :2]
        if _FEWEST_SQUARES <= len(points) <= 4 * SIDE**2:
            grid = find_grid(points, np.ones(len(points)))
            if is_whole(grid, max(_FEWEST_SQUARES, len(best) + 1)):
                best = {cell: points[at] for cell, at in grid.items()}
    if not best:
        raise problem("scan.no-key")
    to_flat, _ = cv2.findHomography(
        np.array(list(best.values())), (np.array(list(best)) + 1.0) * _CELL, cv2.RANSAC, 6
    )
    return cv2.warpPerspective(photo, to_flat, ((SIDE + 1) * _CELL,) * 2, borderMode=cv2.BORDER_REPLICATE)


def _squares(photo: Pixels) -> Points:
    """The centre and side of each bright patch that is square, at any level of brightness."""
    bright, found = cv2.GaussianBlur(photo.max(axis=2), (0, 0), 1.2), list[tuple[float, float, float]]()
    for level in np.geomspace(16, 240, 22):
        outlines, _ = cv2.findContours(
            (bright > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        found += _square_ones(outlines, max(photo.shape))
    kept: list[tuple[float, float, float]] = []
    for x, y, side in sorted(found, key=lambda square: -square[2]):
        # Of those around one centre, the largest is the square, and the rest its symbol.
        if not any(
            np.hypot(x - its_x, y - its_y) < its / 2 and its < 2.6 * side for its_x, its_y, its in kept
        ):
            kept.append((x, y, side))
    return np.array(kept).reshape(-1, 3)


def _square_ones(outlines: Iterable[Pixels], photos_side: int) -> Iterator[tuple[float, float, float]]:
    for outline in outlines:
        area = -cv2.contourArea(outline, oriented=True)  # a hole's is negative
        if (photos_side / 70) ** 2 < area < (photos_side / 6) ** 2:
            (x, y), sides, _ = cv2.minAreaRect(outline)
            if area > 0.8 * sides[0] * sides[1] and min(sides) > 0.55 * max(sides):
                yield x, y, area**0.5


def _colours(flat: Pixels) -> tuple[Points, Points]:
    """Of each square, and of the black around it."""
    squares, gaps = [], []
    reach = np.abs(np.arange(-24, 24) + 0.5) / _CELL
    from_the_centre = np.maximum(reach[:, None], reach[None])
    for row, column in itertools.product(range(1, SIDE + 1), repeat=2):
        patch = flat[row * _CELL - 24 : row * _CELL + 24, column * _CELL - 24 : column * _CELL + 24].astype(
            float
        )
        squares.append(np.median(patch[from_the_centre < 0.33], axis=0))
        lines = patch[np.abs(from_the_centre - 0.5) < 0.03]
        gaps.append(np.percentile(lines, 35, axis=0))
    return np.array(squares), np.array(gaps)


def _sorted_by_hue(hues: Points) -> tuple[Pixels, Pixels]:
    """Each square's place in _ROLES, with as many of each as a key has; and whether it is in doubt."""
    blue, green, red = hues.T
    reddest, tries = np.argsort(green - red), []
    for reds, blues, _ in _COUNTS:
        kinds = np.full(len(hues), 2)
        kinds[reddest[:reds]] = 0
        rest = reddest[reds:]
        kinds[rest[np.argsort((red - blue)[rest])[:blues]]] = 1
        centres = np.array([np.median(hues[kinds == kind], axis=0) for kind in range(len(_ROLES))])
        distances = np.linalg.norm(hues[:, None] - centres[None], axis=2)
        own = distances[np.arange(len(hues)), kinds]
        distances[np.arange(len(hues)), kinds] = np.inf
        tries.append((own.sum(), kinds, own > _CLOSE * distances.min(axis=1)))
    (_, kinds, doubts), (_, other_kinds, _) = sorted(tries, key=lambda each: each[0])
    # One wrong square always hides another, since the counts are fixed.
    return kinds, doubts | ((kinds != other_kinds) & doubts.any())
