"""The moves that a drag, an arrow key and the `walk` step make. None of them passes a wall by accident."""

from mapapp.geometry.base import grid
from mapapp.geometry.paths.walking import Walk
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.scene import Scene
from mapapp.model.space import CELL_FT, Point, ahead, angle_between, bearing
from mapapp.play.creatures.marching import has_order, is_exploring
from mapapp.play.creatures.wayfinding import walker_of
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.marching_order import marchers
from mapapp.play.movement.moving import Move

_EDGE_FT = 0.5


class DragKeys(Record):
    """What the keys that are held ask of a drag."""

    off_grid: bool = False
    straight: bool = False
    lifted: bool = False  # over the walls: it is placed, or if it goes straight, forced through them


_NO_KEYS = DragKeys()


class Drag:
    """A drag of some creatures, the first of whom leads. It keeps its searches from one aim to the next.

    Outside a fight, a party with a marching order keeps it, and follows its leader while no foe is in sight.
    """

    def __init__(self, referee: Referee, encounter: Encounter, creatures: tuple[int, ...]) -> None:
        march = None
        if has_order(encounter) and not (encounter.order or encounter.round):
            march = marchers(referee.ruleset, encounter, creatures, is_exploring(referee, encounter))
        self._party = march or Move(creatures, ())
        self.creatures, self._scene = self._party.creatures, encounter.scene
        self._walker = walker_of(referee, encounter, self.creatures[0])

    def to(self, aim: Point, waypoints: tuple[Point, ...] = (), keys: DragKeys = _NO_KEYS) -> Move:
        walker, aim = self._walker, on_the_map(self._scene, aim, keys.off_grid)
        start = waypoints[-1] if waypoints else walker.start
        if keys.lifted:
            end = walker.snap(aim, start, not keys.off_grid)
            walk = Walk((end,)) if end else Walk((), "narrow gap")
            move = self._move(walk, waypoints)
            return replace(move, placing=not keys.straight, through_walls=keys.straight)
        return self._move(walker.towards(aim, start, not keys.off_grid, keys.straight), waypoints)

    def step(self, heading: float) -> Move:
        """The move to the next cell. Of two hexes equally near the heading, the leader's facing chooses."""
        walker, cells = self._walker, self._scene.grid

        def off_course(step: Point) -> tuple[int, float]:
            way = bearing((0, 0), step)
            return round(angle_between(way, heading)), angle_between(way, walker.mover.facing)

        dx, dy = min(grid.steps(cells), key=off_course) if cells.hexes else ahead((0, 0), heading, CELL_FT)
        share = walker.board.footing.pace_ft / CELL_FT
        return self._move(walker.step((round(dx * share, 9), round(dy * share, 9))), ())

    def _move(self, walk: Walk, waypoints: tuple[Point, ...]) -> Move:
        """Waypoints that lie beyond a wall were set with the keys that force a way."""
        forced = bool(waypoints and self._walker.blocker(self._walker.start, *waypoints))
        points = (*waypoints, *walk.way)
        return replace(self._party, points=points, through_walls=forced, stopped_by=walk.stopped_by)


def on_the_map(scene: Scene, at: Point, off_grid: bool = False) -> Point:
    """A pointer's place, kept within the map. Where no grid will round it, it is rounded to a tenth."""
    x, y = (min(max(at[n], _EDGE_FT), side - _EDGE_FT) for n, side in enumerate((scene.width, scene.height)))
    return (round(x, 1), round(y, 1)) if off_grid or scene.grid.kind == "none" else (x, y)
