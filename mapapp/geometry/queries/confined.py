"""Blasts that walls turn aside: a bolt that rebounds, and a ball of fire that fills its volume."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base import grid as grids
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.board import Board
from mapapp.geometry.queries import areas
from mapapp.model.area import Area
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, HAIR, Point, ahead, bearing

CEILING_FT = 10.0
_MOST_REBOUNDS = 20
_NEAR_FT = 0.2
_SIDE_FT = CELL_FT / 2  # of the cells that a blast fills
_MOST_CELLS = 8000
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_Cell = tuple[int, int]


def rebounding(board: Board, bolt: Area) -> list[Area]:
    """The straight runs of a line that leaves each wall at the angle at which it came, until it is spent."""
    runs: list[Area] = []
    while bolt.size > _NEAR_FT and len(runs) <= _MOST_REBOUNDS:
        end = ahead(bolt.origin, bolt.heading, bolt.size)
        if (stop := areas.reached(board, bolt.origin, end)) == end:
            return [*runs, bolt]
        to_wall = math.dist(bolt.origin, stop) + areas.SHORT_FT
        runs.append(replace(bolt, size=to_wall))
        heading = _turned(board.obstacles, ahead(bolt.origin, bolt.heading, to_wall), bolt.heading)
        bolt = replace(bolt, origin=stop, heading=heading, size=bolt.size - to_wall - areas.SHORT_FT)
    return runs


def _turned(obstacles: Obstacles, at: Point, heading: float) -> float:
    """The heading after a rebound. From a corner it goes straight back."""
    near = obstacles.within(at, at, areas.SHORT_FT / 10)
    walls = {
        round(bearing(*ends) % 180, 3) % 180 for ends in obstacles.ends[near[obstacles.solid[near]]].tolist()
    }
    return (2 * walls.pop() - heading if len(walls) == 1 else heading + 180) % 360


@lru_cache(8)
def filled(board: Board, blast: Area, volume: float) -> Any:
    """The ground that a blast takes. Where walls confine it indoors, it spreads until it has its volume."""
    covered = areas.covered_by(board, blast)
    if board.scene.outdoors or covered.area >= shapely.Polygon(areas.corners(blast)).area * 0.99:
        return covered
    count = min(_MOST_CELLS, round(volume / CEILING_FT / _SIDE_FT**2))
    centres = _flooded(board, blast.origin, count)
    if not len(centres):
        return covered
    ground = shapely.union_all(shapely.box(*(centres - _SIDE_FT / 2).T, *(centres + _SIDE_FT / 2).T))
    # A cell may poke through a wall that runs askew.
    near = board.obstacles.meeting(ground)
    walls = shapely.multilinestrings(board.obstacles.lines[near[board.obstacles.solid[near]]])
    parts = shapely.get_parts(ground.difference(shapely.buffer(walls, 0.001, quad_segs=1)))
    kept = parts[shapely.intersects(parts, shapely.multipoints(centres))]
    return shapely.union_all([covered, *kept]).simplify(HAIR)


def _flooded(board: Board, origin: Point, count: int) -> Any:
    """The middles of so many cells, the nearest by any way round the walls."""
    scene, obstacles = board.scene, board.obstacles
    first = np.subtract(grids.snap(scene.grid.or_squares, origin), _SIDE_FT / 2).round(6)
    column, row = np.round((origin - first) / _SIDE_FT).astype(int).tolist()

    def middles(cells: list[_Cell]) -> Any:
        return first + np.array(cells, dtype=float).reshape(-1, 2) * _SIDE_FT

    def open_steps(starts: Any, ends: Any) -> list[bool]:
        clear = ((ends > 0) & (ends < (scene.width, scene.height))).all(axis=1)
        line, panel = obstacles.touching(starts, ends)
        clear[line[obstacles.solid[panel]]] = False
        return list(clear.tolist())

    seeds = [(column + dx, row + dy) for dx, dy in ((0, 0), *_STEPS)]
    tried = zip(
        seeds, middles(seeds).tolist(), open_steps(np.tile(origin, (9, 1)), middles(seeds)), strict=True
    )
    far = {cell: math.dist(origin, at) for cell, at, clear in tried if clear}
    front = dict(far)
    while front:
        nearest = min(front.values())
        if len(far) > count and sum(feet <= nearest for feet in far.values()) >= count:
            break
        steps = [
            (cell, to, feet + math.hypot(dx, dy) * _SIDE_FT)
            for cell, feet in front.items()
            for dx, dy in _STEPS
            if feet + math.hypot(dx, dy) * _SIDE_FT
            < far.get(to := (cell[0] + dx, cell[1] + dy), math.inf) - HAIR
        ]
        clear = open_steps(middles([step[0] for step in steps]), middles([step[1] for step in steps]))
        front = {}
        for (_, to, feet), is_open in zip(steps, clear, strict=True):
            if is_open and feet < far.get(to, math.inf):
                far[to] = front[to] = feet
    return middles(sorted(far, key=lambda cell: (round(far[cell], 6), cell))[:count])
