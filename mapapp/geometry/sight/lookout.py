"""What a group can see: by daylight, by the lights on the map, and by infravision."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.raster import BLANK, Bytes, Key, Mask, Raster, lit
from mapapp.geometry.sight.sweep import Horizon, after_doors, horizon
from mapapp.model.fog import Fog
from mapapp.model.scene import Scene
from mapapp.model.space import HAIR, Point
from mapapp.model.view import BY_HEAT, DAYLIGHT, FAINTEST_LIGHT

# An eye stands a hair off its place, so that it is on one side of any wall and in line with no two corners.
_ASIDE_FT = (math.sqrt(2) * 1e-4, math.sqrt(3) * 1e-4)
_TILES_KEPT = 2500  # 40 MB


class Eye(NamedTuple):
    at: Point
    infravision: float


class Lamp(NamedTuple):
    at: Point
    radius: float


class Viewpoint:
    """All that lies in line of sight from one point, and the cells that a light there would shine on."""

    def __init__(self, seen: Horizon) -> None:
        self.horizon = seen
        self._masks: dict[Raster, Mask] = {}
        self._glows: dict[tuple[Raster, float, bool], dict[Key, Bytes]] = {}

    @property
    def tiles(self) -> int:
        return 1 + sum(map(len, self._masks.values())) + sum(map(len, self._glows.values()))

    def mask(self, raster: Raster) -> Mask:
        if raster not in self._masks:
            self._masks[raster] = raster.filled([self.horizon.ring()])
        return self._masks[raster]

    def glow(self, raster: Raster, radius: float, heat: bool) -> dict[Key, Bytes]:
        """How bright each cell is within a radius. Light fades towards its edge, and infravision does not."""
        if (raster, radius, heat) not in self._glows:
            x, y = self.horizon.origin
            (left, top), (right, bottom) = raster.keys_around((x, y), radius)
            tiles = self._glows[raster, radius, heat] = {}
            for key, seen in self.mask(raster).items():
                if left <= key[0] <= right and top <= key[1] <= bottom:
                    tiles[key] = lit(seen, _unshaded_light(raster, key, x, y, radius, heat))
        return self._glows[raster, radius, heat]


class Lookout:
    """A lookout remembers the view from each point, and updates it when a door opens or shuts."""

    def __init__(self, scene: Scene, obstacles: Obstacles, earlier: "Lookout | None" = None) -> None:
        self.scene, self.obstacles = scene, obstacles
        self._viewpoints: dict[tuple[Point, float], Viewpoint] = {}
        self._last: Sight | None = None
        # Each view that was found before the doors last moved, and the doors that have moved since.
        self._earlier = dict(earlier._viewpoints) if earlier else {}
        self._moved = obstacles.ends[obstacles.present != (earlier or self).obstacles.present]

    def viewpoint(self, at: Point, farthest: float = math.inf) -> Viewpoint:
        viewpoint = self._viewpoints.pop((at, farthest), None)
        if viewpoint is None:
            corner = math.hypot(max(at[0], self.scene.width - at[0]), max(at[1], self.scene.height - at[1]))
            if old := self._earlier.pop((at, farthest), None):
                seen = after_doors(self.obstacles, old.horizon, min(farthest, corner), self._moved)
            else:
                seen = horizon(
                    self.obstacles, (at[0] + _ASIDE_FT[0], at[1] + _ASIDE_FT[1]), min(farthest, corner)
                )
            viewpoint = old if old and seen is old.horizon else Viewpoint(seen)
        self._viewpoints[at, farthest] = viewpoint  # the last used is the last to be forgotten
        return viewpoint

    def sight(self, raster: Raster, eyes: Sequence[Eye], lamps: Sequence[Lamp]) -> "Sight":
        asked = raster, tuple(eyes), tuple(lamps) if self.scene.dark else ()
        if self._last is None or self._last.asked != asked:
            self._forget()
            self._last = Sight(self, *asked)
        return self._last

    def _forget(self) -> None:
        kept = 0
        for key in reversed(list(self._viewpoints)):
            if kept > _TILES_KEPT:
                del self._viewpoints[key]
            else:
                kept += max(8, self._viewpoints[key].tiles)


class Sight:
    def __init__(
        self, lookout: Lookout, raster: Raster, eyes: tuple[Eye, ...], lamps: tuple[Lamp, ...]
    ) -> None:
        self.asked = raster, eyes, lamps
        self.added_to: Fog | None = None  # the last fog that is known to hold all of it
        self.raster, self._dark = raster, lookout.scene.dark
        viewpoints = {eye.at: lookout.viewpoint(eye.at) for eye in eyes}
        self._eyes = [(viewpoints[eye.at], eye.infravision) for eye in eyes]
        self._in_line: Mask = {}
        for viewpoint in viewpoints.values():
            for key, seen in viewpoint.mask(raster).items():
                self._in_line[key] = self._in_line[key] | seen if key in self._in_line else seen
        self._lamps = [
            (viewpoints.get(lamp.at) or lookout.viewpoint(*lamp), lamp.radius)
            for lamp in lamps
            if self.may_reach(*lamp)
        ]

    @cached_property
    def light(self) -> dict[Key, Bytes]:
        """How bright each cell looks. A cell that is not seen is 0."""
        in_line = self._in_line
        if not self._dark:
            return {key: lit(seen, DAYLIGHT) for key, seen in in_line.items()}
        bright: dict[Key, Bytes] = {}
        for sources, heat in ((self._eyes, True), (self._lamps, False)):
            for viewpoint, radius in sources:
                for key, glow in viewpoint.glow(self.raster, radius, heat).items():
                    if key in in_line:
                        bright[key] = np.maximum(bright.get(key, BLANK), glow)
        return {key: lit(in_line[key], glow) for key, glow in bright.items()}

    def sees(self, points: Floats) -> Bools:
        """Which of some points are seen. This is exact, whereas `light` is only as fine as its cells."""
        seen, in_line = np.zeros((2, len(points)), dtype=bool)
        for viewpoint, infravision in self._eyes:
            asked = np.flatnonzero(~seen)
            held = asked[viewpoint.horizon.holds(points[asked])]
            in_line[held] = True
            seen[held[_within(viewpoint, points[held], infravision)] if self._dark else held] = True
        for viewpoint, radius in self._lamps:
            dim = np.flatnonzero(in_line & ~seen)
            if len(dim) and len(near := dim[_within(viewpoint, points[dim], radius)]):
                seen[near[viewpoint.horizon.holds(points[near])]] = True
        return seen

    def may_reach(self, at: Point, radius: float) -> bool:
        """A quick test of whether any ground in a circle may be in line with an eye."""
        (left, top), (right, bottom) = self.raster.keys_around(at, radius + self.raster.cell)
        if (left, top) == (right, bottom):
            return (left, top) in self._in_line
        return any(left <= column <= right and top <= row <= bottom for column, row in self._in_line)


@lru_cache(maxsize=512)
def _unshaded_light(raster: Raster, key: Key, x: float, y: float, radius: float, heat: bool) -> Bytes:
    """One tile of a light's brightness as if there were no walls, so that it stays true when a door moves."""
    share = raster.squared_feet(key, x, y) * np.float32(1 / (radius * radius))
    if heat:
        return lit(share <= 1, BY_HEAT)
    faded = DAYLIGHT - 1 - (DAYLIGHT - 1 - FAINTEST_LIGHT) * np.minimum(share, 1)
    return lit(share <= 1, faded.astype(np.uint8))


def _within(viewpoint: Viewpoint, points: Floats, radius: float) -> Bools:
    x, y = (points - viewpoint.horizon.origin + _ASIDE_FT).T
    return np.asarray(np.hypot(x, y) <= radius + HAIR)
