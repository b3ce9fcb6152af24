"""Finds which of some points lie on a grid of five by five, though it is slanted, crooked and has gaps."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicecodenames.scanning import SIDE

Pixels = NDArray[Any]
"""In blue, green and red."""
Points = NDArray[np.float64]
Cell = tuple[int, int]
"""A column and a row."""

_REACH = 0.42  # of a cell, from where its neighbours say that it is
_SEEDS = 12


def find_grid(points: Points, weights: Points) -> dict[Cell, int]:
    """Each cell's point, for the grid with the most weight. Its rows lie within 45 degrees of the x axis."""
    grids = [_best_window(_grown(points, seed), weights) for seed in _seeds(points)]
    return max(grids, key=lambda grid: weights[list(grid.values())].sum(), default={})


def is_whole(grid: dict[Cell, int], fewest: int) -> bool:
    """With a row or a column missing, nothing says which way the rest should shift."""
    lines = ([cell[axis] for cell in grid].count(at) for axis in (0, 1) for at in range(SIDE))
    return len(grid) >= fewest and min(lines) >= 2


def _seeds(points: Points) -> list[int]:
    """Those in the thick of the others."""
    distances = np.sort(np.linalg.norm(points[:, None] - points[None], axis=2), axis=1)
    return [int(at) for at in np.argsort(distances[:, :17].sum(axis=1))[:_SEEDS]] if len(points) > 4 else []


def _steps(points: Points, seed: int) -> Points:
    """From a cell to the next across, and to the next down: the usual ones around the seed."""
    steps = []
    around = points[np.argsort(np.linalg.norm(points - points[seed], axis=1))[:13]]
    for axis in (0, 1):
        found = []
        for offsets in points[None] - around[:, None]:
            ahead = offsets[np.abs(offsets[:, 1 - axis]) < offsets[:, axis] * (0.45 + 0.45 * axis)]
            found += [ahead[np.linalg.norm(ahead, axis=1).argmin()]] if len(ahead) else []
        steps.append(np.median(found, axis=0) if found else np.eye(2)[axis])
    return np.array(steps)


def _grown(points: Points, seed: int) -> dict[Cell, int]:
    """The surest neighbour joins first, so that an odd one is placed by many."""
    grid, steps = {(0, 0): seed}, _steps(points, seed)
    while len(grid) < len(points):
        free = np.setdiff1d(np.arange(len(points)), list(grid.values()))
        offers = []
        for cell in _beside(grid):
            place, local_steps = _expected(cell, grid, points, steps)
            misses = np.linalg.norm((points[free] - place) @ np.linalg.pinv(local_steps), axis=1)
            offers.append((misses.min(), cell, int(free[misses.argmin()])))
        miss, cell, point = min(offers)
        if miss > _REACH:
            break
        grid[cell] = point
    return grid


def _beside(grid: dict[Cell, int]) -> set[Cell]:
    around = list(itertools.product((-1, 0, 1), repeat=2))
    return {(column + across, row + down) for column, row in grid for across, down in around} - grid.keys()


def _expected(cell: Cell, grid: dict[Cell, int], points: Points, steps: Points) -> tuple[Points, Points]:
    """Its place, and the steps there, by a fit that leans on the nearest cells."""
    offsets = np.array(list(grid)) - cell
    nearness = 1 / (offsets**2).sum(axis=1, keepdims=True) ** 0.5
    known = np.hstack([offsets, np.ones((len(grid), 1))]) * nearness
    usual = 0.8 * np.eye(2, 3)  # which decides while there are too few cells to
    wanted = np.vstack([points[list(grid.values())] * nearness, 0.8 * steps])
    fitted = np.linalg.lstsq(np.vstack([known, usual]), wanted, rcond=None)[0]
    return fitted[2], fitted[:2]


def _best_window(grid: dict[Cell, int], weights: Points) -> dict[Cell, int]:
    windows = (
        {
            (c - left, r - top): at
            for (c, r), at in grid.items()
            if 0 <= c - left < SIDE and 0 <= r - top < SIDE
        }
        for left in sorted({column for column, _ in grid})
        for top in sorted({row for _, row in grid})
    )
    return max(windows, key=lambda window: weights[list(window.values())].sum())
