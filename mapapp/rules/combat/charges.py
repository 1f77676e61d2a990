"""What a run earns. A charge is one attack, at the end of the run, on a foe that was run at."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.situation import Situation


def blow_fault(target: Creature, situation: Situation, melee: bool, earlier: int, free: bool) -> str | None:
    """Says why an attack is not the one that a good run has earned, or gives None if it is."""
    if free:
        return "a free attack has no run behind it"
    if earlier:
        return "its one attack has been made"
    if not (melee and situation.in_reach):
        return "the run does not end in reach"
    return None if situation.runs_at_target else f"the run is not at {target.name}"
