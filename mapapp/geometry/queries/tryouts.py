"""Tries one figure at many places at once: where it fits, whom it is near, and its lines of fire."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base import bodies
from mapapp.geometry.base.arrays import Bools, Floats, Ints
from mapapp.geometry.base.bodies import Body
from mapapp.geometry.board import Board
from mapapp.geometry.queries.survey import Survey
from mapapp.geometry.sight.cover import View
from mapapp.geometry.sight.figures_in_the_way import FigureOnLine
from mapapp.model.records import replace
from mapapp.model.scene import Grid
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point

_NO_GRID = Grid("none")
# Hexes and hand-placed tokens lie a little closer than their spaces are wide.
_ELBOW = 0.85


class LineOfFire(NamedTuple):
    """The parts of a shot's `Situation` that depend on sight."""

    view: View
    sees: bool  # whether the shooter sees the target, invisibility apart
    seen: bool  # whether the target sees the shooter


class Tryouts:
    def __init__(self, survey: Survey, mover: Figure, places: Sequence[Point]) -> None:
        self.survey, self.mover, self.places = survey, mover, places
        self.at: Floats = np.array(places, dtype=float).reshape(-1, 2)
        self.feet: Floats = survey.board.ground.elevations(self.at) + mover.altitude
        self._others = [one for one in survey.figures.values() if one.piece != mover.piece]

    @cached_property
    def vacated(self) -> Survey:
        """A survey of the map without the mover."""
        return Survey(self.survey.board, self._others, self.survey.measures)

    def free(self) -> Bools:
        """Which places nobody else stands on. A figure that is wholly above or below leaves a place free."""
        board, free = self.survey.board, np.ones(len(self.at), dtype=bool)
        for other in self._others if len(free) else ():
            room = board.footing.room(self.mover.space) + board.footing.room(other.space)
            if other.standing and (near := apart(board, self.at - other.at) < room * _ELBOW).any():
                body = board.body(other)
                free &= ~(near & (body.feet < self.feet + self.mover.height) & (self.feet < body.top))
        return free

    def near(self, other: Figure, reach: float) -> list[Point]:
        """The places within this melee distance of a figure, whatever the walls."""
        rough = reach + (SPACE_FT[self.mover.space] + SPACE_FT[other.space] + CELL_FT) / 2
        numbers = np.flatnonzero(np.maximum(*np.abs(self.at - other.at).T) <= rough).tolist()
        distance, places = self.survey.board.melee_distance, (self.places[n] for n in numbers)
        return [at for at in places if distance(replace(self.mover, at=at), other) <= reach + HAIR]

    def from_figure(self, other: Figure) -> tuple[Floats, Floats]:
        """The missile distance from a figure to each place, and how far each is above the figure's feet."""
        above = self.feet - self.survey.board.body(other).feet
        feet: Floats = np.hypot(np.hypot(*(self.at - other.at).T), above)
        return feet.round(6), above

    def lines(self, other: Figure, numbers: Sequence[int], outward: bool) -> list[LineOfFire]:
        """The lines of fire from these places at a figure if `outward`, or else from the figure at them."""
        board, theirs = self.survey.board, self.survey.board.body(other)
        own = (self._bodies[n] for n in numbers)
        pairs = [(body, theirs) if outward else (theirs, body) for body in own]
        across = self.vacated.across(pairs) if self.survey.measures.figures_give_cover else []
        obstructing = [on_line for on_line, figure in across if figure.piece != other.piece]
        views = self._views(pairs, obstructing)
        asked = [
            n
            for n, view in enumerate(views)
            if view.cover < 1 and not board.is_clear_both_ways(view, bool(obstructing))
        ]
        back = self._views([pairs[n][::-1] for n in asked])
        unseen = {n for n, view in zip(asked, back, strict=True) if not view.visible}
        sees, seen = self._light_enough(other, numbers)[:: 1 if outward else -1]
        return [
            LineOfFire(view, view.visible and sees[n], seen[n] and n not in unseen)
            for n, view in enumerate(views)
        ]

    def exposed(self, other: Figure, numbers: Sequence[int]) -> list[bool]:
        """Whether any of a figure is open to a shot from each of these places."""
        theirs = self.survey.board.body(other)
        return [view.cover < 1 for view in self._views([(self._bodies[n], theirs) for n in numbers])]

    def open_to(self, eye: Figure) -> set[int]:
        """The ids of the figures, other than the mover, that are at least partly open to a figure's shot."""
        body, others = self.survey.board.body, [one for one in self._others if one.piece != eye.piece]
        views = self._views([(body(eye), body(one)) for one in others])
        return {one.id for one, view in zip(others, views, strict=True) if view.cover < 1}

    def by_a_wall(self, feet: float) -> Bools:
        found = np.zeros(len(self.at), dtype=bool)
        found[self.survey.board.obstacles.around(self.at, feet)[0]] = True
        return found

    @cached_property
    def _bodies(self) -> list[Body]:
        """The mover's body at each place. These bodies have no cells, so they serve only for sight."""
        mover = self.mover
        return [
            bodies.place(_NO_GRID, at, mover.space, mover.width, feet, mover.height)
            for at, feet in zip(self.places, self.feet.tolist(), strict=True)
        ]

    def _views(
        self, pairs: Sequence[tuple[Body, Body]], obstructing: Sequence[FigureOnLine] = ()
    ) -> list[View]:
        return self.survey.board.views(pairs, self.survey.measures.lean_ft, obstructing)

    def _light_enough(self, other: Figure, numbers: Sequence[int]) -> tuple[list[bool], list[bool]]:
        """For each place: whether the mover has light to see a figure, and that figure to see the mover."""
        board, rows = self.survey.board, np.array(numbers, dtype=np.intp)
        sees = seen = ~board.glooms.cover(self.at[rows], self.feet[rows]) & (not board.is_in_gloom(other))
        if board.scene.dark:
            lit_there, lit_here = self._in_the_dark(other, rows)
            sees, seen = sees & (lit_there | other.outlined), seen & (lit_here | self.mover.outlined)
        return (sees & (not self.mover.blind)).tolist(), (seen & (not other.blind)).tolist()

    def _in_the_dark(self, other: Figure, rows: Ints) -> tuple[Bools, Bools]:
        board, at = self.survey.board, self.at[rows]
        feet = np.hypot(*(at - other.at).T)
        sees = (feet <= self.mover.infravision + HAIR) | board.is_lit(self.vacated.lamps, other.at)
        if self._carried:
            # What the mover carries lights the figure from just those places that it would light from there.
            sees[~sees] = board.lit_by_lamps([(other.at, self._carried)], at[~sees])
        return sees, (feet <= other.infravision + HAIR) | self._lit[rows]

    @cached_property
    def _carried(self) -> float:
        return max(one.light for one in self.survey.figures.values() if one.piece == self.mover.piece)

    @cached_property
    def _lit(self) -> Bools:
        """The places where the mover would stand in light."""
        if self._carried:
            return np.ones(len(self.at), dtype=bool)
        return self.survey.board.lit(self.vacated.lamps, self.at)


def apart(board: Board, offsets: Floats) -> Floats:
    """The length of each offset as melee counts it: on squares a diagonal is no longer than a side."""
    square = board.measured_on.kind == "square"
    return np.asarray(np.maximum(*np.abs(offsets).T) if square else np.hypot(*offsets.T))
