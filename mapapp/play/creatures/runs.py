"""What one move of a round hands on to the next, and between a rider and its mount."""

from mapapp.geometry.base import grid
from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.creatures.run import Parting, Run
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import movement


def stretch_of(encounter: Encounter, carrier: Creature, points: int) -> tuple[int, ...]:
    """What must not have changed for a move to go on from the last one."""
    strikes = sum(len(one.this_round.strikes) for one in (carrier, *encounter.riders(carrier)))
    return encounter.order.now if encounter.order else -1, strikes, points


def is_under_way(encounter: Encounter, carrier: Creature) -> bool:
    """Whether a move now would go on from the last one."""
    return carrier.this_round.run.stretch == stretch_of(encounter, carrier, len(carrier.this_round.path))


def run_of(referee: Referee, encounter: Encounter, carrier: Creature) -> Run:
    """The run as a move begins. It has a parting for each foe in melee, unless the mover is only going by."""
    run = carrier.this_round.run
    owed = {one.foe: one for one in run.partings if encounter.find(one.foe)}
    pressing = [foe.id for foe in referee.pressing(encounter, carrier.id)]
    if not is_under_way(encounter, carrier):
        owed = {key: replace(one, leg=None) for key, one in owed.items() if key not in pressing}
        run = replace(run, met=(), stopped=False, slowed=False)
    for key in pressing:
        if key not in run.met:
            owed[key] = Parting(key, carrier.at, carrier.altitude, len(carrier.this_round.path))
    return replace(run, partings=tuple(owed.values()))


def taking_over(referee: Referee, encounter: Encounter, old: Creature, new: Creature) -> Creature:
    """The new carrier, having used at least the old one's share of a move, and owing the same blows."""
    if encounter.order is None:
        return new

    def used_ft(one: Creature) -> float:
        return grid.path_length(encounter.scene, (*one.this_round.path, one.at)) + one.this_round.spent_ft

    old_ft, new_ft = (movement.allowance(referee.ruleset, one, None) for one in (old, new))
    lost = max(0.0, used_ft(old) / old_ft * new_ft - used_ft(new)) if old_ft else 0.0
    run = run_of(referee, encounter, old)
    owed = tuple(replace(one, leg=None) for one in run.partings)
    stretch = stretch_of(encounter, old, len(new.this_round.path))
    run = replace(run, partings=owed, stretch=stretch, height_ft=run.height_ft + lost)
    return replace_in_round(new, spent_ft=round(new.this_round.spent_ft + lost, 6), run=run)
