"""The time that the party's walking takes in a dungeon."""

import math
from itertools import pairwise

from mapapp.model.creatures.creature import PARTY, replace_in_round
from mapapp.model.dungeon.stride import Stride
from mapapp.model.encounter import MINUTES_A_DAY, Encounter
from mapapp.model.records import replace
from mapapp.play.creatures.marching import is_exploring
from mapapp.play.effects.clock import PassTime
from mapapp.play.engine.context import Context
from mapapp.play.engine.cues import Walked
from mapapp.rules.creatures.movement import CHARGE
from mapapp.rules.dungeon import timing

_ROUNDING = 1e-6  # of a minute


def forget_strolls(context: Context, before: Encounter) -> None:
    """The clock pays for exploring, so none of it counts against the move of one who then meets a foe."""
    walked = {key for cue in context.cues if isinstance(cue, Walked) for key, _ in cue.ways}
    if walked and before.here.dungeon and not context.agenda and is_exploring(context.referee, before):
        strollers = (one for one in context.encounter.creatures if one.id in walked and one.side == PARTY)
        context.change(
            *(replace_in_round(one, path=()) for one in strollers if one.this_fight.action != CHARGE)
        )


def count_walks(context: Context) -> bool:
    """Puts the minutes that a command's walks took on the agenda. False if they came to none.

    A group takes as long as its leader. Whoever stood still meanwhile may then walk as long for nothing.
    """
    encounter = context.encounter
    walks = [cue for cue in context.cues if isinstance(cue, Walked)]
    if not (walks and encounter.here.dungeon) or encounter.round or encounter.order:
        return False
    if not (rate := timing.feet_a_minute(context.ruleset, encounter)):
        return False
    stride = encounter.stride
    stood = dict(stride.spare) if stride.clock == encounter.clock else {}
    party = (encounter.carrier(one).id for one in timing.explorers(encounter.here))
    spare, spent = {key: stood.get(key, 0.0) for key in party}, 0.0
    for walk in walks:
        if ways := {key: way for key, way in walk.ways if key in spare}:
            taken = sum(math.dist(*leg) for leg in pairwise(next(iter(ways.values())))) / rate
            free = min(spare[key] for key in ways)
            cost, left = max(0.0, taken - free), max(0.0, free - taken)
            spare = {key: left if key in ways else minutes + cost for key, minutes in spare.items()}
            spent += cost
    whole = math.floor(stride.carried + spent + _ROUNDING)
    kept = tuple((key, min(minutes, MINUTES_A_DAY)) for key, minutes in spare.items() if minutes)
    carried = max(0.0, stride.carried + spent - whole)
    context.encounter = replace(encounter, stride=Stride(carried, kept, encounter.after(whole).clock))
    if whole:
        context.then(replace(PassTime.of(whole), pause=False))
    return bool(whole)
