"""A board with figures on it: the maker of Situations."""

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Literal

import numpy as np

from mapapp.geometry import cover, grid, ranks, routes
from mapapp.geometry.board import Board, arc_towards
from mapapp.geometry.cover import Screen, View
from mapapp.geometry.ground import Floats
from mapapp.model.situation import Figure, Measures, Route, Situation
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, angle_between, bearing

Segment = tuple[Point, Point]
_CLEAR = View()
_NEAR_WALLS_FT = 70.0
_WORTH_A_FIRST_LOOK = 25


class Survey:
    def __init__(self, board: Board, figures: Sequence[Figure], measures: Measures) -> None:
        self.board = board
        self.measures = measures
        self.figures = {figure.id: figure for figure in figures}
        self._order = list(figures)
        self._bodies = [board.body(figure) for figure in figures]
        self._at: Floats = np.array([figure.at for figure in figures], dtype=float).reshape(-1, 2)
        self._radius: Floats = np.array([SPACE_FT[figure.space] / 2 for figure in figures])

    def situation(self, attacker: Figure, target: Figure) -> Situation:
        return self.situations(attacker, [target])[target.id]

    def situations(
        self, attacker: Figure, targets: Sequence[Figure], in_sight_only: bool = False
    ) -> dict[int, Situation]:
        if in_sight_only:
            targets = self._not_walled_off(attacker, targets)
        screens = self._screens(attacker, targets)
        shields = [screen for screen, _ in screens] if self.measures.figures_give_cover else []
        ahead = self._views([(attacker, target) for target in targets], shields)
        in_the_way: dict[int, list[int]] = {}
        for screen, figure in screens:
            if abs(screen.side) < figure.width / 2 and self._on_the_line(
                attacker, targets[screen.line], screen
            ):
                in_the_way.setdefault(targets[screen.line].id, []).append(figure.id)

        close = self.near(attacker)
        for target in targets if self.board.tight else ():
            if target in close and self._in_ranks(attacker, target):
                in_the_way[target.id] = [figure.id for figure in self.between(attacker, target)]
        seen = [
            (target, view)
            for target, view in zip(targets, ahead, strict=True)
            if not in_sight_only
            or view.cover < 1
            or (target in close and self.reaches(attacker, target, attacker.reach))
        ]
        melees = {target.id: self._melee_around(target, attacker) for target, _ in seen}
        known = {} if shields else {target.id: view for target, view in zip(targets, ahead, strict=True)}
        others = list({f.id: f for crowd in melees.values() for f in crowd if f.id not in known}.values())
        # A clear line is clear both ways, unless it starts just inside a thicket.
        doubtful = [t for t, view in seen if not view.face_to_face or shields or self.board.ground.thickets]
        more = self._views(
            [(attacker, other) for other in others] + [(target, attacker) for target in doubtful]
        )
        back = {target.id: view for target, view in zip(doubtful, more[len(others) :], strict=True)}
        known.update((other.id, view) for other, view in zip(others, more, strict=False))

        run_up = self.route(attacker, (*attacker.path, attacker.at))
        return {
            target.id: self._situation(
                attacker,
                target,
                view,
                back.get(target.id, _CLEAR),
                tuple(f.id for f in melees[target.id] if f is target or known[f.id].cover < 1),
                tuple(in_the_way.get(target.id, ())),
                run_up,
            )
            for target, view in seen
        }

    def reaches(self, figure: Figure, other: Figure, reach: float) -> bool:
        return self.board.reaches(figure, other, reach)

    def sees(self, figure: Figure, other: Figure, doused: Container[int] = ()) -> bool:
        """The lights that the `doused` carry do not count."""
        return not self._unseen(figure, other, self._views([(figure, other)])[0], doused)

    def near(self, figure: Figure) -> list[Figure]:
        """Those close enough that one of the two might reach the other."""
        return self._neighbours.get(figure.id, [])

    def pressing(self, figure: Figure) -> list[Figure]:
        return self._crowd(figure)[0]

    def between(self, attacker: Figure, target: Figure) -> list[Figure]:
        """Those that a blow must pass through. Only tight ranks put anyone there."""
        if not self._in_ranks(attacker, target):
            return []
        return ranks.between(self.board, attacker, target, self.near(attacker))

    def route(self, mover: Figure, points: Sequence[Point]) -> Route:
        legs = routes.legs(points)
        if not legs:
            return Route()
        space = SPACE_FT[mover.space]
        walked = [self.board.walk(start, end, mover.altitude, space) for start, end in legs]
        return Route(
            length_ft=round(grid.path_length(self.board.scene, points), 6),
            straight=routes.is_straight(points, self.measures.straight_degrees),
            blocked_by=next((blocked for blocked, _, _ in walked if blocked), None),
            through=self._crossed(mover, legs),
            difficult_ft=round(sum(difficult for _, _, difficult in walked), 6),
            squeezed=any(squeezed for _, squeezed, _ in walked),
            drop_ft=0.0 if mover.altitude else max(self.board.ground.drop(*leg) for leg in legs),
        )

    def passed(self, mover: Figure, points: Sequence[Point]) -> dict[int, Point]:
        """The foes within whose melee distance a path comes, each with the place where it is nearest."""
        legs, limit = routes.legs(points), self.measures.melee_ft
        if not legs:
            return {}
        gaps = np.array([routes.distance_to_leg(self._at, *leg) for leg in legs])
        close = gaps.min(axis=0) <= (self._radius + SPACE_FT[mover.space] / 2 + limit) * math.sqrt(2)
        found = {}
        for number in np.flatnonzero(close).tolist():
            foe = self._order[number]
            if foe.side != mover.side and foe.can_fight and foe.piece != mover.piece:
                at = routes.nearest_on_leg(foe.at, *legs[int(gaps[:, number].argmin())])
                if self.reaches(foe, replace(mover, at=at), limit):
                    found[foe.id] = at
        return found

    def barring(self, mover: Figure) -> list[Figure]:
        """The foes whose space a path should not cross."""
        return [figure for figure in self._order if self._bars(figure, mover)]

    def causes(self, attacker: Figure, target: Figure) -> dict[str, list[Segment]]:
        """The pieces of wall and terrain behind the cover, the concealment and a barred blow."""
        (view,) = self._views([(attacker, target)])
        near = self.board.melee_distance(attacker, target) <= attacker.reach + HAIR
        panels = {
            "cover": view.hard,
            "concealment": view.soft,
            "barred": self.board.bars_between(attacker, target) if near else [],
        }
        return {
            cause: [
                ((a[0], a[1]), (b[0], b[1])) for a, b in self.board.obstacles.ends[sorted(set(ns))].tolist()
            ]
            for cause, ns in panels.items()
        }

    def _situation(
        self,
        attacker: Figure,
        target: Figure,
        view: View,
        back: View,
        melee: tuple[int, ...],
        in_the_way: tuple[int, ...],
        run_up: Route,
    ) -> Situation:
        board, arcs = self.board, self.board.arcs(self.measures)
        above = board.body(attacker).feet - board.body(target).feet
        melee_ft = board.melee_distance(attacker, target)
        near = melee_ft <= attacker.reach + HAIR
        barred = near and bool(board.bars_between(attacker, target))
        return Situation(
            melee_ft=melee_ft,
            missile_ft=round(math.hypot(math.dist(attacker.at, target.at), above), 6),
            in_reach=near and not barred,
            barred=barred,
            arc="front" if target.all_round else arc_towards(target.at, target.facing, attacker.at, arcs),
            height_ft=above,
            high_ground=above >= self.measures.high_ground_ft - HAIR,
            low_ground=-above >= self.measures.high_ground_ft - HAIR,
            cover=view.cover,
            cover_by=self._name(view.hard, "wall") if view.cover else "",
            concealment=view.concealment,
            concealed_by=self._name(view.soft, "brush or smoke") if view.concealment else "",
            unseen=self._unseen(attacker, target, view),
            seen_by_target=not self._unseen(target, attacker, back),
            melee=melee,
            in_the_way=in_the_way,
            pressing=tuple(foe.id for foe in self.pressing(target)),
            in_front=self._in_front(target, arcs),
            set_on=self._set_on(target, arcs),
            back_to_wall=board.back_to_wall(target, arcs),
            run_up=run_up,
            target_run_up=self.route(target, (*target.path, target.at) if near else ()),
        )

    def _in_ranks(self, attacker: Figure, target: Figure) -> bool:
        reach = max(attacker.reach, self.measures.melee_ft)
        return self.board.tight and self.board.melee_distance(attacker, target) <= reach + HAIR

    def _set_on(self, figure: Figure, arcs: tuple[float, float]) -> tuple[int, ...]:
        def off(foe: Figure, other: Figure) -> float:
            return round(angle_between(bearing(foe.at, other.at), foe.facing), 3)

        return tuple(
            foe.id
            for foe in self.pressing(figure)
            if figure.all_round or arc_towards(figure.at, figure.facing, foe.at, arcs) != "rear"
            if all(off(foe, figure) <= off(foe, other) for other in self.pressing(foe))
        )

    def _in_front(self, figure: Figure, arcs: tuple[float, float]) -> tuple[int, ...]:
        off = [
            (
                bool(self.between(foe, figure)),  # the first rank comes before those behind it
                round(angle_between(bearing(figure.at, foe.at), figure.facing), 3),
                foe.id,
            )
            for foe in self.pressing(figure)
            if figure.all_round or arc_towards(figure.at, figure.facing, foe.at, arcs) == "front"
        ]
        return tuple(key for *_, key in sorted(off))

    def _crossed(self, mover: Figure, legs: Sequence[Segment]) -> tuple[int, ...]:
        def off_the_path(points: Floats) -> Floats:
            return np.asarray(np.min([routes.distance_to_leg(points, *leg) for leg in legs], axis=0))

        berths = self._radius + (SPACE_FT[mover.space] - CELL_FT) / 2 - HAIR
        clearance = off_the_path(self._at) - berths
        close = np.flatnonzero(clearance < 2 * ranks.SEAM_FT).tolist()
        foes = [n for n in close if self._bars(self._order[n], mover)]
        crossed = clearance[foes] < 0
        if self.board.tight:
            pairs, seams = ranks.seams(self._at[foes], berths[foes])
            crossed[pairs[off_the_path(seams) < ranks.SEAM_FT]] = True
        return tuple(self._order[n].id for n in compress(foes, crossed))

    def _bars(self, foe: Figure, mover: Figure) -> bool:
        if foe.side == mover.side or not foe.standing or foe.piece == mover.piece:
            return False
        theirs, own = self.board.body(foe), self.board.body(mover)
        return theirs.feet < own.top and own.feet < theirs.top

    def _name(self, panels: tuple[int, ...], otherwise: str) -> str:
        if not panels:
            return otherwise
        return "figure" if panels[0] == cover.FIGURE else self.board.obstacles.names[panels[0]]

    def _views(self, pairs: Sequence[tuple[Figure, Figure]], screens: Sequence[Screen] = ()) -> list[View]:
        bodies = [(self.board.body(eye), self.board.body(target)) for eye, target in pairs]
        return cover.views(self.board.obstacles, self.board.ground, bodies, self.measures.lean_ft, screens)

    def _unseen(
        self, eye: Figure, target: Figure, view: View, doused: Container[int] = ()
    ) -> Literal["", "invisible", "in darkness", "out of sight"]:
        if target.invisible and not eye.sees_invisible:
            return "invisible"
        if not view.visible:
            return "out of sight"
        if not self.board.scene.dark or math.dist(eye.at, target.at) <= eye.infravision + HAIR:
            return ""
        lit = any(
            math.dist(at, target.at) <= radius + HAIR and not self.board.stops_light(at, target.at)
            for at, radius, bearer in self._lights
            if bearer is None or bearer not in doused
        )
        return "" if lit else "in darkness"

    def _not_walled_off(self, attacker: Figure, targets: Sequence[Figure]) -> Sequence[Figure]:
        """In a dungeon the nearest walls hide most of the map, and that is quick to find."""
        far = [target for target in targets if math.dist(attacker.at, target.at) > 2 * _NEAR_WALLS_FT]
        if len(far) < _WORTH_A_FIRST_LOOK:
            return targets
        pairs = [(self.board.body(attacker), self.board.body(target)) for target in far]
        hidden = cover.walled_off(self.board.obstacles, pairs, self.measures.lean_ft, _NEAR_WALLS_FT)
        gone = {target for target, walled in zip(far, hidden, strict=True) if walled}
        return [target for target in targets if target not in gone]

    def _crowd(self, figure: Figure) -> tuple[list[Figure], list[Figure]]:
        near = self._neighbours.get(figure.id)
        return self.board.crowd(figure, tuple(near), self.measures.melee_ft) if near else ([], [])

    def _melee_around(self, target: Figure, shooter: Figure) -> list[Figure]:
        close = self._crowd(target)[1]
        if not any(other.side != target.side and other.can_fight for other in close):
            return []
        return [target, *(other for other in close if other.standing and other.piece != shooter.piece)]

    def _screens(self, attacker: Figure, targets: Sequence[Figure]) -> list[tuple[Screen, Figure]]:
        """The standing figures that are near enough to a line of sight to hide some of its target."""
        span = np.array([target.at for target in targets], dtype=float).reshape(-1, 2) - attacker.at
        length = np.maximum(np.hypot(span[:, 0], span[:, 1]), HAIR)[:, None]
        offset = self._at - attacker.at
        depth = span @ offset.T / length
        side = span[:, ::-1] * (-1, 1) @ offset.T / length
        margin = np.array([figure.width / 2 for figure in self._order])[None]
        if self.measures.figures_give_cover:
            margin = margin + np.array([max(t.width / 2, self.measures.lean_ft) for t in targets])[:, None]
        lines, others = np.nonzero((depth > HAIR) & (depth < length - HAIR) & (np.abs(side) < margin - HAIR))
        eye = self.board.body(attacker).eye
        found = []
        places = zip(depth[lines, others].tolist(), side[lines, others].tolist(), strict=True)
        for line, n, place in zip(lines.tolist(), others.tolist(), places, strict=True):
            figure, body, target = self._order[n], self._bodies[n], targets[line]
            overhead = body.feet >= max(eye, self.board.body(target).top)
            if figure.standing and not overhead and figure.piece not in (attacker.piece, target.piece):
                found.append((Screen(line, *place, body.width, body.top), figure))
        return found

    def _on_the_line(self, attacker: Figure, target: Figure, screen: Screen) -> bool:
        """Whether a figure is tall enough to stand in a shot at the middle of the target."""
        eye, body = self.board.body(attacker).eye, self.board.body(target)
        share = screen.depth / math.dist(attacker.at, target.at)
        return screen.top > eye + ((body.feet + body.top) / 2 - eye) * share

    @cached_property
    def _lights(self) -> list[tuple[Point, float, int | None]]:
        placed = [(light.at, light.radius, None) for light in self.board.scene.lights]
        return [*placed, *((figure.at, figure.light, figure.id) for figure in self._order if figure.light)]

    @cached_property
    def _neighbours(self) -> dict[int, list[Figure]]:
        reach = np.array([max(figure.reach, self.measures.melee_ft) for figure in self._order])
        x, y = self._at.T
        # The slack allows for snapping, and for hexes, whose cells stick out of a square space.
        spread = self._radius + CELL_FT / 4
        first, second = np.nonzero(np.abs(x[:, None] - x) <= reach.max(initial=0) + 2 * spread.max(initial=0))
        apart = np.maximum(np.abs(x[first] - x[second]), np.abs(y[first] - y[second]))
        close = (apart <= np.maximum(reach[first], reach[second]) + spread[first] + spread[second]) & (
            first != second
        )
        found: dict[int, list[Figure]] = {}
        for one, other in zip(first[close].tolist(), second[close].tolist(), strict=True):
            found.setdefault(self._order[one].id, []).append(self._order[other])
        return found
