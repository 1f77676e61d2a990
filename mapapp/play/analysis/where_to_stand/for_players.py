"""Where to stand, for the players: worked out in a game that holds only what the party knows."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats, counting_up
from mapapp.geometry.base.raster import is_known
from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight
from mapapp.model.encounter import Encounter, Place, replace_here
from mapapp.model.magic.kit import NO_KIT
from mapapp.model.records import replace
from mapapp.model.scene import Wall
from mapapp.model.view import Shades
from mapapp.play.analysis.rehearsal import holding_only, staged
from mapapp.play.analysis.where_to_stand.damage_map import DamageMap
from mapapp.play.effects.clock import with_fight_over
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.exploring import cells_of, explored, fog_of, raster_of, with_known_zones
from mapapp.play.sight.known_map import known_scene
from mapapp.play.sight.remembering import remembered
from mapapp.play.sight.spotting import spotted

_PIECE_FT = 1.0


def for_the_table(
    kind: type[DamageMap], referee: Referee, encounter: Encounter, mover: int, target: int | None
) -> Iterator[Shades | None]:
    """Pauses as `DamageMap.work` does, and ends with the shades. The party must be able to see the mover."""
    encounter = as_known(referee, encounter)
    yield None
    damage_map = kind(Referee(referee.ruleset), encounter, mover, target)
    yield from damage_map.work()
    mapped = _is_mapped(encounter, np.array(list(damage_map.figures), dtype=float))
    damage_map.figures = dict(compress(damage_map.figures.items(), mapped))
    if damage_map.figures:
        yield damage_map.shades()


def as_known(referee: Referee, encounter: Encounter) -> Encounter:
    encounter = explored(referee, encounter)
    seen, scene = spotted(referee, encounter), known_scene(referee, encounter)
    lights = encounter.scene.lights
    lit = compress(lights, _is_mapped(encounter, np.array([one.at for one in lights]).reshape(-1, 2)))
    walls = (*_plain_walls(referee, encounter, scene.walls), *scene.walls)

    def as_seen(one: Creature) -> Creature:
        facing = one.facing if one.seems_to_face is None else one.seems_to_face
        shown = replace(
            one, facing=facing, seems_to_face=None, mount=one.mount if one.mount in seen else None
        )
        if one.side != PARTY:
            shown = replace_in_fight(replace(shown, kit=NO_KIT), using=None)
        fought = tuple(key for key in one.this_fight.fought if key in seen)
        return replace_in_fight(holding_only(shown, seen), fought=fought)

    scene = replace(scene, walls=walls, lights=tuple(lit))
    return replace_here(
        with_known_zones(referee, encounter), scene=scene, creatures=tuple(map(as_seen, seen.values()))
    )


def stage_for_the_table(referee: Referee, encounter: Encounter) -> Encounter:
    """Stages a fight among those whom the party sees, from a round's start, with no foe's declaration."""
    known = as_known(referee, encounter)
    # Creatures are numbered in the table's order, since the dice of a rehearsal fall by that order.
    ids = {one.id: number for number, one in enumerate(known.creatures, 1)}

    def recast(one: Creature) -> Creature:
        fight, mount, priest = one.this_fight, ids.get(one.mount or 0), ids.get(one.turned_by or 0)
        timers = tuple(
            replace(t, source=replace(t.source, by=ids.get(t.source.by or 0), tie="")) if t.source else t
            for t in one.timers
        )
        fresh = replace(with_fight_over(one), id=ids[one.id], mount=mount, turned_by=priest, timers=timers)
        hold = fight.hold and replace(fight.hold, victim=ids[fight.hold.victim])
        fresh = replace_in_fight(fresh, has_turned=fight.has_turned, hold=hold)
        declared = replace_in_fight(fresh, action=fight.action, spell=fight.spell, using=fight.using)
        return declared if one.side == PARTY else fresh

    cast = tuple(map(recast, known.creatures))
    zones = tuple(
        replace(
            one,
            source=replace(one.source, by=ids.get(one.source.by or 0), tie=""),
            follows=ids.get(one.follows or 0),
            touched=(),
        )
        for one in known.here.zones
    )
    game = Encounter(Place(known.scene, cast, zones=zones), options=known.options)
    return staged(replace(game, spells=known.spells, conditions=known.conditions, items=known.items))


def _plain_walls(referee: Referee, encounter: Encounter, fixtures: tuple[Wall, ...]) -> list[Wall]:
    """Finds the stretches of wall that border known ground. An unfound secret door counts as wall."""
    scene = remembered(encounter)
    obstacles = referee.board(scene).obstacles
    found = {wall.points for wall in fixtures}
    blank = [
        number
        for number, wall in enumerate(scene.walls)
        if wall.kind == "wall" or (wall.kind == "secret-door" and wall.points not in found)
    ]
    ends = obstacles.ends[obstacles.of_walls(blank)]
    start, span = ends[:, 0], ends[:, 1] - ends[:, 0]
    length = np.hypot(*span.T)
    pieces = np.ceil(length / _PIECE_FT).astype(np.intp)
    line, piece = np.repeat(np.arange(len(ends)), pieces), counting_up(pieces)
    step = span[line] / pieces[line, None]
    middle = start[line] + step * (piece[:, None] + 0.5)
    aside = (span[:, ::-1] * (1, -1) / length[:, None])[line] * 1.5 * fog_of(encounter).cell
    known = _is_mapped(encounter, middle + aside) | _is_mapped(encounter, middle - aside)
    first = known & ((piece == 0) | ~np.roll(known, 1))
    last = known & ((piece == pieces[line] - 1) | ~np.roll(known, -1))
    stretches = np.hstack([(middle - step / 2)[first], (middle + step / 2)[last]]).round(6).tolist()
    return [Wall(((ax, ay), (bx, by))) for ax, ay, bx, by in stretches]


def _is_mapped(encounter: Encounter, points: Floats) -> Bools:
    return is_known(raster_of(encounter).sample(cells_of(fog_of(encounter)), points))
