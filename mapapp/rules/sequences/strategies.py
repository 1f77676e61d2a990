"""The strategies that put a round in order. A ruleset's [sequences] pick among them by name."""

from collections.abc import Sequence
from itertools import groupby

from mapapp.model.order import Slot
from mapapp.model.records import replace
from mapapp.rules.schema.book import RoundRules
from mapapp.rules.schema.modifiers import Modifier
from mapapp.rules.sequences import five_phases, phases, segments, ten_segments
from mapapp.rules.sequences.actors import Actor, Rolled, Strategy, nth_attack


def _by_side(actor: Actor, rules: RoundRules) -> str:
    return f"side {actor.side}"


def _own(actor: Actor, rules: RoundRules) -> str:
    return f"creature {actor.id}"


def _by_kind(actor: Actor, rules: RoundRules) -> str:
    return f"kind {actor.kind} of {actor.side}" if actor.kind else _by_side(actor, rules)


def _by_melee(actor: Actor, rules: RoundRules) -> str:
    return f"melee {actor.melee} of {actor.side}"


def _shared_by_side(actors: Sequence[Actor]) -> list[Actor]:
    """A side has a modifier only if all of its members who can act have it."""
    shared: dict[str, tuple[Modifier, ...]] = {}
    active = {actor.side for actor in actors if not actor.idle}
    for actor in (one for one in actors if not one.idle or one.side not in active):
        own = {modifier.id for modifier in actor.modifiers}
        shared[actor.side] = tuple(m for m in shared.get(actor.side, actor.modifiers) if m.id in own)
    return [replace(actor, modifiers=shared[actor.side]) for actor in actors]


def _staggered(rolled: Rolled) -> list[Slot]:
    """Low goes first. Everyone acts once before anyone attacks again, and round-long spells come last."""
    actors, totals = rolled.actors, {actor.id: rolled.total(actor) for actor in rolled.actors}
    ranked = sorted(
        (actor for actor in actors if not (actor.last or actor.tardy)), key=lambda actor: totals[actor.id]
    )
    slots = []
    for wave in range(max((actor.waves for actor in ranked), default=0)):
        for total, tied in groupby((a.id for a in ranked if a.waves > wave), key=totals.__getitem__):
            group = tuple(tied)
            title = nth_attack(wave)
            slots.append(Slot(group, total, wave, title, ("attack",)) if wave else Slot(group, total))
    if tardy := tuple(actor.id for actor in actors if actor.tardy and not actor.last):
        slots.append(Slot(tardy, title="last of all"))
    if late := tuple(actor.id for actor in actors if actor.last and actor.waves):
        slots.append(Slot(late, title="spell at the round's end", allows=("spell",)))
    return slots


STRATEGIES = {
    "sides-together": Strategy(_by_side, _staggered, _shared_by_side),
    "side-die": Strategy(_by_side, _staggered),
    "own-die": Strategy(_own, _staggered),
    "four-phases": Strategy(_by_kind, phases.four_phases, fluid=True, precedes=True),
    five_phases.STRATEGY: Strategy(
        _by_side,
        five_phases.slots,
        told=five_phases.told,
        fluid=True,
        by_speed=True,
        tables=five_phases.TABLES,
    ),
    "paired": Strategy(_by_melee, phases.paired, by_melee=True, precedes=True),
    "two-phases": Strategy(_by_side, phases.two_phases, fluid=True),
    "held-initiative": Strategy(_by_side, phases.holding, fluid=True),
    "by-dexterity": Strategy(
        lambda actor, rules: _by_side(actor, rules) if rules.phases_by_side else None,
        phases.by_dexterity,
        told=phases.dexterity_told,
        fluid=True,
        by_dexterity=True,
    ),
    "ten-segments": ten_segments.STRATEGY,
    "running-segments": Strategy(
        lambda actor, rules: _own(actor, rules) if actor.acted is None else None,
        segments.running,
        told=segments.told,
        fluid=True,
        running=True,
    ),
}
