"""When a missile cannot be loosed: the weapon is not loaded, or the round has gone on moving."""

import math
from fractions import Fraction

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.rules.creatures import routines
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Refusal


def refusal(ruleset: Ruleset, encounter: Encounter, shooter: Creature, kind: str) -> Refusal | None:
    """Why the shooter cannot use this kind of weapon now. Between rounds there is time for everything."""
    if encounter.order is None:
        return None
    if ruleset.book.movement.shooting == "instead" and encounter.carrier(shooter).this_round.path:
        return Refusal("way", "no shot after moving", f"{shooter.name} may move or shoot, but not both")
    if (fired := dict(shooter.this_fight.shots).get(kind)) is None:
        return None
    rate = routines.rate(ruleset, shooter, missile=True)
    slow = Fraction(ruleset.arm(shooter).weapon.rate) < 1
    if slow and 0 < 2 * rate <= 1 and encounter.round < (ready := fired + math.ceil(1 / rate)):
        return Refusal("ammunition", "not loaded", f"the {kind} is ready in round {ready}")
    return None


def after_shot(encounter: Encounter, shooter: Creature, kind: str) -> Creature:
    if encounter.order is None:
        return shooter
    shots = dict(shooter.this_fight.shots) | {kind: encounter.round}
    return replace_in_fight(shooter, shots=tuple(shots.items()))


def bars_moving(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> str | None:
    """Where a creature moves or shoots, why one that has shot in this round must stay where it is."""
    shot = encounter.round in dict(creature.this_fight.shots).values() and creature.this_round.strikes
    if shot and encounter.order and ruleset.book.movement.shooting == "instead":
        return "has shot in this round"
    return None
