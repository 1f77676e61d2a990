"""How a group follows its leader: along the same trail, in order, and in its old shape where that fits."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from mapapp.geometry.base import routes
from mapapp.geometry.paths.walking import Legs, Walker, Way
from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.geometry.queries.survey import Survey
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, Point, ahead, angle_between, bearing

# Off a square grid, neighbouring places are not quite a whole space apart.
_SHOULDER_SHARE = 0.95
_PASSAGE_FT = 10.0  # with a wall this near on both sides, the group is in a passage
_FORWARD_DEGREES = 67.5


class _Post(NamedTuple):
    """A follower's place in the formation, as seen by a leader who looks along the way."""

    walker: Walker
    behind: float
    right: float


class _Trail:
    """The leader's path. A point on it is known by how far it is from the start."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = tuple(points)
        self.feet = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(points))]
        self.length, self.end = self.feet[-1], self.points[-1]
        self.headings = [bearing(*leg) for leg in pairwise(points)]

    def at(self, feet: float) -> tuple[Point, float]:
        """A point and the heading there. Before the start and past the end the trail runs straight on."""
        leg = min(len(self.headings) - 1, max(0, sum(turn < feet for turn in self.feet) - 1))
        return ahead(self.points[leg], self.headings[leg], feet - self.feet[leg]), self.headings[leg]

    def joins(self, at: Point) -> list[tuple[float, Point]]:
        """Its corners and the nearest point of each leg to a spot, the nearest first."""
        nearest = (routes.nearest_on_leg(at, *leg) for leg in pairwise(self.points))
        found = [(self.feet[n] + math.dist(self.points[n], point), point) for n, point in enumerate(nearest)]
        found += zip(self.feet, self.points, strict=True)
        return sorted(found, key=lambda join: math.dist(join[1], at))

    def turns_between(self, start: float, end: float) -> list[Point]:
        low, high = sorted((start, end))
        inner = zip(self.points[1:-1], self.feet[1:-1], strict=True)
        turns = [point for point, feet in inner if low - HAIR <= feet <= high + HAIR]
        return turns if start <= end else turns[::-1]


class Column:
    """A leader and its followers as they stand. It keeps their searches, so it serves a whole drag."""

    def __init__(
        self, survey: Survey, leader: int, followers: tuple[int, ...], difficult_cost: float
    ) -> None:
        self._board, self._leader = survey.board, Legs(survey.board, survey.figures[leader])
        self._followers = [Walker(survey, survey.figures[key], difficult_cost) for key in followers]
        moving = {leader, *followers}
        self._others = [one for one in survey.figures.values() if one.standing and one.piece not in moving]
        self.following = lru_cache(2)(self._following)

    def set_down(self, end: Point) -> dict[int, Point]:
        """Where each follower is put when the leader is lifted to a place. No wall comes between them."""
        if shape := self._shape(end, 0.0):
            return {key: link[-1] for key, link in shape.items()}
        standing = [(one.at, one.space) for one in self._others]
        free = FreePlaces(self._board, [*standing, (end, self._leader.mover.space)])
        movers = sorted((one.mover for one in self._followers), key=self._distance_to_leader)
        places = free.around(free.start(end) or end, [one.space for one in movers])
        return {one.id: place for one, place in zip(movers, places, strict=True) if place}

    def _following(self, points: Way) -> dict[int, Way]:
        """Each follower's points after its own place, for a leader who walks through all of these."""
        trail = _Trail(points)
        joining = {one.mover.id: way for one in self._followers if (way := self._to_trail(one, trail))}
        walkers = [one for one in self._followers if one.mover.id in joining]
        in_passage = self._ends_in_a_passage(trail)
        heading = trail.headings[0] + (180 if in_passage and self._doubles_back(trail) else 0)
        whole = len(walkers) == len(self._followers)
        links = self._shape(trail.end, self._grid_turn(trail.headings[-1] - heading)) if whole else None
        links = links or self._strung_out(trail, self._posts(walkers, heading, in_passage))
        return {
            one.mover.id: self._way(one, trail, joining[one.mover.id], links[one.mover.id])
            for one in walkers
            if one.mover.id in links
        }

    def _ends_in_a_passage(self, trail: _Trail) -> bool:
        headings = {trail.headings[-1], self._grid_turn(trail.headings[-1])}
        return any(
            all(
                self._leader.blocker(trail.end, ahead(trail.end, heading + turn, _PASSAGE_FT))
                for turn in (90, -90)
            )
            for heading in headings
        )

    def _doubles_back(self, trail: _Trail) -> bool:
        """Whether the leader turns about and walks past all the others, who then come behind it again."""
        heading = trail.headings[0]
        depths = [-self._offset(one.start, heading)[0] for one in self._followers]
        passes_them = min(depths) > -HAIR and CELL_FT / 4 < max(depths) < trail.length
        return passes_them and angle_between(self._leader.mover.facing, heading) > _FORWARD_DEGREES

    def _grid_turn(self, degrees: float) -> float:
        """A formation wheels only by turns that keep it on the grid."""
        step = 60 if self._board.scene.grid.hexes else 90
        return round(degrees / step) * step

    def _shape(self, end: Point, degrees: float) -> dict[int, Way] | None:
        """The whole formation, turned about the leader's last place, if it fits there.

        For each follower it gives the points that link that place to its own.
        """
        start, taken, links = self._leader.start, self._taken(end), dict[int, Way]()
        for one in sorted(self._followers, key=lambda one: self._distance_to_leader(one.mover)):
            aim = ahead(end, bearing(start, one.start) + degrees, math.dist(start, one.start))
            place = self._place(one, aim, end, taken)
            known = ((end,), *links.values())
            link = place and next((link for link in known if not one.blocker(link[-1], place)), None)
            if not (place and link):
                return None
            links[one.mover.id] = (*link, place)
            taken.append((place, one.mover))
        return links

    def _posts(self, walkers: Sequence[Walker], heading: float, in_passage: bool) -> list[_Post]:
        """From the front to the back. Into a passage nobody goes before the leader, and the nearest go first.

        One who is round a corner is as far behind as it has to walk.
        """
        posts, start = [], self._leader.start
        for one in walkers:
            if one.blocker(one.start, start):
                way = one.way(one.start, start) or (start,)
                posts.append(_Post(one, sum(math.dist(*leg) for leg in pairwise((one.start, *way))), 0.0))
            else:
                behind, right = self._offset(one.start, self._grid_turn(heading) if in_passage else heading)
                posts.append(_Post(one, abs(behind) if in_passage else behind, right))
        if in_passage:
            return sorted(
                posts, key=lambda post: (round(math.hypot(post.behind, post.right), 3), post.behind)
            )
        pace = self._board.footing.pace_ft
        return sorted(posts, key=lambda post: (round(post.behind / pace), abs(post.right), post.behind))

    def _strung_out(self, trail: _Trail, posts: Sequence[_Post]) -> dict[int, Way]:
        """Each takes the first free place back along the trail, as near to its post as the walls allow."""
        taken, links, behind = self._taken(trail.end), dict[int, Way](), -math.inf
        vacated = [post.walker.start for post in posts]
        for number, post in enumerate(posts):
            for feet, link in self._options(trail, post, max(behind, post.behind), vacated[: number + 1]):
                if self._is_free(link[-1], post.walker.mover, taken):
                    links[post.walker.mover.id], behind = link, feet
                    break
            # One who finds no place stays where it is.
            place = links.get(post.walker.mover.id, (post.walker.start,))[-1]
            taken.append((place, post.walker.mover))
        return links

    def _options(
        self, trail: _Trail, post: _Post, behind: float, vacated: Sequence[Point]
    ) -> Iterator[tuple[float, Way]]:
        """Places for one follower, the best first, each with its feet behind the leader and its link."""
        walker, pace = post.walker, self._board.footing.pace_ft
        side = math.copysign(pace, post.right)
        files = round(abs(post.right) / pace)
        sides = [post.right - side * file for file in range(files)] + [0.0]
        # Short of the trail's start, it goes no farther back than where it stands.
        while behind <= trail.length + max(0.0, post.behind) + HAIR:
            point, heading = trail.at(trail.length - behind)
            anchor = trail.at(min(trail.length, max(0.0, trail.length - behind)))[0]
            # Where the leader keeps to the wall on its side, it goes along the leader's other side.
            crossing = [-side] if files and walker.blocker(anchor, ahead(point, heading + 90, side)) else []
            for right in [] if self._board.footing.is_on_a_wall(anchor) else sides + crossing:
                place = walker.snap(ahead(point, heading + 90, right), anchor)
                if (
                    place
                    and not walker.blocker(anchor, place)
                    and not (right and _is_niche(walker, place, heading))
                ):
                    yield behind, (anchor, place)
            behind += pace / 2
        # After a short move the rest close up into the places that those ahead of them have left.
        for left in (trail.points[0], *vacated):
            place = left if left == walker.start else walker.snap(left, left)
            if place and (way := walker.way(trail.points[0], place)):
                yield behind, (trail.points[0], *way)

    def _to_trail(self, walker: Walker, trail: _Trail) -> tuple[float, Way] | None:
        """How far along the trail a follower joins it, and by what points. None if walls cut it off."""
        for feet, point in trail.joins(walker.start):
            if not self._board.footing.is_on_a_wall(point) and not walker.blocker(walker.start, point):
                return feet, (point,)
        way = walker.way(walker.start, trail.points[0])
        return (0.0, way) if way else None

    def _way(self, walker: Walker, trail: _Trail, joining: tuple[float, Way], link: Way) -> Way:
        """On to the trail, round each of its turns, and off it to the follower's new place."""
        (joined, lead_in), place = joining, link[-1]
        if math.dist(place, walker.start) < HAIR:
            return ()
        on_wall = self._board.footing.is_on_a_wall
        direct = (j for j in trail.joins(place) if not on_wall(j[1]) and not walker.blocker(j[1], place))
        left, point = next(direct, None) or trail.joins(link[0])[0]
        lead_out = link if walker.blocker(point, place) else (point, place)
        turns = trail.turns_between(joined, left)
        if turns:
            first = _taut(walker, (walker.start, *lead_in, turns[0]))
            points = (*first, *turns[1:], *_taut(walker, (turns[-1], *lead_out)))
        else:
            points = _taut(walker, (walker.start, *lead_in, *lead_out))
        # A follower that is larger than its leader may not get through.
        return walker.cut_short(walker.start, points).way

    def _place(
        self, walker: Walker, aim: Point, coming_from: Point, taken: Sequence[tuple[Point, Figure]]
    ) -> Point | None:
        """The free place at a point, if there is one. An off-grid leader's followers stay off the grid."""
        footing, aim = self._board.footing, (round(aim[0], 6), round(aim[1], 6))
        on_grid = math.dist(footing.nearest(coming_from, self._leader.mover.space), coming_from) < HAIR
        place = footing.nearest(aim, walker.mover.space) if on_grid else aim
        return place if walker.fits(place) and self._is_free(place, walker.mover, taken) else None

    def _taken(self, end: Point) -> list[tuple[Point, Figure]]:
        return [(end, self._leader.mover), *((one.at, one) for one in self._others)]

    def _is_free(self, place: Point, mover: Figure, taken: Sequence[tuple[Point, Figure]]) -> bool:
        room = self._board.footing.room
        return all(
            math.dist(place, at) >= (room(mover.space) + room(other.space)) * _SHOULDER_SHARE
            or other.altitude != mover.altitude
            for at, other in taken
        )

    def _offset(self, at: Point, heading: float) -> tuple[float, float]:
        """How far a point is behind the leader, and how far to its right."""
        start = self._leader.start
        turn, far = math.radians(bearing(start, at) - heading), math.dist(start, at)
        return round(-far * math.cos(turn), 6), round(far * math.sin(turn), 6)

    def _distance_to_leader(self, mover: Figure) -> float:
        return math.dist(mover.at, self._leader.start)


def _is_niche(walker: Legs, place: Point, heading: float) -> bool:
    """Whether a place beside the trail is in the mouth of a side passage, where nobody was sent."""
    return all(walker.blocker(place, ahead(place, heading + turn, CELL_FT)) for turn in (0, 180))


def _taut(walker: Legs, points: Sequence[Point]) -> Way:
    """The points after the first, less those that a straight line can leave out."""
    kept, reached = [], 0
    while reached < len(points) - 1:
        farther = range(len(points) - 1, reached + 1, -1)
        reached = next((n for n in farther if not walker.blocker(points[reached], points[n])), reached + 1)
        kept.append(points[reached])
    return tuple(kept)
