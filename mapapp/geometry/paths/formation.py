"""Where the ranks of a marching order stand along a line: abreast where there is room, and else in file."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from mapapp.geometry.base import routes
from mapapp.geometry.board import Board
from mapapp.geometry.passages.footing import is_taken
from mapapp.geometry.paths.walking import Legs, Way
from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, Point, ahead, angle_between, bearing

Taken = list[tuple[Point, Figure]]


class Trail:
    """A path. A point on the trail is given as its distance from the start."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = tuple(points)
        self.feet = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(points))]
        self.length, self.end = self.feet[-1], self.points[-1]
        self.headings = [bearing(*leg) for leg in pairwise(points)]

    def at(self, feet: float) -> tuple[Point, float]:
        """A point of the trail, and the heading there."""
        leg = min(len(self.headings) - 1, max(0, sum(corner < feet for corner in self.feet) - 1))
        return ahead(self.points[leg], self.headings[leg], feet - self.feet[leg]), self.headings[leg]

    def joins(self, at: Point) -> list[tuple[float, Point]]:
        """The points at which to join the trail from a spot, nearest first, with their feet along it."""
        nearest = (routes.nearest_on_leg(at, *leg) for leg in pairwise(self.points))
        found = [(self.feet[n] + math.dist(self.points[n], point), point) for n, point in enumerate(nearest)]
        found += zip(self.feet, self.points, strict=True)
        return sorted(found, key=lambda join: math.dist(join[1], at))

    def corners_between(self, start: float, end: float) -> list[Point]:
        low, high = sorted((start, end))
        inner = zip(self.points[1:-1], self.feet[1:-1], strict=True)
        corners = [point for point, feet in inner if low - HAIR <= feet <= high + HAIR]
        return corners if start <= end else corners[::-1]


class Stand(NamedTuple):
    at: Point
    facing: float
    behind: float = 0.0  # feet along the line from the leader
    link: Way = ()  # from the line to this place


def grid_angle(board: Board, degrees: float) -> float:
    """The nearest direction in which the grid's cells make a row."""
    return min(_directions(board), key=lambda way: round(angle_between(way, degrees), 6))


def is_free(board: Board, place: Point, mover: Figure, taken: Taken) -> bool:
    room = board.footing.room
    level = ((at, other) for at, other in taken if other.altitude == mover.altitude)
    others = ((*at, room(mover.space) + room(other.space)) for at, other in level)
    return not is_taken(place, others, board.measured_on.kind == "square")


def is_niche(walker: Legs, place: Point, heading: float) -> bool:
    """Whether a place beside the trail is in the mouth of a side passage, where nobody was sent."""
    return all(walker.blocker(place, ahead(place, heading + angle, CELL_FT)) for angle in (0, 180))


class Formation:
    """A marching order. The first of its first rank leads, and a line runs from the leader to the rear."""

    def __init__(self, board: Board, ranks: Sequence[Sequence[Legs]], others: Taken) -> None:
        self._board, self._ranks, self._others = board, ranks, others
        self._leader, self._pace = ranks[0][0], board.footing.pace_ft
        self._count = sum(map(len, ranks))
        # In single file, with a little to spare for corners.
        self.longest = sum(2 * self._room(one) for rank in ranks for one in rank) + 2 * CELL_FT

    def along(self, line: Sequence[Point]) -> dict[int, Stand]:
        """The stands of as many as the line has room for, from the front."""
        trail, taken, stands = Trail(line), list(self._others), dict[int, Stand]()
        behind, side, nearest = 0.0, 90.0, -1.0
        for rank in self._ranks:
            first: tuple[Legs, Stand] | None = None
            for one in rank:
                # On the inside of a bend, a place abreast may be nearer the leader than the rank before is.
                beside = self._beside(*first, one, side, taken) if first else ()
                least = min(nearest + HAIR, math.dist(first[1].at, line[0]) - HAIR) if first else 0.0
                stand = next((stand for stand in beside if math.dist(stand.at, line[0]) > least), None)
                if first and stand:
                    side = 90.0 if _is_to_the_right(first[1], stand.at) else -90.0
                elif one is self._leader:
                    stand = Stand(line[0], self._facing(trail, 0.0), 0.0, (line[0],))
                elif (stand := self._in_line(trail, one, behind, stands, taken)) is None:
                    return stands
                first = first or (one, stand)
                stands[one.mover.id], behind = stand, max(behind, stand.behind)
                taken.append((stand.at, one.mover))
            nearest = min(math.dist(stands[one.mover.id].at, line[0]) for one in rank)
        return stands

    def holds_all(self, stands: dict[int, Stand]) -> bool:
        return len(stands) == self._count

    def crowded(self, stands: dict[int, Stand]) -> dict[int, Stand]:
        """Those who found no room on the line gather round its last."""
        everyone = [one.mover for rank in self._ranks for one in rank]
        if not (rest := [one for one in everyone if one.id not in stands]):
            return stands
        taken = [*self._others, *((stands[one.id].at, one) for one in everyone if one.id in stands)]
        free, last = FreePlaces(self._board, [(at, one.space) for at, one in taken]), [*stands.values()][-1]
        places = free.around(free.start(last.at) or last.at, [one.space for one in rest])
        found = zip(rest, places, strict=True)
        return stands | {one.id: Stand(at, last.facing, math.inf) for one, at in found if at}

    def behind(self, at: Point, towards: float) -> dict[int, Stand]:
        """The ranks behind a leader who stands still. They reach out as nearly that way as has room."""
        tried = []
        for way in sorted(_directions(self._board), key=lambda way: angle_between(way, towards)):
            if len(line := self.prolonged((at,), way, turning=False)) > 1:
                tried.append(self.along(line))
                if self.holds_all(tried[-1]):
                    return tried[-1]
        alone = {self._leader.mover.id: Stand(at, self._leader.mover.facing)}
        return self.crowded(max(tried, key=len, default=alone))

    def out_of(self, stairs: Point) -> dict[int, Stand]:
        """The ranks when the last has just left the stairs. Empty if there is no room for that."""
        lines = [self.prolonged((stairs,), way, turning=False) for way in _directions(self._board)]
        lines.sort(key=lambda line: (-len(line), round(-math.dist(line[0], line[-1]), 3)))
        for line in lines:
            for front in range(2, len(line) + 1):
                head = self._leader.snap(line[front - 1], line[front - 2])
                if head and is_free(self._board, head, self._leader.mover, self._others):
                    stands = self.along((head, *line[front - 2 :: -1]))
                    if self.holds_all(stands):
                        return stands
        return {}

    def prolonged(self, line: Way, heading: float, turning: bool = True) -> Way:
        """The line, led on from cell to cell until it is long enough. It never comes back beside itself.

        Unless `turning`, its first step is in the given direction.
        """
        legs, directions = self._leader, _directions(self._board)
        steps = math.ceil((self.longest - Trail(line).length) / CELL_FT)
        old, seen = list(pairwise(line)), set[Point]()

        def onward(path: Way, heading: float) -> Way:
            best = path
            ways = sorted(directions, key=lambda way: angle_between(way, heading))
            for way in ways if turning or len(path) > 1 else ways[:1]:
                if len(best) > steps:
                    break
                aim = ahead(path[-1], way, CELL_FT)
                if not self._board.scene.holds(aim) or legs.blocker(path[-1], aim):
                    continue
                at = self._board.footing.snap(aim, coming_from=path[-1])
                if at is None or at in seen or legs.blocker(path[-1], at):
                    continue
                passed = (*path[:-1], *(routes.nearest_on_leg(at, *leg) for leg in old))
                near = (one for one in passed if one != path[-1] and math.dist(one, at) < 1.2 * CELL_FT)
                if math.dist(at, path[-1]) > CELL_FT / 2 and all(legs.blocker(one, at) for one in near):
                    seen.add(at)
                    best = max(best, onward((*path, at), way), key=len)
            return best

        return *line[:-1], *onward(line[-1:], heading)

    def _in_line(
        self, trail: Trail, one: Legs, behind: float, stands: dict[int, Stand], taken: Taken
    ) -> Stand | None:
        """The first free place on the line that is behind all who have a stand."""
        last = [stand for stand in stands.values() if stand.behind > behind - HAIR]
        for feet in self._stops(trail, behind):
            point = trail.at(feet)[0]
            place = None if self._board.footing.is_on_a_wall(point) else one.snap(point, point)
            if place and is_free(self._board, place, one.mover, taken) and not one.blocker(point, place):
                facing = self._facing(trail, feet)
                if corner := self._corner(one, last[0].link[:2][-1], place, taken):
                    turned = grid_angle(self._board, bearing(corner, last[0].link[:2][-1]))
                    return Stand(corner, turned, feet - self._pace / 2, (point, corner))
                if not any(_is_level(other, place, facing, self._pace) for other in last):
                    return Stand(place, facing, feet, (point, place))
        return None

    def _corner(self, one: Legs, ahead_of_it: Point, place: Point, taken: Taken) -> Point | None:
        """The square in a bend, where the line cuts across it and would leave a gap in the file."""
        (ax, ay), (bx, by), footing = ahead_of_it, place, self._board.footing
        if self._board.scene.grid.kind != "square" or not abs(ax - bx) == abs(ay - by) == CELL_FT:
            return None
        squares = ((ax, by), (bx, ay)) if footing.is_on_a_wall(((ax + bx) / 2, (ay + by) / 2)) else ()
        clear = (at for at in squares if one.fits(at) and not one.blocker(ahead_of_it, at, place))
        return next((at for at in clear if is_free(self._board, at, one.mover, taken)), None)

    def _stops(self, trail: Trail, behind: float) -> Iterator[float]:
        feet = behind + self._pace
        while feet <= trail.length + HAIR:
            yield feet
            feet += self._pace / 2

    def _beside(self, first: Legs, stand: Stand, one: Legs, side: float, taken: Taken) -> Iterator[Stand]:
        apart = self._room(first) + self._room(one)
        # Hexes have no neighbour that is level, so there the second is half a step behind.
        slant = 4 / 3 if self._board.scene.grid.hexes else 1
        for angle in (side * slant, -side * slant):
            aim = ahead(stand.at, stand.facing + angle, apart)
            if not self._board.scene.holds(aim) or one.blocker(stand.at, aim):
                continue
            place = one.snap(aim, stand.at)
            if not (place and math.dist(place, aim) < apart * 0.6) or one.blocker(stand.at, place):
                continue
            if is_free(self._board, place, one.mover, taken) and not is_niche(one, place, stand.facing):
                yield stand._replace(at=place, link=(*stand.link, place))

    def _facing(self, trail: Trail, feet: float) -> float:
        """Up the line, by its run over a pace or so, since one short leg round a corner says little."""
        front, back = (trail.at(min(max(feet + by, 0), trail.length))[0] for by in (-CELL_FT, CELL_FT / 2))
        heading = bearing(back, front)
        return heading if self._board.scene.grid.kind == "none" else grid_angle(self._board, heading)

    def _room(self, one: Legs) -> float:
        return self._board.footing.room(one.mover.space)


def _directions(board: Board) -> range:
    kind = board.scene.grid.kind
    return range(30 if kind == "hex" else 0, 360, 60 if board.scene.grid.hexes else 90)


def _is_to_the_right(stand: Stand, at: Point) -> bool:
    return angle_between(bearing(stand.at, at), stand.facing + 90) < 90


def _is_level(other: Stand, place: Point, facing: float, pace: float) -> bool:
    """Whether a place would be in the rank of one who faces the same way, and not behind it."""
    depth = math.dist(other.at, place) * math.cos(math.radians(bearing(place, other.at) - facing))
    return angle_between(other.facing, facing) < 30 and depth < pace / 4
