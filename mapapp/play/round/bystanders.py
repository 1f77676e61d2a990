"""Creatures elsewhere on a stocked map sit a fight out until they are seen or stirred."""

import math
from collections.abc import Collection
from typing import ClassVar

import numpy as np

from mapapp.geometry.base import routes
from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record
from mapapp.play.engine.context import Context
from mapapp.play.engine.cues import Struck
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.play.round.rounds import reinforce
from mapapp.play.sight.exploring import watchers
from mapapp.play.sight.spotting import spotted

_HAIL_FT = 30.0  # friends this near, with no wall between them, fight as one band


def leave_out(context: Context) -> None:
    """Sets aside the creatures that have no part in the fight that is beginning."""
    if away := [one for one in elsewhere(context.referee, context.encounter) if not one.this_fight.aside]:
        context.change(*(replace_in_fight(one, aside=True) for one in away))
        context.warn(f"Out of sight, and left out of the fight until seen or moved: {roll_call(away)}.")


class SetAside(Record):
    creatures: tuple[int, ...]
    aside: bool
    label: ClassVar[str] = "leaving out"

    def apply(self, context: Context) -> None:
        chosen = [one for one in context.encounter.each(self.creatures) if one.this_fight.aside != self.aside]
        if chosen and self.aside:
            context.change(*(replace_in_fight(one, aside=True) for one in chosen))
            context.say(f"Left out of the fight: {roll_call(chosen)}.")
        elif chosen:
            _join(context, chosen)


def draw_in(context: Context, before: Encounter) -> None:
    """Whoever has just been moved, attacked or given an order, or has come into view, joins with its band."""
    after = context.encounter
    waiting = [one for one in after.creatures if one.this_fight.aside]
    if not waiting or after.name != before.name:
        return
    attacked = {cue.target for cue in context.cues if isinstance(cue, Struck)}
    stirred = {one.id for one in waiting if _is_stirred(before.find(one.id) or one, one)}
    stirred |= attacked.intersection(one.id for one in waiting)
    # A creature that the DM has left out in plain view stays out.
    if seen := _in_view(context.referee, after, waiting):
        as_they_were = [one for one in before.creatures if one.id in seen]
        stirred |= seen - _in_view(context.referee, before, as_they_were)
    if stirred:
        band = _with_bands(context.referee, after, stirred, waiting)
        _join(context, [one for one in waiting if one.id in band])


def _join(context: Context, creatures: list[Creature]) -> None:
    context.change(*(replace_in_fight(one, aside=False) for one in creatures))
    if up := [one for one in creatures if not (one.down or one.hidden)]:
        context.warn(f"Now in the fight: {roll_call(up)}.")
        reinforce(context, (one.id for one in up))


def _is_stirred(was: Creature, now: Creature) -> bool:
    moved = (was.at, was.altitude) != (now.at, now.altitude) or was.hidden > now.hidden
    ordered = now.this_fight.action not in (None, was.this_fight.action)
    struck = len(now.this_round.strikes) > len(was.this_round.strikes)
    return moved or ordered or struck or now.hp < was.hp


def elsewhere(referee: Referee, encounter: Encounter, with_hidden: bool = False) -> list[Creature]:
    """Who is left out of the fight, or would be. With nobody in view, the nearest band fights."""
    if encounter.round or encounter.order:
        return [one for one in encounter.creatures if one.this_fight.aside]
    party, up = watchers(encounter), (one for one in encounter.creatures if not one.down)
    others = [one for one in up if one.side != PARTY and (with_hidden or not one.hidden)]
    if not (party and others):
        return []
    busy = (one for one in others if one.this_fight.action not in (None, "flee") or one.this_round.strikes)
    met = _in_view(referee, encounter, others) | {one.id for one in busy}
    nearest = min(others, key=lambda one: min(math.dist(one.at, hero.at) for hero in party))
    fighting = _with_bands(referee, encounter, met or {nearest.id}, others)
    return [one for one in others if one.id not in fighting]


def _in_view(referee: Referee, encounter: Encounter, creatures: list[Creature]) -> set[int]:
    """Darkness parts nobody, since a monster sees the torch long before the torch shows it."""
    lookout, places = referee.board_in(encounter).lookout, np.array([one.at for one in creatures])
    in_line = np.zeros(len(creatures), dtype=bool)
    for hero in watchers(encounter) if creatures else ():
        in_line |= lookout.viewpoint(hero.at).horizon.holds(places)
    known = spotted(referee, encounter)
    return {one.id for one, clear in zip(creatures, in_line, strict=True) if clear or one.id in known}


def _with_bands(
    referee: Referee, encounter: Encounter, first: Collection[int], among: list[Creature]
) -> set[int]:
    obstacles, band = referee.board_in(encounter).obstacles, set(first)
    callers = [encounter[key] for key in band]
    for caller in callers:
        for one in among:
            near = one.id not in band and one.side == caller.side and math.dist(one.at, caller.at) <= _HAIL_FT
            if near and not routes.is_walled_off(obstacles, caller.at, one.at):
                band.add(one.id)
                callers.append(one)
    return band
