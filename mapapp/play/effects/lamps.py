"""The lights that a creature carries, each of which burns for its own time."""

from collections.abc import Sequence

from mapapp.model.creatures.creature import PARTY, Creature, Timer
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.rules.ruleset.ruleset import Ruleset


def kindled(ruleset: Ruleset, creature: Creature, lamp: str, rounds: int) -> Creature:
    """The creature with one more light. Whatever it had alight burns on."""
    steady = next((one.steady for one in creature.timers if one.kind == "light"), creature.light)
    timers = (*creature.timers, Timer("light", lamp, rounds, steady=steady))
    return replace(creature, timers=timers, light=radius(ruleset, timers, steady))


def radius(ruleset: Ruleset, timers: Sequence[Timer], steady: float) -> float:
    """How far the brightest shines, of the lights that are burning and the one that has no end."""
    lamps = (ruleset.book.lights.get(one.name) for one in timers if one.kind == "light")
    return max([steady, *(lamp.radius for lamp in lamps if lamp)])


def first_to_fail(encounter: Encounter) -> tuple[Creature, Timer] | None:
    """The light of the party's that has least time left, in whichever scene, and its bearer."""
    party = (one for place in encounter.places for one in place.creatures if one.side == PARTY)
    timers = ((one, timer) for one in party for timer in one.timers)
    burning = (pair for pair in timers if pair[1].kind == "light" and not pair[1].endless)
    return min(burning, key=lambda pair: pair[1].rounds, default=None)
