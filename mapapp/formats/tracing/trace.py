"""Finds the grid of a drawn map, and traces its floor, walls and doors."""

from itertools import pairwise

import numpy as np
import shapely
from PIL import Image

from mapapp.formats.io import progress
from mapapp.formats.maps.grid_finding import find_squares
from mapapp.formats.tracing import masks
from mapapp.formats.tracing.draft import Area, Door, Doubt, FoundGrid, Segment, Trace

__all__ = ["Area", "Door", "Doubt", "FoundGrid", "Segment", "Trace", "find_grid", "trace"]


def find_grid(picture: Image.Image) -> FoundGrid | None:
    progress.report("Looking for the grid", 0.1)
    found = find_squares(np.asarray(picture.convert("L"), dtype=np.float32))
    return FoundGrid(found.side, found.corner) if found else None


def trace(picture: Image.Image, grid: FoundGrid) -> Trace:
    progress.report("Tracing the floor", 0.3)
    side = grid.pixels_per_square
    clear = masks.opened(np.asarray(picture.convert("L")) > 110, side / 6)
    frame = shapely.box(0, 0, *picture.size).boundary
    shapes = [shape.simplify(side / 10) for shape in masks.outlines(clear) if shape.area > side**2 / 2]
    areas = tuple(Area(shape, not shape.intersects(frame)) for shape in shapes)
    floor = shapely.MultiPolygon([area.outline for area in areas if area.floor])
    rings = shapely.get_rings(shapely.get_parts(floor))
    walls = tuple((a[0], a[1], b[0], b[1]) for ring in rings for a, b in pairwise(ring.coords))
    return Trace(floor, walls, (), areas)
