"""Making a scene a dungeon: dark, unexplored, and with a light for the party."""

from typing import ClassVar

import numpy as np

from mapapp.geometry.base.raster import packed
from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.fog import COVERED, UNKNOWN, Fog
from mapapp.model.records import Record, replace
from mapapp.play.creatures import wounds
from mapapp.play.creatures.marching import ranks_of
from mapapp.play.effects import lamps
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.sight.bare_pictures import starting_fog
from mapapp.play.sight.exploring import cells_of, fog_of
from mapapp.rules.creatures import hands
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.sheet.grip import takes_both_hands

_TORCH = "torch"
_PLAIN_LIGHT_FT = 30.0  # under rules that have no lights


class SetDungeon(Record):
    """The party forgets what it saw while the map was bright. What the DM has hidden stays hidden."""

    on: bool = True
    label: ClassVar[str] = "dungeon"

    def apply(self, context: Context) -> None:
        encounter, name = context.encounter, context.encounter.name or "This map"
        if encounter.here.dungeon == self.on:
            return
        scene = encounter.scene if encounter.scene.dark == self.on else replace(encounter.scene, dark=self.on)
        forgets = self.on and not encounter.scene.dark
        fog = _unexplored(encounter) if forgets else encounter.fog
        context.encounter = replace_here(encounter, dungeon=self.on, scene=scene, fog=fog)
        if self.on:
            context.say(
                f"{name} is now a dungeon: it is dark{', and yet to be explored' if forgets else ''}."
            )
            _strike_a_light(context)
        else:
            context.say(f"{name} is no longer a dungeon, and is bright.")


def light_the_way(context: Context, before: Encounter) -> None:
    """A party that comes into a dungeon from anywhere else lights a torch, if it has no light."""
    if context.encounter.here.dungeon and not any(
        place.dungeon and any(one.side == PARTY for one in place.creatures) for place in before.places
    ):
        _strike_a_light(context)


def with_a_light(ruleset: Ruleset, encounter: Encounter) -> Encounter:
    """If the party has no light, one who has a hand to spare bears a torch, as near the front as may be."""
    party = [one for one in encounter.creatures if one.side == PARTY and not (one.down or one.hidden)]
    borne = {zone.follows for zone in encounter.here.zones if zone.traits.light}
    ranks = {key: number for number, rank in enumerate(ranks_of(party)) for key in rank}
    able = [one for one in party if one.id in ranks and not ruleset.unable(one)]
    if not able or any(one.light or one.id in borne for one in party):
        return encounter

    def unfitness(one: Creature) -> tuple[bool, bool, int]:
        both = takes_both_hands(ruleset.arm(one), one.sheet.size)
        busy = bool(one.sheet.shield or both or hands.no_free_hand(ruleset, one))
        return not (one.sheet.char_class or one.sheet.weapons), busy, ranks[one.id]

    bearer, lights = min(able, key=unfitness), ruleset.book.lights
    if (lamp := _TORCH if _TORCH in lights else next(iter(lights), None)) is None:
        return encounter.having(replace(bearer, light=_PLAIN_LIGHT_FT))
    rounds = wounds.lasting(encounter, lights[lamp].rounds)
    return encounter.having(lamps.kindled(ruleset, bearer, lamp, rounds))


def _strike_a_light(context: Context) -> None:
    before, context.encounter = context.encounter, with_a_light(context.ruleset, context.encounter)
    for one in context.encounter.creatures:
        if one is not before[one.id] and one.light:
            lamp = next((timer.name for timer in one.timers if timer.kind == "light"), None)
            lit = lamp and f"a {lamp}, good for {duration(context.ruleset.book.lights[lamp].rounds)}"
            context.say(f"{one.name} lights {lit or 'the way'}.")


def _unexplored(encounter: Encounter) -> Fog | None:
    if fresh := starting_fog(encounter.scene):
        return fresh
    fog = fog_of(encounter)
    hidden = ((key, cells == COVERED) for key, cells in sorted(cells_of(fog).items()))
    tiles = (
        (*key, packed(np.where(mask, COVERED, UNKNOWN).astype(np.uint8)))
        for key, mask in hidden
        if mask.any()
    )
    return Fog(fog.cell, tuple(tiles))
