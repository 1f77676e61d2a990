"""Squares and hexes: where a token snaps, which cells it fills and how far apart cells are."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mapapp.geometry.base.arrays import Floats
from mapapp.model.scene import Grid, Scene
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, Size, ahead

HEX_RADIUS = CELL_FT / math.sqrt(3)
HEX_ROW = HEX_RADIUS * 1.5
_HEXES_FILLED: dict[Size, int] = {"T": 1, "S": 1, "M": 1, "L": 3, "H": 7, "G": 12}


def snap(grid: Grid, at: Point, size: Size = "M") -> Point:
    """The nearest place where a creature of this size fills whole cells."""
    if grid.kind == "none":
        return at
    x, y = _upright(grid, (at[0] - grid.origin[0], at[1] - grid.origin[1]))
    if grid.kind == "square":
        half = SPACE_FT[size] / 2
        x, y = (math.floor((along - half) / CELL_FT + 0.5) * CELL_FT + half for along in (x, y))
    elif size in ("L", "G"):
        x, y = min(_hex_corners((x, y)), key=lambda corner: math.dist(corner, (x, y)))
    else:
        x, y = _hex_centre((x, y))
    x, y = _upright(grid, (x, y))
    return x + grid.origin[0], y + grid.origin[1]


def places(grid: Grid, size: Size, low: Floats, high: Floats) -> Floats:
    """Every place that a creature of this size snaps to in a box, and some just outside it."""
    order = slice(None, None, -1 if grid.kind == "hex-flat" else 1)
    (left, top), (right, bottom) = (low - grid.origin)[order], (high - grid.origin)[order]
    pitch = HEX_ROW if grid.hexes else CELL_FT
    columns = np.arange(math.floor(left / CELL_FT) - 1, math.ceil(right / CELL_FT) + 1)
    rows = np.arange(math.floor(top / pitch) - 1, math.ceil(bottom / pitch) + 1)
    column, row = np.tile(columns, len(rows)), np.repeat(rows, len(columns))
    if grid.hexes:
        points = np.stack([(column + 0.5 + row % 2 / 2) * CELL_FT, HEX_RADIUS + row * HEX_ROW], axis=1)
        if size in ("L", "G"):
            points = np.concatenate([points - (0, HEX_RADIUS), np.add(points, (0, HEX_RADIUS))])
    else:
        points = np.stack([column, row], axis=1) * CELL_FT + SPACE_FT[size] / 2 % CELL_FT
    return np.asarray(points[:, order] + grid.origin, dtype=float)


def cell_offsets(grid: Grid, at: Point, size: Size) -> tuple[Point, ...]:
    """The offsets from the centre of a creature's space to the centre of each cell that it fills."""
    if grid.kind == "square":
        return _square_offsets(size)
    if grid.kind == "none" or _HEXES_FILLED[size] == 1:
        return ((0.0, 0.0),)
    x, y = snap(grid, at, size)
    anchor = _upright(grid, (x - grid.origin[0], y - grid.origin[1]))
    home = _hex_centre(anchor)
    around = (_hex_vector(q, r) for q in range(-3, 4) for r in range(-3, 4))
    offsets = [(home[0] + dx - anchor[0], home[1] + dy - anchor[1]) for dx, dy in around]
    offsets.sort(key=lambda offset: math.hypot(*offset))
    return tuple(_upright(grid, offset) for offset in offsets[: _HEXES_FILLED[size]])


def cell_corners(grid: Grid, inset: float = 0.0) -> list[Point]:
    """The offsets from a cell's centre to its corners, with its edges moved inward by `inset` feet."""
    half = CELL_FT / 2 - inset
    if grid.hexes:
        return [_upright(grid, ahead((0, 0), 60 * n, half * 2 / math.sqrt(3))) for n in range(6)]
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


def cells_apart(grid: Grid, dx: float, dy: float) -> int:
    """How many cells lie from one cell to another that is this far east and south of it."""
    if not grid.hexes:
        return round(max(abs(dx), abs(dy)) / CELL_FT)
    q, r = _hex_round(*_upright(grid, (dx, dy)))
    return max(abs(q), abs(r), abs(q + r))


@lru_cache(maxsize=16)
def steps(grid: Grid) -> tuple[Point, ...]:
    """The offsets from a cell to its neighbours. A map with no grid has the neighbours of a square."""
    if grid.hexes:
        return tuple(_upright(grid, ahead((0, 0), 30 + 60 * n, CELL_FT)) for n in range(6))
    return tuple((dx * CELL_FT, dy * CELL_FT) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def facings(grid: Grid) -> tuple[float, float]:
    """The first facing that looks at a neighbouring cell, and the degrees from each to the next."""
    return (30.0 if grid.kind == "hex" else 0.0), (60.0 if grid.hexes else 45.0)


def path_length(scene: Scene, points: Sequence[Point]) -> float:
    """A path's length in feet. Diagonals count over the whole path, so a move in parts costs the same."""
    legs = [(abs(b[0] - a[0]), abs(b[1] - a[1])) for a, b in pairwise(points)]
    if scene.diagonals == "true" or scene.grid.kind != "square":
        return sum(math.hypot(*leg) for leg in legs)
    length = sum(max(leg) for leg in legs)
    if scene.diagonals == "5-10-5":
        length += CELL_FT * math.floor(sum(min(leg) for leg in legs) / (2 * CELL_FT) + HAIR)
    return length


def path_lengths(scene: Scene, dx: Floats, dy: Floats) -> Floats:
    """The `path_length` of many paths. Each path is a column of how far its legs go east and south."""
    if scene.diagonals == "true" or scene.grid.kind != "square":
        return np.asarray(np.sqrt(dx * dx + dy * dy).sum(axis=0))
    dx, dy = np.abs(dx), np.abs(dy)
    lengths: Floats = np.maximum(dx, dy).sum(axis=0)
    if scene.diagonals == "5-10-5":
        lengths += CELL_FT * np.floor(np.minimum(dx, dy).sum(axis=0) / (2 * CELL_FT) + HAIR)
    return lengths


def grid_lines(grid: Grid, low: Point, high: Point) -> Iterator[tuple[Point, Point]]:
    """Every edge of the cells between two corners of a box, once."""
    left, top = _upright(grid, (low[0] - grid.origin[0], low[1] - grid.origin[1]))
    right, bottom = _upright(grid, (high[0] - grid.origin[0], high[1] - grid.origin[1]))

    def placed(x: float, y: float) -> Point:
        x, y = _upright(grid, (x, y))
        return x + grid.origin[0], y + grid.origin[1]

    columns = range(math.floor(left / CELL_FT) - 1, math.ceil(right / CELL_FT) + 1)
    if grid.kind == "square":
        for column in columns:
            yield placed(column * CELL_FT, top), placed(column * CELL_FT, bottom)
        for row in range(math.floor(top / CELL_FT), math.ceil(bottom / CELL_FT) + 1):
            yield placed(left, row * CELL_FT), placed(right, row * CELL_FT)
    elif grid.hexes:
        corners = [ahead((0, 0), heading, HEX_RADIUS) for heading in (-120, -60, 0, 60)]
        for row in range(math.floor(top / HEX_ROW) - 1, math.ceil(bottom / HEX_ROW) + 1):
            for column in columns:
                x, y = (column + 0.5 + row % 2 / 2) * CELL_FT, HEX_RADIUS + row * HEX_ROW
                yield from pairwise([placed(x + dx, y + dy) for dx, dy in corners])


def _upright(grid: Grid, point: Point) -> Point:
    """Exchange x and y on a grid of flat-topped hexes, which can then be measured as pointed hexes."""
    return (point[1], point[0]) if grid.kind == "hex-flat" else point


@lru_cache(maxsize=16)
def _square_offsets(size: Size) -> tuple[Point, ...]:
    across = round(SPACE_FT[size] / CELL_FT)
    along = [(cell - (across - 1) / 2) * CELL_FT for cell in range(across)]
    return tuple((dx, dy) for dx in along for dy in along)


def _hex_vector(q: int, r: int) -> Point:
    return (q + r / 2) * CELL_FT, r * HEX_ROW


def _hex_round(dx: float, dy: float) -> tuple[int, int]:
    r = dy / HEX_ROW
    q = dx / CELL_FT - r / 2
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    worst = max(abs(whole_q - q), abs(whole_r - r), abs(whole_s - s))
    if abs(whole_q - q) == worst:
        return -whole_r - whole_s, whole_r
    return (whole_q, -whole_q - whole_s) if abs(whole_r - r) == worst else (whole_q, whole_r)


def _hex_centre(point: Point) -> Point:
    dx, dy = _hex_vector(*_hex_round(point[0] - CELL_FT / 2, point[1] - HEX_RADIUS))
    return dx + CELL_FT / 2, dy + HEX_RADIUS


def _hex_corners(point: Point) -> list[Point]:
    return [ahead(_hex_centre(point), 60 * n, HEX_RADIUS) for n in range(6)]
