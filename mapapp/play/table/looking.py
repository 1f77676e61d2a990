"""The party looks round: the one place where ground is explored, marks are given and a turn is called."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from mapapp.geometry.base import routes
from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.records import replace
from mapapp.model.space import Point, bearing
from mapapp.play.creatures.marching import is_on_the_march
from mapapp.play.effects.zones import carried
from mapapp.play.engine.cues import Cue, Walked
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.exploring import explored, fog_of, without_lost_doors
from mapapp.play.sight.remembering import remembered
from mapapp.play.sight.spotting import spotted, with_new_sightings
from mapapp.play.table.spotlight import with_turn_called
from mapapp.rules.ruleset.ruleset import Ruleset

# A walker looks round at each corner of its path, and between them this often.
_STRIDE_FT, _MOST_STRIDES = 15.0, 8


def looked(referee: Referee, encounter: Encounter) -> Encounter:
    """The encounter with all that the party sees from where it stands. Looking ends any preparing."""
    encounter = _glanced(referee, replace(encounter, preparing=False) if encounter.preparing else encounter)
    if encounter.order is None:
        return encounter
    return with_turn_called(referee, encounter, spotted(referee, encounter))


def looked_during(referee: Referee, before: Encounter, after: Encounter, cues: Iterable[Cue]) -> Encounter:
    """The encounter at the end of a command, with all that the party saw on the way there."""
    if after.name == before.name:
        if after.fog is before.fog and after.here.sightings is before.here.sightings:
            for stage in stages(referee, before, cues):
                after = replace_here(after, fog=stage.fog, sightings=stage.here.sightings)
        fog = without_lost_doors(fog_of(after), remembered(before), remembered(after))
        after = replace_here(after, fog=fog)
    return looked(referee, after)


def stages(referee: Referee, before: Encounter, cues: Iterable[Cue]) -> Iterator[Encounter]:
    """The game at each stride of a walk, short of its end."""
    if before.preparing:
        before = replace(before, preparing=False)
    for walk in (cue for cue in cues if isinstance(cue, Walked)):
        obstacles = referee.board_in(before).obstacles
        strides = {
            key: _strides(way)
            for key, way in walk.ways
            # A token that is forced through a wall sees nothing on the way.
            if not any(routes.is_walled_off(obstacles, *leg) for leg in pairwise(way))
        }
        led = len(next(iter(strides.values()), ())) if is_on_the_march(before, strides) else 0
        waits = {key: max(0, led - len(places)) for key, places in strides.items()}
        for number in range(max(map(len, strides.values()), default=0) - 1):
            moved = (
                _stepped(referee.ruleset, before[key], places[number - waits[key]])
                for key, places in strides.items()
                if 0 <= number - waits[key] < len(places)
            )
            before = _glanced(referee, carried(before.having(*moved)))
            yield before


def _glanced(referee: Referee, encounter: Encounter) -> Encounter:
    return with_new_sightings(referee, explored(referee, encounter))


def _strides(way: Sequence[Point]) -> list[Point]:
    stride = max(_STRIDE_FT, sum(math.dist(*leg) for leg in pairwise(way)) / _MOST_STRIDES)
    places = []
    for (ax, ay), (bx, by) in pairwise(way):
        count = max(1, round(math.dist((ax, ay), (bx, by)) / stride))
        places += [(ax + (bx - ax) * n / count, ay + (by - ay) * n / count) for n in range(1, count)]
        places.append((bx, by))
    return places


def _stepped(ruleset: Ruleset, walker: Creature, to: Point) -> Creature:
    walker = replace_in_round(walker, path=(walker.at,))  # a stride may end on the very corner that it rounds
    if walker.down or ruleset.declared(walker).keeps_facing:
        return replace(walker, at=to)
    return replace(walker, at=to, facing=bearing(walker.at, to), seems_to_face=None)
