"""Setting a whole party down at once."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from mapapp.geometry import grid
from mapapp.geometry.board import Board
from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import listed
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point
from mapapp.play.referee import Referee
from mapapp.play.roster import Add
from mapapp.play.turn import Turn
from mapapp.rules import harm

_MOST_CELLS = 600


@dataclass(frozen=True)
class Muster:
    """They stand round a point, with no wall or shut door between. Whoever is on the map stays put."""

    party: tuple[Creature, ...]
    at: Point
    label: ClassVar[str] = "party's arrival"

    def apply(self, turn: Turn) -> None:
        coming = self.lined_up(turn.referee, turn.encounter)
        if not coming:
            raise InputError("The whole party is on this map already.")
        for member in coming:
            Add(replace(member, status=harm.status(turn.ruleset, turn.encounter.options, member))).apply(turn)
        if stayed := [one.name for one in self.party if all(one.name != other.name for other in coming)]:
            turn.warn(f"Already on the map: {listed(stayed)}.")

    def lined_up(self, referee: Referee, encounter: Encounter) -> tuple[Creature, ...]:
        """Where each newcomer would stand. It is quick, since it works out nobody's sight."""
        board, here = referee.board(encounter.scene), {one.name.casefold() for one in encounter.creatures}
        standing = [other for other in encounter.creatures if not other.down]
        placed: list[Creature] = []
        for member in (one for one in self.party if one.name.casefold() not in here):
            spots, others = _spots(board, member, self.at), (*standing, *placed)
            spot = next((at for at in spots if not any(_overlap(member, at, one) for one in others)), None)
            if spot is None:
                raise InputError(f"There is no room here for {member.name}. Try a more open place.")
            placed.append(replace(member, at=spot))
        return tuple(placed)


def _spots(board: Board, member: Creature, start: Point) -> Iterator[Point]:
    """Where it could stand, the fewest steps away first."""
    scene, size = board.scene, member.sheet.size
    steps = sorted(grid.steps(scene.grid), key=lambda step: round(math.hypot(*step), 3))
    seen, waiting = {(round(start[0], 1), round(start[1], 1))}, deque([start])
    half = SPACE_FT[size] / 2
    while waiting and len(seen) < _MOST_CELLS:
        cell = waiting.popleft()
        if half <= CELL_FT / 2:
            yield cell
        else:
            x, y = grid.snap(scene.grid, cell, size)
            corners = [(x + dx * (half - 1), y + dy * (half - 1)) for dx in (-1, 1) for dy in (-1, 1)]
            if all(_open(board, cell, corner) for corner in corners):
                yield x, y
        for dx, dy in steps:
            near = cell[0] + dx, cell[1] + dy
            if (key := (round(near[0], 1), round(near[1], 1))) not in seen and _open(board, cell, near):
                seen.add(key)
                waiting.append(near)


def _open(board: Board, start: Point, end: Point) -> bool:
    inside = 0 < end[0] < board.scene.width and 0 < end[1] < board.scene.height
    return inside and (math.dist(start, end) < HAIR or board.walk(start, end, 0.0, CELL_FT)[0] is None)


def _overlap(member: Creature, at: Point, other: Creature) -> bool:
    """With a foot to spare, since the rows of a hex grid are nearer than a cell is wide."""
    apart = sum(max(CELL_FT, SPACE_FT[one.sheet.size]) for one in (member, other)) / 2 - 1
    return abs(at[0] - other.at[0]) < apart and abs(at[1] - other.at[1]) < apart
