"""Whether a creature may attack with this weapon and in this way, given who it is and what it holds."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.space import HAIR, feet, size_rank
from mapapp.rules.creatures import hands
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Refusal
from mapapp.rules.schema.book import BRAWLING_HITS, Mode
from mapapp.rules.schema.equipment import Arm

_ANIMAL_INTELLIGENCE = 1


def refusal(
    ruleset: Ruleset,
    encounter: Encounter,
    creature: Creature,
    arm: Arm,
    way: Mode,
    target: Creature,
    shot_ft: float | None,
) -> Refusal | None:
    """`shot_ft` is the distance of a shot or a throw, and None for a blow."""
    if way.hit in (*BRAWLING_HITS, "overbear"):
        return _in_a_brawl(ruleset, creature, way)
    if way.hit == "spell" or way.unarmed or arm.natural:
        return None
    return (
        _in_a_bout(ruleset, encounter, creature, arm, target)
        or (_as_a_pair(ruleset, creature, arm) if creature.sheet.off_hand else None)
        or (None if shot_ft is None else _too_heavy(ruleset, creature, arm, shot_ft))
    )


def _in_a_brawl(ruleset: Ruleset, creature: Creature, way: Mode) -> Refusal | None:
    if is_animal(creature):
        return Refusal("way", "unintelligent", f"{creature.name} does not punch, wrestle or overbear")
    if way.hit == "wrestling-table" and hands.raises_shield(ruleset, creature):
        return Refusal("way", "wrestling takes both hands", f"{creature.name} has a shield")
    return None


def _in_a_bout(
    ruleset: Ruleset, encounter: Encounter, creature: Creature, arm: Arm, target: Creature
) -> Refusal | None:
    hold = creature.this_fight.hold
    if not (hold or "grappled" in creature.conditions) or ruleset.mode_that("wrestling-table") is None:
        return None
    if hold and hold.victim != target.id:
        return Refusal("way", "wrestling takes both hands", f"{creature.name} is keeping a {hold.name}")
    if size_rank(arm.weapon.size) <= size_rank("S"):
        return None
    if hold:
        return Refusal("way", "too large", "only small weapons can be used while keeping a hold")
    holds = (one.this_fight.hold for one in encounter.creatures)
    if (rounds := [one.rounds for one in holds if one and one.victim == creature.id]) and not any(rounds):
        return None
    return Refusal("way", "too large", "after a bout's first round only small weapons can be used")


def _as_a_pair(ruleset: Ruleset, creature: Creature, arm: Arm) -> Refusal | None:
    """A weapon that makes no pair with the one in the off hand is used alone, for the whole round."""
    arms = ruleset.of(creature).arms
    used = [arms[number] for number in creature.this_round.strikes if number < len(arms)]
    if arm.hand != "off":
        fault = arm.unpaired if any(one.hand == "off" for one in used) else None
    else:
        fault = arm.unpaired or next((one.unpaired for one in used if one.unpaired), None)
    return Refusal("way", "no pair", fault) if fault else None


def _too_heavy(ruleset: Ruleset, creature: Creature, arm: Arm, shot_ft: float) -> Refusal | None:
    heft = hands.heft(ruleset, creature, arm)
    if heft is None:
        return None
    if arm.weapon.weight > heft.most_lb:
        weighs = f"the {arm.kind} weighs {arm.weapon.weight:g} lb"
        return Refusal("way", "too heavy", f"{weighs}, and {creature.name} can lift {heft.most_lb:g}")
    if shot_ft > heft.range_ft + HAIR:
        return Refusal("distance", "out of range", f"{creature.name} can heave it {feet(heft.range_ft)}")
    return None


def is_animal(creature: Creature) -> bool:
    return creature.sheet.intelligence <= _ANIMAL_INTELLIGENCE and not creature.sheet.char_class
