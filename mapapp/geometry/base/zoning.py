"""Zones as geometry sees them: patches of ground, each with a name, a height and what it does there."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints
from mapapp.geometry.base.ground import segments_of
from mapapp.model.area import Area
from mapapp.model.magic.zones import ZoneTraits
from mapapp.model.space import HAIR, SPACE_FT, Point, Size

# A zone must enter a space by this much, so one that ends on a cell's edge holds nobody beyond.
_INSIDE_FT = 0.02
_LOWEST_FT, _WALL_FT = 10.0, 20.0
_REMEMBERED = 4096
_NO_PAIRS = np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp)


def matters(traits: ZoneTraits) -> bool:
    """Whether a zone changes anything that geometry measures."""
    return shapes_the_board(traits) or traits.light or traits.darkness


def shapes_the_board(traits: ZoneTraits) -> bool:
    return bool(traits.stops or traits.difficult or traits.concealment)


def hampers(traits: ZoneTraits) -> bool:
    return "feet" in traits.stops or traits.difficult


def height_of(area: Area) -> float:
    if area.shape in ("circle", "square"):
        return max(area.size, _LOWEST_FT)
    return max(area.width, _WALL_FT)


class Patch:
    """The ground that one zone covers, once the scene's walls have stopped it."""

    def __init__(self, name: str, traits: ZoneTraits, area: Area, region: Any, floor: float) -> None:
        self.name, self.traits, self.area, self.region = name, traits, area, region
        self.top = floor + height_of(area)
        shapely.prepare(region)
        self.bounds: tuple[float, ...] = region.bounds
        self._within_reach = lru_cache(None)(self._grown)

    @cached_property
    def edges(self) -> Floats:
        edges = np.zeros((0, 2, 2)) if self.region.is_empty else segments_of(self.region.boundary)
        return edges.compress(np.hypot(*(edges[:, 1] - edges[:, 0]).T) > HAIR, axis=0)

    @cached_property
    def rings(self) -> list[Floats]:
        return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(self.region))]

    def covers(self, at: Point, height: float = 0.0) -> bool:
        left, top, right, bottom = self.bounds
        near = left < at[0] < right and top < at[1] < bottom and height < self.top
        return near and bool(shapely.contains_xy(self.region, *at))

    def holds(self, at: Point, space: Size) -> bool:
        """Whether any part of the space of a creature on the ground is in the zone."""
        (left, top, right, bottom), half = self.bounds, SPACE_FT[space] / 2
        near = left - half < at[0] < right + half and top - half < at[1] < bottom + half
        return near and bool(shapely.intersects_xy(self._within_reach(space), *at))

    def may_meet(self, box: tuple[float, float, float, float]) -> bool:
        left, top, right, bottom = self.bounds
        return left <= box[2] and right >= box[0] and top <= box[3] and bottom >= box[1]

    def stretches(self, start: Point, end: Point, space: Size) -> list[tuple[float, float]]:
        """From how far along a leg, and to how far, a creature on the ground is in the zone."""
        (left, top, right, bottom), half = self.bounds, SPACE_FT[space] / 2
        (west, east), (north, south) = map(sorted, zip(start, end, strict=True))
        if west > right + half or east < left - half or north > bottom + half or south < top - half:
            return []
        parts = shapely.get_parts(shapely.linestrings([start, end]).intersection(self._within_reach(space)))
        depths = (np.hypot(*(shapely.get_coordinates(part) - start).T) for part in parts if part.length)
        return sorted((float(some.min()), float(some.max())) for some in depths)

    def _grown(self, space: Size) -> Any:
        grown = self.region.buffer(SPACE_FT[space] / 2 - _INSIDE_FT)
        shapely.prepare(grown)
        return grown


class Patches:
    """Some patches, to be tested all at once."""

    def __init__(self, patches: Sequence[Patch] = ()) -> None:
        self.each = tuple(patches)
        self.regions = np.array([one.region for one in patches], dtype=object)
        self._boxes = [one.bounds for one in patches]
        self._bounds = np.array(self._boxes, dtype=float).reshape(-1, 4).T
        self.tops: Floats = np.array([one.top for one in patches], dtype=float)
        self.at = lru_cache(_REMEMBERED)(self._at)

    def __bool__(self) -> bool:
        return bool(self.each)

    def _at(self, point: Point, height: float = 0.0) -> Patch | None:
        for one in self.each:
            if one.covers(point, height):
                return one
        return None

    def near(self, start: Point, end: Point, distance: float) -> bool:
        """A quick test. False means that no patch is within a distance of a line."""
        west, east = min(start[0], end[0]) - distance, max(start[0], end[0]) + distance
        north, south = min(start[1], end[1]) - distance, max(start[1], end[1]) + distance
        for left, top, right, bottom in self._boxes:
            if left <= east and right >= west and top <= south and bottom >= north:
                return True
        return False

    def pairs(self, points: Floats, heights: Floats | None = None) -> tuple[Ints, Ints]:
        """Pairs of a point's number and a patch that covers it."""
        if not self.each:
            return _NO_PAIRS
        x, y, (left, top, right, bottom) = points[:, :1], points[:, 1:], self._bounds
        point, patch = ((x > left) & (x < right) & (y > top) & (y < bottom)).nonzero()
        if not len(point):
            return point, patch
        inside = shapely.contains_xy(self.regions[patch], x[point, 0], y[point, 0])
        if heights is not None:
            inside &= heights[point] < self.tops[patch]
        return point[inside], patch[inside]

    def cover(self, points: Floats, heights: Floats | None = None) -> Bools:
        found = np.zeros(len(points), dtype=bool)
        found[self.pairs(points, heights)[0]] = True
        return found


NOWHERE = Patches()
