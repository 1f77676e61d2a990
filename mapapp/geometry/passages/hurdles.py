"""What `Board.walk` finds on one leg, found for thousands at once. A narrow gap counts as one more wall."""

import math
from itertools import product

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats, Ints, spans
from mapapp.geometry.base.ground import Ground
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.points import Lattice, Spots, in_line_with, rows_of, spots_of, to_nearest
from mapapp.geometry.base.routes import ON_LINE_FT, Contacts, in_the_way, judge_gaps
from mapapp.geometry.passages import gaps
from mapapp.model.space import CELL_FT, HAIR

# Steps between cells find their own way through anything wider.
_DOORWAY_FT = 7.0
_DOORSTEP_FT = 1.25
# Too near for a wall and two passable gaps to lie between.
_SAME_PLACE_FT = 1.5
_ON_A_WALL_FT = 0.01
_FEW_PANELS, _DISTRICT_FT = 1000, 100.0
_WORTH_A_FAN = 150  # legs
_WALL, _SHUT, _TIGHT = range(3)


class Hurdles:
    """The walls and gaps that matter to a creature of one space at one altitude.

    On a large map they are found only in the districts that are asked about, since every door changes them.
    """

    def __init__(self, obstacles: Obstacles, ground: Ground, space: float, altitude: float) -> None:
        self._obstacles, self._ground, self._space, self._altitude = obstacles, ground, space, altitude
        self._widest = max(space, _DOORWAY_FT)
        self._districts: set[tuple[int, int]] = set()
        self._listed = np.zeros(len(obstacles.ends), dtype=bool)
        self._first = self._second = self._doorsteps = np.zeros(0, dtype=complex)
        self._kind = np.zeros(0, dtype=np.intp)
        self._lattice = Lattice(max(space, CELL_FT) / 2)
        self._whole = len(obstacles.ends) <= _FEW_PANELS
        if self._whole:
            self._add([self._found(np.arange(len(obstacles.ends)), None)])

    def doorsteps(self, low: complex, high: complex) -> Spots:
        """A point before and behind the middle of each gap, since no cell need be in line with it."""
        self._cover(np.array([low, high]))
        x, y = self._doorsteps.real, self._doorsteps.imag
        found = np.sort(
            self._doorsteps[(x >= low.real) & (x < high.real) & (y >= low.imag) & (y < high.imag)]
        )
        cells = np.floor(found.view(float) / _SAME_PLACE_FT).view(complex)
        return found[np.unique(cells, return_index=True)[1]]

    def on_a_wall(self, spots: Spots) -> Bools:
        """A path that turned on a wall could leave by its other side."""
        return self._near(spots, _ON_A_WALL_FT, _SHUT)

    def in_nooks(self, starts: Spots, ends: Spots) -> Ints:
        """The legs that end close under a wall and between two points of wall: `meet` may miss that gap."""
        legs: Ints = np.flatnonzero(self._near(ends, self._space / 4, _WALL) & (starts != ends))
        if not len(legs):
            return legs
        ends, heading = ends.take(legs), (ends - starts).take(legs)
        leg, panel = self._obstacles.in_boxes(rows_of(ends) - self._space, rows_of(ends) + self._space)
        standing = self._obstacles.stops_feet.take(panel)
        leg, (first, second) = leg[standing], spots_of(self._obstacles.ends.take(panel[standing], axis=0)).T
        points = to_nearest(ends.take(leg), first, second) * (heading.conj() / np.abs(heading)).take(leg)
        near = np.abs(points) < self._space
        left, right = near & (points.imag < 0), near & (points.imag >= 0)
        counts = np.bincount(leg[right], minlength=len(legs))
        partners = counts.take(leg[left])
        one = points[left].repeat(partners)
        other = points[right].take(spans((counts.cumsum() - counts).take(leg[left]), partners))
        crosses = one.real * other.imag - other.real * one.imag <= _ON_A_WALL_FT * (other.imag - one.imag)
        narrow = crosses & (np.abs(one - other) < self._space)
        return legs.take(np.unique(leg[left].repeat(partners)[narrow]))

    def _near(self, spots: Spots, distance: float, last_kind: int) -> Bools:
        self._cover(spots)
        spot, line = self._lattice.near(spots)
        close = (
            np.abs(to_nearest(spots.take(spot), self._first.take(line), self._second.take(line))) < distance
        )
        found = np.zeros(len(spots), dtype=bool)
        found[spot[close & (self._kind.take(line) <= last_kind)]] = True
        return found

    def meet(self, starts: Spots, ends: Spots) -> tuple[Bools, Bools]:
        """Which legs are blocked, and which are a squeeze."""
        blocked, squeezed = np.zeros((2, len(ends)), dtype=bool)
        leg, line = self._pairs(starts, ends)
        if not len(leg):
            return blocked, squeezed
        length = np.maximum(np.abs(ends - starts), HAIR)
        turn, origin = ((ends - starts).conj() * (1 / length)).take(leg), starts.take(leg)
        # In a leg's frame the real part is the depth along it, and the imaginary part is to its side.
        one, other = (self._first.take(line) - origin) * turn, (self._second.take(line) - origin) * turn
        a, b = one.imag, other.imag
        (keep,) = ((np.minimum(a, b) <= ON_LINE_FT) & (np.maximum(a, b) >= -ON_LINE_FT)).nonzero()
        leg, kind = leg.take(keep), self._kind.take(line.take(keep))
        contacts, tight = Contacts(leg, length.take(leg), one.take(keep), other.take(keep)), kind == _TIGHT
        squeezed[leg[contacts.touched() & tight]] = True
        blocked[leg[contacts.stopping(kind == _WALL) & ~tight]] = True
        return blocked, squeezed

    def _pairs(self, starts: Spots, ends: Spots) -> tuple[Ints, Ints]:
        """Each leg, with the lines that it may touch."""
        self._cover(np.concatenate([starts, ends]))
        if not len(self._kind):
            return self._kind, self._kind
        if len(ends) < _WORTH_A_FAN or (starts != starts[0]).any():
            return self._lattice.beside(starts, ends)
        aims, first = ends - starts[0], self._first - starts[0]
        length, span = np.abs(aims), np.abs(self._second - self._first)
        near = np.abs(first) - span - _ON_A_WALL_FT
        (lines,) = (near <= length.max()).nonzero()
        first, second = first.take(lines), self._second.take(lines) - starts[0]
        # A line through the start lies in every direction from it.
        underfoot = np.abs(first) + np.abs(second) - span.take(lines) < _ON_A_WALL_FT
        leg, line = in_line_with(
            aims, first, second, np.where(underfoot, math.pi, ON_LINE_FT * 2 / _ON_A_WALL_FT)
        )
        line = lines.take(line)
        (reached,) = (near.take(line) <= length.take(leg)).nonzero()
        return leg.take(reached), line.take(reached)

    def _cover(self, spots: Spots) -> None:
        """Take in every district whose gaps may reach into the box round these spots."""
        if self._whole or not len(spots):
            return
        reach = self._widest + _DOORSTEP_FT
        columns, rows = (
            range(int((along.min() - reach) // _DISTRICT_FT), int((along.max() + reach) // _DISTRICT_FT) + 1)
            for along in (spots.real, spots.imag)
        )
        if fresh := [key for key in product(columns, rows) if key not in self._districts]:
            self._districts.update(fresh)
            low = np.multiply(fresh, _DISTRICT_FT)
            box, panel = self._obstacles.in_boxes(low - reach, low + _DISTRICT_FT + reach)
            self._add([self._found(np.sort(panel[box == n]), key) for n, key in enumerate(fresh)])

    def _found(self, panels: Ints, district: tuple[int, int] | None) -> tuple[Floats, Ints, Floats]:
        """The lines that these panels add, their kinds, and the doorways. A gap belongs where it begins."""
        obstacles, space = self._obstacles, self._space
        feet = self._ground.elevations(obstacles.ends[panels].mean(axis=1)) + self._altitude
        panels = panels[in_the_way(obstacles, panels, feet)]
        ends, width, at_corner = gaps.between(obstacles.ends[panels], self._widest)
        if district:
            own = (ends[:, 0] // _DISTRICT_FT == district).all(axis=1)
            ends, width, at_corner = ends[own], width[own], at_corner[own]
        shut, tight = judge_gaps(width, space)
        lines = obstacles.ends[panels[~self._listed[panels]]], ends[shut], ends[tight & at_corner]
        self._listed[panels] = True
        kinds = np.repeat([_WALL, _SHUT, _TIGHT], [len(some) for some in lines])
        return np.concatenate(lines), kinds, ends[~shut & (width < _DOORWAY_FT)]

    def _add(self, found: list[tuple[Floats, Ints, Floats]]) -> None:
        lines, kinds, doorways = (np.concatenate(column) for column in zip(*found, strict=True))
        first, second = spots_of(lines).T
        self._lattice.add(first, second, len(self._kind))
        self._first, self._second = np.append(self._first, first), np.append(self._second, second)
        self._kind = np.append(self._kind, kinds)
        one, other = spots_of(doorways).T
        middle, across = (one + other) / 2, 1j * _DOORSTEP_FT * (other - one) / np.abs(other - one)
        self._doorsteps = np.append(self._doorsteps, np.round([middle + across, middle - across], 9))
