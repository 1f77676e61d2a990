"""What a simulated creature knows of a map, whoever stands on it: the places round a foe, and ways there."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from mapapp.geometry.board import Board
from mapapp.geometry.paths.pathfinder import Pathfinder
from mapapp.geometry.queries.survey import Survey
from mapapp.model.records import replace
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import CELL_FT, SPACE_FT, Point, Size, ahead

_REMEMBERED = 20_000
_MAPS = 4


class StrikingPlace(NamedTuple):
    gap: int  # the cells between this place and the foe
    at: Point


class Scout:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._shut = {
            n: wall
            for n, wall in enumerate(board.scene.walls)
            if wall.kind == "door" and not (wall.open or wall.fastenings)
        }
        self._ring = lru_cache(_REMEMBERED)(self._find_ring)
        self._way = lru_cache(_REMEMBERED)(self._find_way)

    def ring(self, own: Figure, foe: Figure) -> list[StrikingPlace]:
        """The places from which a figure would have a foe in reach. A flier comes down to the foe."""
        altitude = min(own.altitude, foe.altitude)
        return self._ring(
            foe.at, foe.space, foe.altitude, foe.height, own.space, altitude, own.height, own.reach
        )

    def way(self, own: Figure, end: Point, difficult_cost: float) -> tuple[Point, ...]:
        """A way round the walls and through any door that simply opens. It is empty if there is no way."""
        return self._way(own.at, end, own.space, own.altitude, difficult_cost)

    def door_to_open(self, own: Figure, way: tuple[Point, ...], stop: Point) -> int | None:
        """The number of the first shut door on a way, if that door is at hand where the figure stops."""
        if not self._shut:
            return None
        line = shapely.LineString([own.at, *way])
        doors = {n: shapely.LineString(wall.points) for n, wall in self._shut.items()}
        met = [n for n, door in doors.items() if door.intersects(line)]
        first = min(met, key=lambda n: line.project(doors[n].intersection(line).centroid), default=None)
        near = (
            first is not None
            and doors[first].distance(shapely.Point(stop)) <= SPACE_FT[own.space] / 2 + CELL_FT
        )
        return first if near else None

    @cached_property
    def _with_doors_open(self) -> Board:
        board = self._board
        walls = (
            replace(wall, open=True) if n in self._shut else wall for n, wall in enumerate(board.scene.walls)
        )
        if not self._shut:
            return board
        return Board(replace(board.scene, walls=tuple(walls)), board, board.tight).with_zones(board.zones)

    def _find_ring(
        self,
        at: Point,
        size: Size,
        altitude: float,
        height: float,
        own_size: Size,
        own_altitude: float,
        own_height: float,
        reach: float,
    ) -> list[StrikingPlace]:
        board, foe = self._board, Figure(0, "", at, space=size, height=height, altitude=altitude)
        touching, gaps = (SPACE_FT[size] + SPACE_FT[own_size]) / 2, dict[Point, int]()
        for gap in range(max(1, int(reach // CELL_FT))):
            for heading in range(0, 360, 15):
                dx, dy = ahead((0.0, 0.0), heading, 1.0)
                far = touching + gap * CELL_FT
                far /= max(abs(dx), abs(dy)) if board.measured_on.kind == "square" else 1
                if place := board.footing.snap((at[0] + dx * far, at[1] + dy * far), own_size):
                    gaps.setdefault(place, gap)
        return [
            StrikingPlace(gap, place)
            for place, gap in gaps.items()
            if board.reaches(
                Figure(1, "", place, space=own_size, height=own_height, altitude=own_altitude), foe, reach
            )
        ]

    def _find_way(
        self, start: Point, end: Point, size: Size, altitude: float, difficult_cost: float
    ) -> tuple[Point, ...]:
        mover = Figure(0, "", start, space=size, altitude=altitude)
        survey = Survey(self._with_doors_open, [mover], Measures())
        way = Pathfinder(survey, mover, difficult_cost).way(start, end)
        return () if survey.route(mover, (start, *way)).blocked_by else way


scout_of = lru_cache(_MAPS)(Scout)
