"""Free places for a group round a point, none of them behind a wall."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence

from mapapp.geometry import grid, routes
from mapapp.geometry.board import Board
from mapapp.model.space import HAIR, SPACE_FT, Point, Size


def free_places(
    board: Board, at: Point, sizes: Sequence[Size], taken: Iterable[tuple[Point, Size]]
) -> list[Point]:
    """The nearest first. Those for whom there is no room stand at the point itself."""
    standing, places = list(taken), []
    searches = {size: _outwards(board, at, size) for size in set(sizes)}
    for size in sizes:
        free = (
            place
            for place in searches[size]
            if not any(_overlap(board, place, size, *other) for other in standing)
        )
        places.append(next(free, grid.snap(board.scene.grid, at, size)))
        standing.append((places[-1], size))
    return places


def _outwards(board: Board, at: Point, size: Size) -> Iterator[Point]:
    scene, obstacles = board.scene, board.obstacles
    first = grid.snap(scene.grid, at, size)
    queue, met = [(0.0, first)], {first}
    while queue:
        _, place = heapq.heappop(queue)
        if not obstacles.solid[obstacles.within(place, place, SPACE_FT[size] / 4)].any():
            yield place
        for dx, dy in grid.steps(scene.grid):
            x, y = grid.snap(scene.grid, (place[0] + dx, place[1] + dy), size)
            step = round(x, 6), round(y, 6)
            if step not in met and scene.holds(step) and not routes.blockers(obstacles, place, step, 0):
                met.add(step)
                heapq.heappush(queue, (math.dist(step, first), step))


def _overlap(board: Board, place: Point, size: Size, other: Point, other_size: Size) -> bool:
    dx, dy = abs(place[0] - other[0]), abs(place[1] - other[1])
    apart = max(dx, dy) if board.scene.grid.kind == "square" else math.hypot(dx, dy)
    return apart < (SPACE_FT[size] + SPACE_FT[other_size]) / 2 - 100 * HAIR
