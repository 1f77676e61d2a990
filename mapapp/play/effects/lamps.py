"""The lights that a creature carries, each of which burns for its own time."""

from collections.abc import Iterable, Sequence

from mapapp.model.creatures.creature import PARTY, Creature, Timer
from mapapp.model.encounter import Encounter
from mapapp.model.magic.zones import Zone
from mapapp.model.records import replace
from mapapp.model.space import feet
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


def longest_light(one: Creature, zones: Iterable[Zone]) -> tuple[str, int | None] | None:
    """The name and minutes of the light that will last longest, of flames and spells that go with it."""
    flames = [timer for timer in one.timers if timer.kind == "light"]
    lights: list[tuple[str, int | None]] = [(t.name, None if t.endless else t.rounds) for t in flames]
    lights += [(z.name, z.rounds) for z in zones if z.traits.light and z.follows == one.id]
    if steady := flames[0].steady if flames else one.light:
        lights.append((f"light of {feet(steady)}", None))
    return max(lights, key=lambda light: (light[1] is None, light[1] or 0), default=None)


def first_to_fail(encounter: Encounter) -> tuple[Creature, Timer] | None:
    """The light of the party's that has least time left, in whichever scene, and its bearer."""
    party = (one for place in encounter.places for one in place.creatures if one.side == PARTY)
    timers = ((one, timer) for one in party for timer in one.timers)
    burning = (pair for pair in timers if pair[1].kind == "light" and not pair[1].endless)
    return min(burning, key=lambda pair: pair[1].rounds, default=None)
