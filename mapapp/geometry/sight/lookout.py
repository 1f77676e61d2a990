"""What a group can see: by daylight, by the lights on the map, and by infravision."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.raster import BLANK, Bytes, Key, Mask, Raster, lit
from mapapp.geometry.base.zoning import NOWHERE, Patch, Patches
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
    farthest: float = math.inf
    blind: bool = False  # it only feels the ground, as far as `farthest`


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

    def mask_within(self, raster: Raster, radius: float) -> Mask:
        if radius == math.inf:
            return self.mask(raster)
        return {key: glow > 0 for key, glow in self.glow(raster, radius, True).items()}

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

    def sight(
        self,
        raster: Raster,
        eyes: Sequence[Eye],
        lamps: Sequence[Lamp],
        glows: Patches = NOWHERE,
        glooms: Patches = NOWHERE,
    ) -> "Sight":
        """`glows` are lit, and in `glooms` nothing is seen."""
        dark = self.scene.dark
        shining = tuple(lamp for lamp in lamps if not glooms.at(lamp.at)) if dark else ()
        asked = raster, tuple(eyes), shining, glows if dark else NOWHERE, glooms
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
        self,
        lookout: Lookout,
        raster: Raster,
        eyes: tuple[Eye, ...],
        lamps: tuple[Lamp, ...],
        glows: Patches = NOWHERE,
        glooms: Patches = NOWHERE,
    ) -> None:
        self.asked = raster, eyes, lamps, glows, glooms
        self._glows, self._glooms = glows, glooms
        self.added_to: Fog | None = None  # the last fog that is known to hold all of it
        self.raster, self._dark = raster, lookout.scene.dark
        viewpoints = {eye.at: lookout.viewpoint(eye.at) for eye in eyes}
        self._eyes = [(viewpoints[eye.at], eye) for eye in eyes if not eye.blind]
        self._hands = [(viewpoints[eye.at], eye.farthest) for eye in eyes if eye.blind]
        self._in_line: Mask = {}
        for viewpoint, farthest in dict.fromkeys((viewpoint, eye.farthest) for viewpoint, eye in self._eyes):
            for key, seen in viewpoint.mask_within(raster, farthest).items():
                self._in_line[key] = self._in_line[key] | seen if key in self._in_line else seen
        self._near = [lamp for lamp in lamps if self.may_reach(*lamp)]
        self._lamps = [
            (viewpoints.get(lamp.at) or lookout.viewpoint(*lamp), lamp.radius) for lamp in self._near
        ]

    def lamplight(self) -> list[tuple[Lamp, dict[Key, Bytes]]]:
        """Each lamp that may be seen, with how brightly it lights each cell, seen or not."""
        return [
            (lamp, viewpoint.glow(self.raster, radius, False))
            for lamp, (viewpoint, radius) in zip(self._near, self._lamps, strict=True)
        ]

    @cached_property
    def light(self) -> dict[Key, Bytes]:
        """How bright each cell looks. A cell that is not seen is 0."""
        light = self._by_eye()
        for patch in self._glooms.each:
            for key, inside in _cells_of(patch, self.raster).items():
                if key in light:
                    light[key] = lit(~inside, light[key])
        for viewpoint, radius in self._hands:
            for key, felt in viewpoint.glow(self.raster, radius, True).items():
                light[key] = np.maximum(light.get(key, BLANK), felt)
        return light

    def _by_eye(self) -> dict[Key, Bytes]:
        in_line = self._in_line
        if not self._dark:
            return {key: lit(seen, DAYLIGHT) for key, seen in in_line.items()}
        bright: dict[Key, Bytes] = {}
        for patch in self._glows.each:
            for key, glow in _glow_of(patch, self.raster).items():
                if key in in_line:
                    bright[key] = np.maximum(bright.get(key, BLANK), glow)
        warm = [(viewpoint, min(eye.infravision, eye.farthest)) for viewpoint, eye in self._eyes]
        for sources, heat in ((warm, True), (self._lamps, False)):
            for viewpoint, radius in sources:
                for key, glow in viewpoint.glow(self.raster, radius, heat).items():
                    if key in in_line:
                        bright[key] = np.maximum(bright.get(key, BLANK), glow)
        return {key: lit(in_line[key], glow) for key, glow in bright.items()}

    def sees(self, points: Floats) -> Bools:
        """Which of some points are seen. This is exact, whereas `light` is only as fine as its cells."""
        seen, in_line = np.zeros((2, len(points)), dtype=bool)
        for viewpoint, (_, infravision, farthest, _) in self._eyes:
            asked = np.flatnonzero(
                ~seen if farthest == math.inf else ~seen & _within(viewpoint, points, farthest)
            )
            held = asked[viewpoint.horizon.holds(points[asked])]
            in_line[held] = True
            seen[held[_within(viewpoint, points[held], infravision)] if self._dark else held] = True
        for viewpoint, radius in self._lamps:
            dim = np.flatnonzero(in_line & ~seen)
            if len(dim) and len(near := dim[_within(viewpoint, points[dim], radius)]):
                seen[near[viewpoint.horizon.holds(points[near])]] = True
        if self._glows:
            seen |= in_line & self._glows.cover(points)
        if self._glooms:
            seen &= ~self._glooms.cover(points)
        for viewpoint, radius in self._hands:
            seen |= _within(viewpoint, points, radius) & viewpoint.horizon.holds(points)
        return seen

    def may_reach(self, at: Point, radius: float) -> bool:
        """A quick test of whether any ground in a circle may be in line with an eye."""
        if self._hands and any(
            math.dist(at, one.horizon.origin) <= radius + felt for one, felt in self._hands
        ):
            return True
        (left, top), (right, bottom) = self.raster.keys_around(at, radius + self.raster.cell)
        if (left, top) == (right, bottom):
            return (left, top) in self._in_line
        return any(left <= column <= right and top <= row <= bottom for column, row in self._in_line)


@lru_cache(maxsize=64)
def _cells_of(patch: Patch, raster: Raster) -> Mask:
    return raster.filled(patch.rings)


@lru_cache(maxsize=64)
def _glow_of(patch: Patch, raster: Raster) -> dict[Key, Bytes]:
    """A round light fades towards its edge, as a lamp's does."""
    area, fades = patch.area, patch.area.shape == "circle" and not patch.traits.hollow
    return {
        key: lit(
            inside, _unshaded_light(raster, key, *area.origin, area.size, False) if fades else DAYLIGHT - 1
        )
        for key, inside in _cells_of(patch, raster).items()
    }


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
